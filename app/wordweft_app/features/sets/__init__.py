"""Several translations of one source, read side by side."""
