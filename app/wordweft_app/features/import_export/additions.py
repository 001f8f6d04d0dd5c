"""Adding many pairs or links to the open project, a slice at a time."""

from collections.abc import Callable, Sequence
from pathlib import Path

from wordweft.corpus import Corpus
from wordweft.operations import add
from wordweft.operations.changes import Changes
from wordweft.progress import Progress, Report
from wordweft.text.wording import counted
from wordweft_app.background.jobs import Request
from wordweft_app.workspace.workspace import Workspace

_SLICE = 200


def add_pairs(
    workspace: Workspace,
    corpus: Corpus,
    inputs: Sequence[Path],
    marks: add.WordCharacters | None = None,
) -> None:
    def show(done: Changes) -> None:
        workspace.go_to(workspace.size - len(corpus.pairs))
        workspace.told.emit(f"Added {counted(len(corpus.pairs), 'pair')}.")

    addition = add.pairs(workspace.project, corpus, inputs, marks)
    carry_out(workspace, "Adding pairs", addition, show)


def carry_out(
    workspace: Workspace, title: str, addition: add.Addition, then: Callable[[Changes], None]
) -> None:
    def finish(_: None) -> None:
        then(workspace.perform(lambda _: addition.finish()))

    request = Request(title, pace, (addition.size,), must_finish=True)
    workspace.start(request, on_part=addition.store, on_result=finish)


def pace(size: int, report: Report) -> None:
    """The window stores each slice itself, since a project has one writer."""
    for first in range(0, size, _SLICE):
        report(slice(first, first + _SLICE))
        report(Progress(first, size))
