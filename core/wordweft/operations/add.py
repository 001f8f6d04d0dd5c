"""Adding many pairs or links to a project.

They are stored out of sight, a slice at a time, so that a window stays free meanwhile. One step
then brings them all in.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from wordweft.corpus import Corpus
from wordweft.edits import Edit, SetPairs
from wordweft.errors import WordweftError
from wordweft.limits import MOST_PAIRS
from wordweft.links import Alignment
from wordweft.operations import layers
from wordweft.operations.changes import Changes, apply
from wordweft.project.project import Project, as_done


@dataclass(frozen=True, slots=True)
class Addition:
    size: int
    store: Callable[[slice], None]
    """Called for each slice of `range(size)`, in order."""
    finish: Callable[[], Changes]


def pairs(project: Project, corpus: Corpus, inputs: Sequence[Path]) -> Addition:
    """Links that come with them join the imported gold, or else make an annotation."""
    if len(project.pairs) + len(corpus.pairs) > MOST_PAIRS:
        raise WordweftError(f"A project can hold up to {MOST_PAIRS:,} pairs.")
    project.add_inputs(inputs)
    gold, edits, ids = project.layers.gold, list[Edit](), list[int]()
    layer = gold.id if gold and gold.id != project.own.id and not gold.sources else None
    if corpus.linked_pairs and not layer:
        layer, arrival = layers.prepare(project, "Imported links")
        edits.append(arrival)

    def store(part: slice) -> None:
        with project.transaction():
            ids.extend(added := project.pairs.add(corpus.pairs[part]))
            if layer:
                project.layers.store(layer, as_done(added, corpus.alignments[part]))

    def finish() -> Changes:
        return apply(project, "Add pairs", *edits, SetPairs(len(project.pairs), (), tuple(ids)))

    return Addition(len(corpus.pairs), store, finish)


def annotation(project: Project, name: str, links: Sequence[Alignment | None]) -> Addition:
    """`links` has an item for each pair of the project."""
    (layer, arrival), ids = layers.prepare(project, name), project.pairs.ids()

    def store(part: slice) -> None:
        with project.transaction():
            project.layers.store(layer, as_done(ids[part], links[part]))

    return Addition(len(ids), store, lambda: apply(project, "Import an annotation", arrival))
