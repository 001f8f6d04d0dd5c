"""The views of a pair, and the pages of the window."""
