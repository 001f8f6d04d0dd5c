"""The aligner that needs no model: a word list, and clues in the text itself."""
