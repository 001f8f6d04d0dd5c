"""Fine-tuning a model on the text of a project."""
