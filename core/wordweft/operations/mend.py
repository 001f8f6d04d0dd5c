"""Putting mended pairs in the place of others, with every layer's links carried over.

The old pairs stay in the file, untouched, so Undo has only to give them their places back.
A mend is planned first, so that a person can see what it would cost.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from wordweft.codes import CodedWords
from wordweft.corpus import Tags
from wordweft.edits import SetPairs, Work
from wordweft.links import Link, Side, packed_scores, unpacked_scores
from wordweft.operations.changes import Changes, apply
from wordweft.progress import Progress, Report, ignore
from wordweft.project import codec
from wordweft.project.codebook import ColumnCodes
from wordweft.project.pairs import Entry
from wordweft.project.project import Project
from wordweft.text import mends
from wordweft.text.labelled_spans import carried_labels
from wordweft.text.layered_tags import ANALYSIS, GLOSS, SPAN_ORIGINS
from wordweft.text.mends import MendedPair
from wordweft.text.traces import Passage, carried_work, labels, lost_links
from wordweft.text.wording import counted

Parents = dict[int, Passage]
"""By pair id."""
_SLICE = 200
_PER_SHIFTED = 250
"""Making a pair takes as long as giving so many others their positions."""


@dataclass(frozen=True, slots=True)
class Loss:
    """What a mend takes from one annotation."""

    annotation: str
    links: int
    done: int
    """The done pairs that would be in progress again, or untouched, or excluded."""

    def __str__(self) -> str:
        losses = [f"{counted(self.links, 'link')} will be removed"] if self.links else []
        if self.done:
            losses.append(f"{counted(self.done, 'pair')} will no longer be done")
        return f"In “{self.annotation}”, {' and '.join(losses)}."


@dataclass(frozen=True, slots=True)
class LostCodes:
    """What a mend takes from one column, where coded words are removed or become one."""

    column: str
    codes: int

    def __str__(self) -> str:
        return f"In “{self.column}”, {counted(self.codes, 'code')} will be removed."


@dataclass(frozen=True, slots=True)
class Mend:
    label: str
    old: Sequence[Entry]
    new: Sequence[MendedPair]


@dataclass(frozen=True, slots=True)
class Shift:
    """One side of the pairs at these positions moves down by a line."""

    side: Side
    positions: range

    @property
    def label(self) -> str:
        return f"Shift the {self.side.name.lower()}"


def retype(entry: Entry, side: Side, word: int, text: str) -> Mend:
    return Mend("Edit word", [entry], [mends.retyped(entry.pair, side, word, text)])


def join_words(entry: Entry, side: Side, first: int, last: int) -> Mend:
    return Mend("Join words", [entry], [mends.words_joined(entry.pair, side, first, last)])


def split(entry: Entry, words: tuple[int, int]) -> Mend:
    return Mend("Split pair", [entry], mends.split(entry.pair, words))


def join(project: Project, first: Entry) -> Mend:
    second = project.pairs[first.position + 1]
    return Mend("Join pairs", [first, second], [mends.joined(first.pair, second.pair)])


def shift(project: Project, position: int, side: Side) -> Shift:
    """Goes as far as the first pair in which the side is empty, or up to the next touched one.

    Someone who linked a pair has seen that its sides belong together.
    """
    size = len(project.pairs) - position
    return project.at_length("Shift", size, lambda reader, _: _extent(reader, position, side))


def _extent(project: Project, position: int, side: Side) -> Shift:
    touched = (project.layers.touched(layer.id) for layer in project.layers.annotations)
    stop = min((n for each in touched for n in each if n > position), default=len(project.pairs))
    empty = project.pairs.first_empty(side, range(position, stop))
    return Shift(side, range(position, stop if empty is None else empty + 1))


def losses(project: Project, mend: Mend | Shift) -> Sequence[Loss | LostCodes]:
    """For each annotation and each column that would lose something."""
    if isinstance(mend, Shift):  # only its first pair can have been touched, and it is parted
        return _lost_work(project, Mend("", [project.pairs[mend.positions.start]], []))
    return [*_lost_work(project, mend), *_lost_codes(project, mend)]


def _lost_codes(project: Project, mend: Mend) -> list[LostCodes]:
    shown, lost = project.codebook.shown(entry.id for entry in mend.old), []
    for column in project.codebook.columns:
        codes, kept = shown[column.id], dict[CodedWords, int]()
        moves = _moves(codes, mend.old, mend.new, range(len(mend.new)))
        same = sum(kept.setdefault(new, codes[old].id) == codes[old].id for old, new in moves)
        if same < len(codes):
            lost.append(LostCodes(column.name, len(codes) - same))
    return lost


def _lost_work(project: Project, mend: Mend) -> list[Loss]:
    found, counting = [], {entry.id for entry in mend.old if not entry.pair.remark.excluded}
    drafts = [(draft, _with_both_sides(_parents(mend.old, draft))) for draft in mend.new]
    for layer in project.layers.annotations:
        works = project.layers.works(layer.id, [entry.id for entry in mend.old])
        links = done = 0
        for pair, work in works.items():
            heirs = [(draft, parents) for draft, parents in drafts if pair in parents]
            links += len(lost_links(work.alignment, [parents[pair] for _, parents in heirs]))
            stays_done = bool(heirs) and all(
                (new := _carried(works, parents)) and new.done and not draft.pair.remark.excluded
                for draft, parents in heirs
            )
            done += work.done and pair in counting and not stays_done
        if links or done:
            found.append(Loss(layer.name, links, done))
    return found


def carry_out(
    project: Project,
    mend: Mend | Shift,
    report: Report = ignore,
) -> Changes:
    """A shift may take in a whole corpus, so it reports progress. `report` may raise to stop it."""

    def work(writer: Project, progress: Report) -> Changes:
        if isinstance(mend, Shift):
            return apply(writer, mend.label, _shift(writer, mend, progress))
        with writer.transaction():
            old, new = [entry.id for entry in mend.old], store(writer, mend.old, mend.new)
            return apply(writer, mend.label, SetPairs(mend.old[0].position, (*old,), (*new,)))

    if isinstance(mend, Shift):
        size = _PER_SHIFTED * len(mend.positions) + len(project.pairs) - mend.positions.stop
    else:
        size = len(project.pairs) - mend.old[0].position if len(mend.old) != len(mend.new) else 0
    return project.at_length(mend.label, size, work, report)


def _shift(project: Project, shift: Shift, report: Report) -> SetPairs:
    positions, old, new = shift.positions, list[int](), list[int]()
    for start in positions[::_SLICE]:
        above, end = start > positions.start, min(start + _SLICE, positions.stop)
        entries = [e for chunk in project.pairs.chunks(range(start - above, end)) for e in chunk]
        rows = range(above, len(entries) + (end == positions.stop))
        drafts = mends.shifted([entry.pair for entry in entries], shift.side, rows)
        new += store(project, entries, drafts)
        old += [entry.id for entry in entries[above:]]
        report(Progress(end - positions.start, len(positions)))
    return SetPairs(positions.start, tuple(old), tuple(new))


def _parents(old: Sequence[Entry], draft: MendedPair) -> Parents:
    return {old[n].id: Passage(old[n].pair, draft.pair, t) for n, t in draft.traces.items()}


def _with_both_sides(parents: Parents) -> Parents:
    return {pair: passage for pair, passage in parents.items() if all(passage.traces)}


def _carried(works: Mapping[int, Work], parents: Parents) -> Work | None:
    """Suggestions are never carried into a person's work, since nobody may have seen them."""
    parts = [(works[pair], passage) for pair, passage in parents.items() if pair in works]
    return carried_work(parts) if parts else None


def store(project: Project, old: Sequence[Entry], new: Sequence[MendedPair]) -> Sequence[int]:
    """The new pairs have no place yet."""
    with project.transaction():
        lineage = [[(old[n], traces) for n, traces in draft.traces.items()] for draft in new]
        ids = project.pairs.add([draft.pair for draft in new], lineage)
        given = list({entry.id for of in lineage for entry, _ in of})
        tags = _stored_tags(project, given)
        for column, codes in project.codebook.codes(given).items():
            _carry_codes(project, column, codes, _moves(codes, old, new, ids))
        for pair, draft in zip(ids, new, strict=True):
            parents = _parents(old, draft)
            for side in Side if tags else ():
                _carry_tags(project, pair, parents, side, tags)
            if linked := _with_both_sides(parents):
                for (layer,) in project.database.run("SELECT id FROM layers WHERE aligner IS NULL"):
                    if work := _carried(project.layers.works(layer, linked), linked):
                        project.layers.store(layer, {pair: work})
                if len(linked) == len(parents):  # or it has words that no run saw in it
                    _carry_results(project, pair, linked)
    return ids


def _moves(
    coded: Iterable[CodedWords], old: Sequence[Entry], new: Sequence[MendedPair], ids: Sequence[int]
) -> Iterator[tuple[CodedWords, CodedWords]]:
    """Where coded words go. A phrase that is split goes with its first part."""
    waiting = defaultdict[int, list[CodedWords]](list)
    for words in sorted(coded):
        waiting[words.pair].append(words)
    for pair, draft in zip(ids, new, strict=True) if waiting else ():
        for parent, passage in _parents(old, draft).items():
            for words in waiting[parent][:]:
                if heir := passage.coded(words, pair):
                    waiting[parent].remove(words)
                    yield words, heir


def _carry_codes(
    project: Project,
    column: int,
    codes: ColumnCodes,
    moves: Iterable[tuple[CodedWords, CodedWords]],
) -> None:
    """Joined words keep the first code that people can see."""
    seen = {category.id for category in project.codebook.categories(column)}
    carried: ColumnCodes = {}
    for old, new in sorted(moves, key=lambda move: codes[move[0]].category not in seen):
        carried.setdefault(new, codes[old])
    project.codebook.store(column, carried)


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
    """Joined words keep the first one's tag, and all their glosses and morphemes."""
    carried: dict[str, Tags] = {}
    for parent, passage in parents.items():
        size = len(passage.new.side(side))
        for tags in stored.get((parent, side), ()) if passage.traces[side] else ():
            held = labels(tags.values, passage.heirs(side), size)
            own = (
                " ".join(each if tags.origin in (GLOSS, ANALYSIS) else each[:1]) for each in held
            )
            if tags.origin in SPAN_ORIGINS:
                own = (each for each in carried_labels(tags.values, passage.heirs(side), size))
            earlier = carried[tags.origin].values if tags.origin in carried else [""] * size
            values = tuple(a or b for a, b in zip(earlier, own, strict=True))
            carried[tags.origin] = replace(tags, values=values)
    project.pairs.store_tags(side, [(pair, tags) for tags in carried.values()])
    if GLOSS in carried:
        project.pairs.index([(pair, project.pairs.with_id(pair).pair)])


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
            for (i, j), score in unpacked_scores(data).items():
                for link in product(sources[i], targets[j]):
                    scores[link] = max(score, scores.get(link, score))
        project.database.run(
            "INSERT INTO results VALUES (?, ?, ?, ?, ?, NULL, NULL, ?)",
            *(run, pair, *rows[0][2:], packed_scores(scores)),
        )
