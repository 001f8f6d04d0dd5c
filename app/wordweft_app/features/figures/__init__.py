"""Figures of a pair for a paper, from the window or the command line."""
