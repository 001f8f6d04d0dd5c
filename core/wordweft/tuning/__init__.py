"""Fine-tuning an encoder on parallel text."""
