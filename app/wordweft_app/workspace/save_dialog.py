"""Saving what a page shows: asking where, and writing in the background."""

from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from wordweft.errors import WordweftError
from wordweft_app.background.child import Report
from wordweft_app.background.jobs import Job
from wordweft_app.widgets.files import choose_output
from wordweft_app.workspace.workspace import Workspace

T = TypeVar("T")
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


def export(
    workspace: Workspace,
    what: str,
    path: Path,
    write: Callable[[Report], object],
    total: int = 0,
    *,
    in_child: bool = False,
) -> None:
    """`write` may report how far it has come, of `total`. Closing the project waits for it."""
    job = Job(
        workspace,
        "Exporting",
        write,
        in_child=in_child,
        must_finish=True,
        on_report=lambda written: job.advance(written, total),
        on_result=lambda _: workspace.told.emit(f"Exported {what} to {path}"),
    )
    workspace.job_started.emit(job)


def reporting(items: Iterable[T], report: Report, every: int) -> Iterator[T]:
    for done, item in enumerate(items):
        if done % every == 0:
            report(done)
        yield item
