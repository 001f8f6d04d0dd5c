"""Working with a colleague: annotators, agreement, adjudication and guidelines."""
