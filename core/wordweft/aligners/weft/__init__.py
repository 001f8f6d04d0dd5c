"""Weft: a small learned head on the first six layers of LaBSE."""
