"""Giving a lexicon's entries to the dictionary aligner."""

from itertools import count
from pathlib import Path

from wordweft.aligners.catalogue import aligner
from wordweft.analysis.spans import IntArray
from wordweft.lexicon import export
from wordweft.lexicon.table import EntryTable
from wordweft.text.wording import counted
from wordweft_app.background.child import Report
from wordweft_app.background.jobs import Job
from wordweft_app.widgets.places import suggested_path
from wordweft_app.workspace.workspace import PAIR_PAGE, Workspace


def align_with(workspace: Workspace, table: EntryTable, rows: IntArray) -> None:
    """A run reads its list again when it goes on, so an earlier list is never replaced."""
    first = Path(suggested_path(workspace.project.path, "-word-list.tsv"))
    names = (first if n == 1 else first.with_stem(f"{first.stem}-{n}") for n in count(1))
    path = next(name for name in names if not name.exists())

    def write(_: Report) -> int:
        export.write_entries(path, entries := export.word_list(table, rows))
        return len(entries)

    def start(written: int) -> None:
        workspace.align_requested.emit([aligner("dictionary", wordlist=str(path))])
        workspace.page_requested.emit(PAIR_PAGE)
        workspace.told.emit(f"Aligning with a word list of {counted(written, 'row')}: {path}")

    job = Job(workspace, "Writing the word list", write, must_finish=True, on_result=start)
    workspace.job_started.emit(job)
