"""Looking up a word's translations, and fixing many links at once."""
