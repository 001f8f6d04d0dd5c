"""The Lexicon page: entries, phrases, EM step by step, and drafts of a sentence."""
