"""A layer's errors against the gold or, with no gold, what its links say of the two languages."""

from wordweft.analysis.report.building import analyze
from wordweft.analysis.report.tables import Cell, Need, Report, Row, Table

__all__ = ["Cell", "Need", "Report", "Row", "Table", "analyze"]
