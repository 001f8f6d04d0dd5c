"""The concordance: a word in all its contexts, and fixing its links in many pairs at once."""
