"""Writing entries to a file: for the user, or for the dictionary aligner."""

from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from wordweft.aligners.catalogue import aligner
from wordweft.files import check_writable
from wordweft.lexicon import export
from wordweft.lexicon.bitext import Numbers
from wordweft.lexicon.table import Entry, Table
from wordweft.lexicon.work import Origin
from wordweft.project.layers import Annotation
from wordweft_app.child import Report
from wordweft_app.jobs import Job
from wordweft_app.places import suggested_path
from wordweft_app.widgets import counted
from wordweft_app.workspace import Workspace

_FILTERS = {"TSV (*.tsv)": ".tsv", "CSV (*.csv)": ".csv", "Excel workbook (*.xlsx)": ".xlsx"}
_REPORT_ENTRIES = 5000


def export_entries(
    parent: QWidget, workspace: Workspace, origin: Origin, name: str, table: Table, rows: Numbers
) -> None:
    unchecked = origin.suggestions and isinstance(origin.layer, Annotation)
    default = suggested_path(origin.project, f"-{name}{'-with-suggestions' * unchecked}")
    chosen, kind = QFileDialog.getSaveFileName(parent, "Export", default, ";;".join(_FILTERS))
    if not chosen:
        return
    path = Path(chosen)
    if not path.suffix:  # the dialog has not asked about replacing a file of the longer name
        path = _unused(path.with_suffix(_FILTERS.get(kind, ".tsv")))
    check_writable(path, [origin.project, *workspace.project.inputs])
    _write(
        workspace,
        path,
        lambda: (table.entries(rows), len(rows)),
        lambda n: workspace.told.emit(f"Exported {counted(n, 'row')} to {path}"),
    )


def use_as_word_list(workspace: Workspace, table: Table, rows: Numbers) -> None:
    """A run reads its list again when it goes on, so an earlier list is never replaced."""
    path = _unused(Path(suggested_path(workspace.project.path, "-word-list.tsv")))

    def choose() -> tuple[Iterator[Entry], int]:
        entries = export.word_list(table, rows)
        return iter(entries), len(entries)

    def start(written: int) -> None:
        workspace.align_requested.emit([aligner("dictionary", wordlist=str(path))])
        workspace.pair_requested.emit()
        workspace.told.emit(f"Aligning with a word list of {counted(written, 'row')}: {path}")

    _write(workspace, path, choose, start)


def _unused(path: Path) -> Path:
    names = (path if n == 1 else path.with_stem(f"{path.stem}-{n}") for n in count(1))
    return next(name for name in names if not name.exists())


def _write(
    workspace: Workspace,
    path: Path,
    choose: Callable[[], tuple[Iterator[Entry], int]],
    then: Callable[[int], None],
) -> None:
    def work(report: Report) -> int:
        entries, total = choose()

        def counting(done: int, entry: Entry) -> Entry:
            if done % _REPORT_ENTRIES == 0:
                report((done, total))
            return entry

        export.write_entries(path, map(counting, count(), entries))
        return total

    job = Job(
        workspace,
        "Writing the lexicon",
        work,
        must_finish=True,
        on_report=lambda progress: job.advance(*progress),
        on_result=then,
    )
    workspace.job_started.emit(job)
