"""Adding many pairs or links to the open project, without holding up the window.

They are stored out of sight, a slice at a time, and one gesture then brings them all in.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

from wordweft.corpus import Corpus
from wordweft.edits import Edit, Gesture, SetLayer, SetPairs
from wordweft.errors import WordweftError
from wordweft.limits import MOST_PAIRS
from wordweft.links import Alignment
from wordweft.project.project import as_done
from wordweft_app.child import Report
from wordweft_app.jobs import Job
from wordweft_app.widgets import counted
from wordweft_app.workspace import Workspace

_SLICE = 200


def add_pairs(workspace: Workspace, corpus: Corpus, inputs: Sequence[Path]) -> None:
    """Links that come with them join the imported gold, or else make an annotation."""
    project, size, ids = workspace.project, len(corpus.pairs), list[int]()
    if workspace.size + size > MOST_PAIRS:
        raise WordweftError(f"A project can hold up to {MOST_PAIRS:,} pairs.")
    project.add_inputs(inputs)
    gold, edits = project.layers.gold, list[Edit]()
    layer = gold.id if gold and gold.id != project.own.id else None
    if corpus.linked_pairs and not layer:
        layer = project.layers.add("Imported links", deleted=True)
        edits.append(SetLayer(layer, "deleted", 1, 0))

    def store(part: slice) -> None:
        ids.extend(added := project.pairs.add(corpus.pairs[part]))
        if layer:
            project.layers.store(layer, as_done(added, corpus.alignments[part]))

    def finish() -> None:
        start = workspace.size
        workspace.apply(Gesture("Add pairs", (*edits, SetPairs(start, (), tuple(ids)))))
        workspace.go_to(start)
        workspace.told.emit(f"Added {counted(size, 'pair')}.")

    _in_slices(workspace, "Adding pairs", size, store, finish)


def add_annotation(workspace: Workspace, name: str, links: Sequence[Alignment | None]) -> None:
    project = workspace.project
    layer, ids = project.layers.add(name, deleted=True), project.pairs.ids()

    def finish() -> None:
        workspace.apply(Gesture("Import an annotation", (SetLayer(layer, "deleted", 1, 0),)))
        workspace.show_layer(layer)

    def store(part: slice) -> None:
        project.layers.store(layer, as_done(ids[part], links[part]))

    _in_slices(workspace, "Adding links", len(ids), store, finish)


def _in_slices(
    workspace: Workspace,
    title: str,
    size: int,
    store: Callable[[slice], None],
    finish: Callable[[], None],
) -> None:
    def pace(report: Report) -> None:
        for start in range(0, size, _SLICE):
            report(start)

    def step(start: int) -> None:
        with workspace.project.transaction():
            store(slice(start, start + _SLICE))
        job.advance(start, size)

    job = Job(
        workspace, title, pace, must_finish=True, on_report=step, on_result=lambda _: finish()
    )
    workspace.job_started.emit(job)
