"""Findings about a whole project."""
