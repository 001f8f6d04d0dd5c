"""Saving one of a report's tables."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from wordweft.analysis.report import Table
from wordweft.files import check_writable
from wordweft.formats.sheets import write_table
from wordweft_app.jobs import Job
from wordweft_app.places import suggested_path
from wordweft_app.workspace import Workspace


def export(parent: QWidget, workspace: Workspace, name: str, table: Table) -> None:
    project = workspace.project
    default = suggested_path(project.path, f"-{name}.xlsx")
    kinds = "Tables (*.xlsx *.csv *.tsv)"
    if chosen := QFileDialog.getSaveFileName(parent, "Export the table", default, kinds)[0]:
        check_writable(path := Path(chosen), [project.path, *project.inputs])
        job = Job(
            workspace,
            "Exporting",
            lambda _: write_table(path, table.header, table.records()),
            must_finish=True,
            on_result=lambda _: workspace.told.emit(f"Exported “{table.title}” to {path}"),
        )
        workspace.job_started.emit(job)
