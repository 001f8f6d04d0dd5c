"""Running a table of aligners on one split, and reporting any project's scores for a paper."""
