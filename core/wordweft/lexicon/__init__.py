"""A lexicon and a phrase table from any layer, EM step by step, and drafts that try the lexicon."""
