"""The geometry and the painting of a pair, for the screen and for figures."""
