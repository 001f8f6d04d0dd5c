"""Aligners that learn from the corpus alone, trained by Thot. None of them imports torch."""
