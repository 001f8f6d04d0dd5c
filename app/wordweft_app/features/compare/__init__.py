"""Comparing several layers' links for the pair on screen."""
