"""The project: one SQLite file that holds the pairs, the layers and the edit log."""
