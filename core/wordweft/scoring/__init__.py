"""Judging links: counts, significance, agreement, verdicts and doubt."""
