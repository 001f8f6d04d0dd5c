"""The list of pairs: searching, filtering and moving through it."""
