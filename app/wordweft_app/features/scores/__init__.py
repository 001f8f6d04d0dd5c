"""Scores against the gold: the side panel and the Runs page."""
