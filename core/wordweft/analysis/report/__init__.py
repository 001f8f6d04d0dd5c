"""A layer's errors against the gold or, with no gold, what its links say of the two languages."""

from wordweft.analysis.report.builder import analyze
from wordweft.analysis.report.tables import LayerReport, Need, ReportCell, ReportRow, ReportTable

__all__ = ["LayerReport", "Need", "ReportCell", "ReportRow", "ReportTable", "analyze"]
