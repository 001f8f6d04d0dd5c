"""Adding many pairs or links to the open project, a slice at a time."""

from collections.abc import Callable, Sequence
from pathlib import Path

from wordweft.corpus import Corpus
from wordweft.operations import add
from wordweft.operations.changes import Changes
from wordweft.text.wording import counted
from wordweft_app.background.child import Report
from wordweft_app.background.jobs import Job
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
    def pace(report: Report) -> None:
        for start in range(0, addition.size, _SLICE):
            report(start)

    def step(start: int) -> None:
        addition.store(slice(start, start + _SLICE))
        job.advance(start, addition.size)

    def finish(_: None) -> None:
        then(workspace.perform(lambda _: addition.finish()))

    job = Job(workspace, title, pace, must_finish=True, on_report=step, on_result=finish)
    workspace.job_started.emit(job)
