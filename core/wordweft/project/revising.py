"""Putting mended pairs in the place of others, with every layer's links carried over.

The old pairs stay in the file, untouched, so Undo has only to give them their places back.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from wordweft.corpus import Tags
from wordweft.edits import Gesture, SetPairs, Work
from wordweft.links import Link, Side
from wordweft.mending import Draft, shifted
from wordweft.project import codec
from wordweft.project.pairs import GLOSS, Entry
from wordweft.project.project import Project
from wordweft.tracing import Passage, labels, together

Parents = dict[int, Passage]
"""By pair id."""
_SLICE = 200


def revision(project: Project, label: str, old: Sequence[Entry], new: Sequence[Draft]) -> Gesture:
    """Stores the new pairs, without a place, and returns the gesture that gives them one."""
    ids = _store(project, old, new)
    return Gesture(label, (SetPairs(old[0].position, tuple(e.id for e in old), tuple(ids)),))


def shift(
    project: Project,
    position: int,
    side: Side,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> SetPairs:
    """Moves a side down, as far as the first pair in which it is empty, or the next touched one.

    Someone who linked a pair has seen that its sides belong together. As this may take in a whole
    corpus, the new pairs are stored a slice at a time, and `progress` may raise to give up.
    """
    stop, old, new = _end_of_shift(project, position, side), list[int](), list[int]()
    for start in range(position, stop, _SLICE):
        above, end = start > position, min(start + _SLICE, stop)
        entries = [e for chunk in project.pairs.chunks(range(start - above, end)) for e in chunk]
        rows = range(above, len(entries) + (end == stop))
        new += _store(project, entries, shifted([e.pair for e in entries], side, rows))
        old += [entry.id for entry in entries[above:]]
        progress(end - position, stop - position)
    return SetPairs(position, tuple(old), tuple(new))


def _end_of_shift(project: Project, position: int, side: Side) -> int:
    touched = (project.layers.touched(layer.id) for layer in project.layers.annotations)
    stop = min((n for each in touched for n in each if n > position), default=len(project.pairs))
    empty = project.pairs.first_empty(side, range(position, stop))
    return stop if empty is None else empty + 1


def _store(project: Project, old: Sequence[Entry], new: Sequence[Draft]) -> Sequence[int]:
    with project.transaction():
        lineage = [[old[n] for n in draft.traces] for draft in new]
        ids = project.pairs.add([draft.pair for draft in new], lineage)
        tags = _stored_tags(project, [entry.id for entry in old])
        for pair, draft in zip(ids, new, strict=True):
            parents = {
                old[n].id: Passage(old[n].pair, draft.pair, t) for n, t in draft.traces.items()
            }
            for side in Side if tags else ():
                _carry_tags(project, pair, parents, side, tags)
            if linked := {id_: passage for id_, passage in parents.items() if all(passage.traces)}:
                whole = len(linked) == len(parents)
                _carry_work(project, pair, linked, whole=whole)
                _carry_results(project, pair, linked)
    return ids


def _stored_tags(project: Project, pairs: Sequence[int]) -> dict[tuple[int, int], list[Tags]]:
    found = defaultdict(list)
    for pair, side, text in project.database.among(
        "SELECT pair, side, tags FROM tags WHERE pair", pairs
    ):
        if tags := codec.load_tags(text):
            found[pair, side].append(tags)
    return found


def _carry_tags(
    project: Project,
    pair: int,
    parents: Parents,
    side: Side,
    stored: dict[tuple[int, int], list[Tags]],
) -> None:
    """Joined words keep the first one's tag, and all their glosses."""
    carried: dict[str, Tags] = {}
    for parent, passage in parents.items():
        size = len(passage.new.side(side))
        for tags in stored.get((parent, side), ()) if passage.traces[side] else ():
            held = labels(tags.values, passage.heirs(side), size)
            own = (" ".join(each if tags.origin == GLOSS else each[:1]) for each in held)
            earlier = carried[tags.origin].values if tags.origin in carried else [""] * size
            values = tuple(a or b for a, b in zip(earlier, own, strict=True))
            carried[tags.origin] = replace(tags, values=values)
    project.pairs.store_tags(side, [(pair, tags) for tags in carried.values()])
    if GLOSS in carried:
        project.pairs.index([(pair, project.pairs.with_id(pair).pair)])


def _carry_work(project: Project, pair: int, parents: Parents, *, whole: bool) -> None:
    """The new pair is done if all that it was made from was, and no link had to be broken."""
    for (layer,) in project.database.run("SELECT id FROM layers WHERE aligner IS NULL"):
        if not (works := project.layers.works(layer, parents)):
            continue
        annotation = project.layers.get(layer)
        shown = project.layers.alignments(annotation, list(parents)) if annotation else {}
        shown |= {parent: work.alignment for parent, work in works.items()}
        alignment = together([parents[parent].carry(links) for parent, links in shown.items()])
        intact = [w.done and not parents[p].loses(w.alignment) for p, w in works.items()]
        done = whole and intact.count(True) == len(parents)
        origin = next((work.origin for work in works.values() if work.origin), None)
        project.layers.store(layer, {pair: Work(alignment, done, origin)})


def _carry_results(project: Project, pair: int, parents: Parents) -> None:
    """Scores follow the words. The heatmaps, being of another text, are left behind."""
    found = defaultdict[int, list[Any]](list)
    for run, parent, *row in project.database.among(
        "SELECT layer, pair, scores, revision, generation, expected_errors FROM results"
        " WHERE layer IN (SELECT id FROM layers) AND pair",
        parents,
    ):
        found[run].append((parents[parent], *row))
    for run, rows in found.items():
        if len(rows) < len(parents):
            continue  # the run has yet to align a part of it
        scores: dict[Link, float] = {}
        for passage, data, *_ in rows:
            sources, targets = map(passage.heirs, Side)
            for (i, j), score in codec.load_scores(data).items():
                for link in product(sources[i], targets[j]):
                    scores[link] = max(score, scores.get(link, score))
        project.database.run(
            "INSERT INTO results VALUES (?, ?, ?, ?, ?, NULL, NULL, ?)",
            *(run, pair, *rows[0][2:], codec.dump_scores(scores)),
        )
