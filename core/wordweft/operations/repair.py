"""Pairing the sentences of a project again, where its lines have drifted.

Each side of a pair is one line, and is never cut. It is a mend like any other: its cost is known
beforehand, and Undo gives the old pairs their places back.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from pathlib import Path

from wordweft.corpus import Pair, Sentence
from wordweft.edits import SetPairs
from wordweft.errors import RefusedError
from wordweft.links import Side
from wordweft.operations import mend
from wordweft.operations.add import Addition
from wordweft.operations.changes import Changes, apply
from wordweft.operations.mend import Loss, LostCodes, Mend
from wordweft.pairing import evidence
from wordweft.pairing.document import Document
from wordweft.pairing.groups import Group
from wordweft.pairing.review import Review
from wordweft.progress import Report, ignore, reporting
from wordweft.project.pairs import Entry
from wordweft.project.project import Project
from wordweft.text import mends
from wordweft.text.mends import MendedPair
from wordweft.text.traces import Trace, kept

LABEL = "Pair the sentences again"
_NOTHING = Sentence("", ())


@dataclass(frozen=True, slots=True)
class Repair:
    mend: Mend
    """Of the pairs that change, which need not be neighbours."""
    position: int
    before: tuple[int, ...]
    """The ids of all pairs from the first that changes to the last."""
    after: tuple[int | None, ...]
    """The same afterwards. None stands for the next new pair."""
    losses: Sequence[Loss | LostCodes]


def review(path: Path, report: Report = ignore, *, use_model: bool = True) -> Review:
    """Touched pairs are fixed, since someone has seen that their sides belong together."""
    with Project.open(path) as project:
        entries, languages = list(project.pairs), project.languages
        layers = project.layers
        touched = {n for layer in layers.annotations for n in layers.touched(layer.id)}
    source, target = (
        Document(tuple(e.pair.side(side).text for e in _lines(entries, side)), (), languages[side])
        for side in Side
    )
    if not (source and target):
        raise RefusedError("A side of this project has no text, so there is nothing to pair.")
    present = _groups(entries)
    fixed = [group for n, group in present.items() if n in touched and group.translated]
    found = evidence.weigh(source, target, report, use_model=use_model)
    return Review((source, target), found, fixed, present.values())


def plan(path: Path, groups: Sequence[Group], report: Report = ignore) -> Repair:
    """`groups` are those of the project's `review`."""
    with Project.open(path) as project:
        entries = list(project.pairs)
        sources, targets = (_lines(entries, side) for side in Side)
        if groups[-1].end != (len(sources), len(targets)):
            raise RefusedError("The project has changed meanwhile, so nothing was done.")
        rows = [([sources[i] for i in g.source], [targets[j] for j in g.target]) for g in groups]
        rows = _with_empty_pairs(rows, [e for e in entries if not any(e.pair.shape)])
        stays = [_unchanged(*row) for row in rows]
        ids = [entry.id if entry else None for entry in stays]
        first = _alike(ids, [entry.id for entry in entries])
        if first == len(ids):
            raise RefusedError("The sentences are paired like this already.")
        last = _alike(ids[first:][::-1], [entry.id for entry in entries[first:]][::-1])
        before, staying = entries[first : len(entries) - last], set(ids)
        old = [entry for entry in before if entry.id not in staying]
        index = {entry.id: n for n, entry in enumerate(old)}
        changing = [row for row, entry in zip(rows, stays, strict=True) if not entry]
        new = [_drafted(*row, index) for row in reporting(changing, report, len(changing), 500)]
        whole, after = Mend(LABEL, old, new), tuple(ids[first : len(ids) - last])
        return Repair(whole, first, tuple(e.id for e in before), after, mend.losses(project, whole))


def prepare(project: Project, repair: Repair) -> Addition:
    """The new pairs are stored out of sight, a slice at a time. One step then puts them in."""
    ids: list[int] = []

    def store(part: slice) -> None:
        ids.extend(mend.store(project, repair.mend.old, repair.mend.new[part]))

    def finish() -> Changes:
        new = iter(ids)
        after = tuple(next(new) if pair is None else pair for pair in repair.after)
        return apply(project, LABEL, SetPairs(repair.position, repair.before, after))

    return Addition(len(repair.mend.new), store, finish)


EntryRow = tuple[list[Entry], list[Entry]]
"""The pairs that give a row its source, and those that give it its target."""


def _lines(entries: Sequence[Entry], side: Side) -> list[Entry]:
    return [entry for entry in entries if entry.pair.shape[side]]


def _groups(entries: Sequence[Entry]) -> dict[int, Group]:
    """The present pairing, by position."""
    found, i, j = {}, 0, 0
    for entry in entries:
        a, b = (min(words, 1) for words in entry.pair.shape)
        if a or b:
            found[entry.position] = Group(range(i, i + a), range(j, j + b))
        i, j = i + a, j + b
    return found


def _with_empty_pairs(rows: list[EntryRow], empty: list[Entry]) -> list[EntryRow]:
    """A pair with no words may still have an id or a note, so it stays."""
    found: list[EntryRow] = []
    waiting = empty[::-1]
    for sources, targets in rows:
        while waiting and waiting[-1].position < (sources or targets)[0].position:
            found.append(([waiting.pop()], []))
        found.append((sources, targets))
    return found + [([entry], []) for entry in waiting[::-1]]


def _unchanged(sources: list[Entry], targets: list[Entry]) -> Entry | None:
    entry, *others = *sources, *targets
    whole = len(others) == (1 if all(entry.pair.shape) else 0)
    return entry if whole and all(other is entry for other in others) else None


def _alike(ours: Sequence[int | None], theirs: Sequence[int]) -> int:
    """How many items the two begin with in common."""
    unlike = (n for n, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b)
    return next(unlike, min(len(ours), len(theirs)))


def _drafted(sources: list[Entry], targets: list[Entry], index: dict[int, int]) -> MendedPair:
    """An id and a remark go with their pair's source or, where it has none, with its target."""
    owners = [*sources, *(entry for entry in targets if not entry.pair.source.spans)]
    about = _joined([entry.pair for entry in owners])
    (source, ours), (target, theirs) = _side(sources, Side.SOURCE), _side(targets, Side.TARGET)
    paragraph = (sources or targets)[0].pair.paragraph
    traces = {index[pair]: (ours.get(pair, ()), theirs.get(pair, ())) for pair in ours | theirs}
    return MendedPair(Pair(source, target, about.label, paragraph, about.remark), traces)


def _side(entries: list[Entry], side: Side) -> tuple[Sentence, dict[int, Trace]]:
    traces, at = {}, 0
    for entry in entries:
        length = len(entry.pair.side(side).text)
        traces[entry.id] = kept(0, length, at)
        at += length + 1
    return _joined([entry.pair for entry in entries]).side(side), traces


def _joined(pairs: Sequence[Pair]) -> Pair:
    return reduce(lambda a, b: mends.joined(a, b).pair, pairs, Pair(_NOTHING, _NOTHING))
