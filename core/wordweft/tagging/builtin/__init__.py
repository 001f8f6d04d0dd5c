"""The built-in tagger: a small head on the first six layers of LaBSE."""
