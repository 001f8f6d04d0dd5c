"""Bringing many pairs or links into a new project, or into one that is open.

An open project stores them out of sight, a slice at a time, so that a window stays free
meanwhile. One step then brings them all in.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from wordweft.corpus import Corpus
from wordweft.edits import Edit, SetPairs
from wordweft.errors import WordweftError
from wordweft.limits import MOST_PAIRS
from wordweft.links import Alignment, Side
from wordweft.operations import layers
from wordweft.operations.changes import Changes, apply
from wordweft.project.project import Project, as_done
from wordweft.text import languages

WordCharacters = tuple[str, str]
"""The marks that belong to words in the source and in the target."""
_KEYS = "source_word_characters", "target_word_characters"
_LINKS = "Imported links"


@dataclass(frozen=True, slots=True)
class Addition:
    size: int
    store: Callable[[slice], None]
    """Called for each slice of `range(size)`, in order."""
    finish: Callable[[], Changes]


def new_project(path: Path, corpus: Corpus, inputs: Sequence[Path], marks: WordCharacters) -> None:
    with Project.create(path, corpus, inputs) as project:
        _keep(project, marks)


def word_characters(project: Project) -> WordCharacters:
    """Those with which its text was read last, for the pairs that are added next."""
    return project.setting(_KEYS[0], ""), project.setting(_KEYS[1], "")


def language_warnings(project: Project, found: tuple[str, str]) -> list[str]:
    """About pairs whose languages are not the project's. Gondi in Telugu letters is no Telugu."""
    first = [project.pairs[n].pair for n in range(min(len(project.pairs), 50))]
    by_script = [languages.guess(w for pair in first for w in pair.side(s).tokens) for s in Side]
    return [
        f"Check the sides: this {side.name.lower()} looks like {languages.name(new)}, but the "
        f"project's is {languages.name(old)}."
        for side, new, old in zip(Side, found, project.languages, strict=True)
        if new and old and new not in (old, by_script[side])
    ]


def pairs(
    project: Project, corpus: Corpus, inputs: Sequence[Path], marks: WordCharacters | None = None
) -> Addition:
    """Links that come with them join the imported gold, or else make an annotation."""
    if len(project.pairs) + len(corpus.pairs) > MOST_PAIRS:
        raise WordweftError(f"A project can hold up to {MOST_PAIRS:,} pairs.")
    project.add_inputs(inputs)
    gold, edits, ids = project.layers.gold, list[Edit](), list[int]()
    layer = gold.id if gold and gold.id != project.own.id and not gold.sources else None
    if corpus.linked_pairs and not layer:
        layer, arrival = layers.prepare(project, _LINKS)
        edits.append(arrival)

    def store(part: slice) -> None:
        with project.transaction():
            ids.extend(added := project.pairs.add(corpus.pairs[part]))
            if layer:
                project.layers.store(layer, as_done(added, corpus.alignments[part]))

    def finish() -> Changes:
        if marks:
            _keep(project, marks)
        return apply(project, "Add pairs", *edits, SetPairs(len(project.pairs), (), tuple(ids)))

    return Addition(len(corpus.pairs), store, finish)


def annotation(
    project: Project, name: str, links: Sequence[Alignment | None], inputs: Sequence[Path]
) -> Addition:
    """`links` has an item for each pair of the project."""
    project.add_inputs(inputs)
    (layer, arrival), ids = layers.prepare(project, name.strip() or _LINKS), project.pairs.ids()

    def store(part: slice) -> None:
        with project.transaction():
            project.layers.store(layer, as_done(ids[part], links[part]))

    return Addition(len(ids), store, lambda: apply(project, "Import an annotation", arrival))


def _keep(project: Project, marks: WordCharacters) -> None:
    if marks != word_characters(project):
        project.remember(**dict(zip(_KEYS, marks, strict=True)))
