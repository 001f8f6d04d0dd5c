"""The lexicon and the phrase table that a layer gives."""
