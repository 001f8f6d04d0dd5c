"""Saving what a page shows: asking where, and writing in the background."""

from collections.abc import Callable, Collection
from pathlib import Path

from PySide6.QtWidgets import QWidget

from wordweft.errors import WordweftError
from wordweft.progress import Report
from wordweft_app.background.jobs import Request
from wordweft_app.widgets.files import choose_output
from wordweft_app.workspace.workspace import Workspace

SHEETS = (".xlsx", ".csv", ".tsv")


def choose_file(
    parent: QWidget, workspace: Workspace, ending: str, suffixes: Collection[str] = SHEETS
) -> Path | None:
    """A name with none of the suffixes gets that of `ending`."""
    kinds = " ".join(f"*{suffix}" for suffix in suffixes)
    path = choose_output(parent, workspace.project, "Export", ending, kinds)
    if path and path.suffix.lower() not in suffixes:
        path = path.with_name(path.name + ending[ending.rindex(".") :])
        if path.exists():  # the file dialog has asked about another name
            raise WordweftError(f"{path} exists already; give its whole name to replace it.")
    return path


def export(workspace: Workspace, what: str, path: Path, write: Callable[[Report], object]) -> None:
    """Closing the project waits for it."""
    workspace.start(
        Request("Exporting", write, must_finish=True),
        on_result=lambda _: workspace.told.emit(f"Exported {what} to {path}"),
    )
