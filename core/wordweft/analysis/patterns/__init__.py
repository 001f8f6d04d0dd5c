"""Patterns of words: the three ways to write one, and the one way to match it."""
