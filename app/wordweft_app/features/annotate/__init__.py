"""Correcting the pair on screen: its links, its words and its notes."""
