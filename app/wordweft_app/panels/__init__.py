"""The panels around the pair."""
