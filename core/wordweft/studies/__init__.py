"""The public functions that ask a question of a project."""
