"""Merging a colleague's copy of a project. What is ours stays, and what differs is listed."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from wordweft.corpus import Remark, Tags
from wordweft.edits import Edit, Gesture, SetLayer, SetPairs, SetRemark, SetTags, SetWork, Work
from wordweft.errors import WordweftError
from wordweft.links import Side
from wordweft.project.layers import Annotation
from wordweft.project.matching import Match, Matcher
from wordweft.project.pairs import GLOSS, PERSON, Entry
from wordweft.project.project import OWN_NAME, Project
from wordweft.tracing import Passage, labels, together

_LEFT_OUT = "linked sentences that are not one pair here, so those links are left out"


@dataclass(frozen=True, slots=True)
class Offer:
    """One of their annotations, on our pairs."""

    name: str
    works: dict[int, Work]
    superseded: set[tuple[int, Work]]
    """What it has held before, by their edit log."""
    theirs: bool
    """Whether it is the one that they work in, or new to us, and not just a copy of ours."""


@dataclass(frozen=True, slots=True)
class Conflict:
    entry: Entry
    text: str


@dataclass(slots=True)
class Merge:
    colleague: str
    offers: list[Offer] = field(default_factory=list)
    added: list[Entry] = field(default_factory=list)
    remarks: dict[int, list[Remark]] = field(default_factory=lambda: defaultdict(list))
    tags: dict[tuple[int, Side, str], SetTags] = field(default_factory=dict)
    conflicts: list[Conflict] = field(default_factory=list)
    guidelines: str = ""


def plan(path: Path, other: Path, report: Callable[[int], None] = lambda _: None) -> Merge:
    """Only reads the two projects. `report` is told how many of their pairs have been read."""
    with Project.open(path) as ours, Project.open(other) as theirs:
        if path.samefile(other):
            raise WordweftError(f"{other} is this very project; choose your colleague's copy.")
        merge = Merge(other.stem if theirs.own.name == OWN_NAME else theirs.own.name)
        merge.guidelines = "" if ours.has_outdated(theirs.guidelines) else theirs.guidelines
        matcher, passages = Matcher(ours, theirs), defaultdict[int, dict[int, Passage]](dict)
        for entry in theirs.pairs:
            if entry.position % 200 == 0:
                report(entry.position)
            if not (matches := matcher.matches(entry)):
                merge.added.append(entry)
            elif not any(m.passage for m in matches) and theirs.layers.work(
                theirs.own.id, entry.id
            ):
                merge.conflicts.append(Conflict(matches[0].entry, _LEFT_OUT))
            for match in matches:
                _compare(merge, ours, theirs, entry, match)
                if match.passage:
                    passages[match.entry.id][entry.id] = match.passage
        if len(merge.added) == len(theirs.pairs):
            raise WordweftError(f"{other} has no pair in common with this project.")
        known = {layer.id for layer in ours.layers.annotations}
        log = [edit for gesture in theirs.history.log() for edit in gesture.work]
        for layer in theirs.layers.annotations:
            given, own = theirs.layers.all_works(layer.id), layer.id == theirs.own.id
            works = dict(_carried(given, passages))
            works |= {entry.id: given[entry.id] for entry in merge.added if entry.id in given}
            if any(ours.layers.work(layer.id, pair) != work for pair, work in works.items()):
                past = {(e.pair, e.before) for e in log if e.layer == layer.id and e.before}
                name = merge.colleague if own else layer.name
                merge.offers.append(Offer(name, works, past, own or layer.id not in known))
    return merge


def gesture(project: Project, merge: Merge, offers: Sequence[Offer]) -> Gesture:
    """Stores what is new out of sight, and returns the gesture that brings it all in."""
    edits: list[Edit] = []
    with project.transaction():
        if ids := tuple(entry.id for entry in merge.added):
            project.pairs.add([entry.pair for entry in merge.added], ids=ids)
            edits.append(SetPairs(len(project.pairs), (), ids))
        for offer in offers:
            edits += _annotation_edits(project, offer)
        edits += [*merge.tags.values(), *_remark_edits(project, merge)]
    return Gesture(f"Merge “{merge.colleague}”", tuple(edits))


def guidelines(project: Project, merge: Merge) -> str:
    """Where the two differ, both stand, for the team to settle."""
    ours = project.guidelines
    if ours in merge.guidelines or merge.guidelines in ours:
        return max(ours, merge.guidelines, key=len)
    return f"{ours}\n\n{merge.colleague}'s version:\n\n{merge.guidelines}"


def home(project: Project, offer: Offer) -> Annotation | None:
    """The annotation of that name, if they have themselves moved on from all that would change."""
    for layer in project.layers.annotations:
        if layer.name == offer.name and layer.id != project.own.id:
            held = project.layers.all_works(layer.id).items()
            if all(offer.works.get(p) == work or (p, work) in offer.superseded for p, work in held):
                return layer
    return None


def _annotation_edits(project: Project, offer: Offer) -> list[Edit]:
    if layer := home(project, offer):
        held = project.layers.all_works(layer.id)
        changes = ((pair, held.get(pair), offer.works.get(pair)) for pair in held | offer.works)
        return [SetWork(layer.id, pair, old, new) for pair, old, new in changes if old != new]
    project.layers.store(new := project.layers.add(offer.name, deleted=True), offer.works)
    return [SetLayer(new, "deleted", 1, 0)]


def _remark_edits(project: Project, merge: Merge) -> Iterator[SetRemark]:
    """A conflict becomes a flagged note, so that it can be found again."""
    remarks = defaultdict(list, {pair: list(given) for pair, given in merge.remarks.items()})
    for conflict in merge.conflicts:
        remarks[conflict.entry.id].append(Remark(conflict.text, flagged=True))
    for pair, given in remarks.items():
        before = after = project.pairs.with_id(pair).pair.remark
        for remark in given:
            lines = [line for line in remark.note.splitlines() if line not in after.note]
            note = "\n".join([after.note, *(f"{merge.colleague}: {line}" for line in lines)])
            after = replace(after, note=note.lstrip("\n"), flagged=after.flagged or remark.flagged)
        if after != before:
            yield SetRemark(pair, before, after)


def _compare(merge: Merge, ours: Project, theirs: Project, entry: Entry, match: Match) -> None:
    pair, remark = match.entry.id, entry.pair.remark

    def conflict(text: str) -> None:
        merge.conflicts.append(Conflict(match.entry, text))

    if match.their_change:
        conflict(match.their_change)
    if remark.note or remark.flagged:
        merge.remarks[pair].append(remark)
    if remark.excluded and not match.entry.pair.remark.excluded:
        conflict("excluded this pair")
    for side, origin in ((side, origin) for side in Side for origin in (PERSON, GLOSS)):
        if not match.passage or not (given := theirs.pairs.own_tags(entry.id, side, origin)):
            continue
        words, before = match.entry.pair.side(side).tokens, ours.pairs.own_tags(pair, side, origin)
        so_far = edit.after if (edit := merge.tags.get((pair, side, origin))) else before
        values = list(so_far.values if so_far else [""] * len(words))
        for n, held in enumerate(labels(given.values, match.passage.heirs(side), len(words))):
            if held and values[n] not in ("", held[0]):
                conflict(f"{'glossed' if origin == GLOSS else 'tagged'} {words[n]} as {held[0]}")
            values[n] = values[n] or "".join(held[:1])
        if any(values) and (after := Tags(tuple(values), "", origin)) != before:
            merge.tags[pair, side, origin] = SetTags(pair, side, before, after)


def _carried(
    works: Mapping[int, Work], passages: Mapping[int, Mapping[int, Passage]]
) -> Iterator[tuple[int, Work]]:
    """Words that they split are linked as morphemes. A pair stays done only if all of it was."""
    for pair, sources in passages.items():
        if pair in sources and pair in works:
            yield pair, works[pair]
        elif parts := [(works[source], way) for source, way in sources.items() if source in works]:
            links = together([way.carry(work.alignment, keep_breaks=True) for work, way in parts])
            intact = all(work.done and not way.loses(work.alignment) for work, way in parts)
            covered = all(
                len({n for _, way in parts for heirs in way.heirs(side) for n in heirs}) == size
                for side, size in zip(Side, parts[0][1].new.shape, strict=True)
            )
            yield pair, Work(links, intact and covered, parts[0][0].origin)
