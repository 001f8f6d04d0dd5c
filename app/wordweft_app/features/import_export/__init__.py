"""Bringing text and links into a project, and writing them out."""
