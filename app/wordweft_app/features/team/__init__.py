"""Working with a colleague: copies, merges, agreement and adjudication."""
