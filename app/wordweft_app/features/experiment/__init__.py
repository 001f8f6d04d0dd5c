"""Running a table of aligners on one split of a corpus."""
