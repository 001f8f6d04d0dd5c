"""Running aligners and taggers, and letting Weft learn from corrections."""
