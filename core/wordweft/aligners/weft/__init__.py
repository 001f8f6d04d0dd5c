"""Weft: a small learned head on the first six layers of LaBSE and the corpus's statistics."""
