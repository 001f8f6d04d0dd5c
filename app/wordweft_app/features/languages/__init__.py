"""Changing the languages of a project."""
