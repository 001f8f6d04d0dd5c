"""Choosing, naming and deleting layers."""
