"""A layer's errors against the gold or, with no gold, what its links say of the two languages."""

from wordweft.analysis.report.builder import analyze

__all__ = ["analyze"]
