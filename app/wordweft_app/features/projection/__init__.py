"""Projecting tags and labelled spans across the links, and correcting the spans."""
