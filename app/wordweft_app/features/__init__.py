"""One folder for each feature. A feature imports neither another feature nor the shell."""
