"""Finding, loading and running the models that turn tokens into vectors."""
