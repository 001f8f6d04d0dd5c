"""Merging a colleague's copy of a project. What is ours stays, and what differs is listed."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from wordweft.corpus import Remark
from wordweft.edits import Edit, SetLayer, SetPairs, SetRemark, SetWork, Work
from wordweft.errors import WordweftError
from wordweft.links import Side
from wordweft.operations import layers, merge_codes, merge_tags
from wordweft.operations.changes import Changes, apply
from wordweft.operations.merge_codes import MergedCodes
from wordweft.progress import Progress, Report, ignore
from wordweft.project.history import PER_EDIT
from wordweft.project.layers import Annotation
from wordweft.project.lineage import Counterpart, Lineage
from wordweft.project.pairs import Entry
from wordweft.project.project import OWN_NAME, Project
from wordweft.text.traces import Passage, carried_work, lost_links
from wordweft.text.wording import counted

_MERGE = "Merge “"


@dataclass(frozen=True, slots=True)
class Conflict:
    entry: Entry
    text: str


@dataclass(frozen=True, slots=True)
class OfferedAnnotation:
    """One of their annotations, on our pairs."""

    name: str
    works: dict[int, Work]
    left_out: list[Conflict]
    """Its links that have no place in our pairs."""
    theirs: bool
    """Whether it is the one that they work in, or new to us, and not just a copy of ours."""
    edition: str | None
    """The mark of the last step that went into it."""
    earlier_editions: set[str]
    earlier_works: set[tuple[int, Work]]


@dataclass(slots=True)
class Merge:
    colleague: str
    our_pairs: list[int]
    """The ids of our pairs when the copy was read."""
    their_pairs: set[int]
    their_steps: set[str]
    """The marks of the gestures in their log."""
    offers: list[OfferedAnnotation] = field(default_factory=list)
    added: list[Entry] = field(default_factory=list)
    remarks: dict[int, list[Remark]] = field(default_factory=lambda: defaultdict(list))
    tags: merge_tags.TagEdits = field(default_factory=dict)
    differences: list[Conflict] = field(default_factory=list)
    """In the text, the tags, the glosses and the codes."""
    codes: MergedCodes = field(default_factory=MergedCodes)
    guidelines: str = ""

    @property
    def usual_offers(self) -> list[OfferedAnnotation]:
        return [offer for offer in self.offers if offer.theirs]

    def conflicts(self, offers: Sequence[OfferedAnnotation]) -> list[Conflict]:
        """In the order of our pairs, if these of their annotations are taken."""
        found = self.differences + [conflict for offer in offers for conflict in offer.left_out]
        return sorted(found, key=lambda conflict: conflict.entry.position)


def plan(path: Path, other: Path, report: Report = ignore) -> Merge:
    """Only reads the two projects."""
    with Project.open(path) as ours, Project.open(other) as theirs:
        if path.samefile(other):
            raise WordweftError(f"{other} is this very project; choose your colleague's copy.")
        colleague = other.stem if theirs.own.name == OWN_NAME else theirs.own.name
        steps = {step.mark for step in theirs.history.steps()}
        merge = Merge(colleague, ours.pairs.ids(), set(theirs.pairs.ids()), steps)
        merge.guidelines = "" if ours.has_outdated(theirs.guidelines) else theirs.guidelines
        lineage, mended = Lineage(ours, theirs), list[tuple[Entry, list[Counterpart]]]()
        for entry in theirs.pairs:
            if entry.position % 200 == 0:
                report(Progress(entry.position, len(merge.their_pairs)))
            if not (counterparts := lineage.counterparts(entry)):
                merge.added.append(entry)
            elif counterparts[0].entry.id != entry.id:
                mended.append((entry, counterparts))
            for counterpart in counterparts:
                _compare(merge, ours, theirs, entry, counterpart)
        if len(merge.added) == len(theirs.pairs):
            raise WordweftError(f"{other} has no pair in common with this project.")
        merge.codes = merge_codes.plan(ours, theirs, lineage, colleague)
        merge.differences += [Conflict(*conflict) for conflict in merge.codes.conflicts]
        for layer in theirs.layers.annotations:
            given = _their_work(ours, theirs, layer)
            offer = _offer(merge, ours, theirs, layer, given, mended)
            held = ours.layers.works(layer.id, offer.works) if ours.layers.get(layer.id) else {}
            is_new = held != offer.works
            withdraws = offer.theirs and home(ours, merge, offer)
            if is_new or withdraws or (offer.theirs and offer.left_out):
                merge.offers.append(offer)
    return merge


def carry_out(project: Project, merge: Merge, offers: Sequence[OfferedAnnotation]) -> Changes:
    """All of it is one step of Undo, apart from the guidelines."""
    size = len(merge.our_pairs) + PER_EDIT * sum(len(offer.works) for offer in offers)
    return project.at_length("Merge", size, lambda writer, _: _merged(writer, merge, offers))


def _merged(project: Project, merge: Merge, offers: Sequence[OfferedAnnotation]) -> Changes:
    if project.pairs.ids() != merge.our_pairs:
        raise WordweftError("The pairs were mended while the copy was read; merge it again.")
    edits: list[Edit] = []
    with project.transaction():
        project.set_guidelines(guidelines(project, merge))
        if ids := tuple(entry.id for entry in merge.added):
            project.pairs.add([entry.pair for entry in merge.added], ids=ids)
            edits.append(SetPairs(len(project.pairs), (), ids))
        taken = set[int]()
        for offer in offers:
            layer = home(project, merge, offer)
            if layer and layer.id not in taken:
                taken.add(layer.id)
                edits += _updates(project, layer, offer)
            else:
                new, arrival = layers.prepare(project, offer.name, edition=offer.edition)
                project.layers.store(new, offer.works)
                edits.append(arrival)
        edits += [*merge.tags.values(), *merge.codes.edits, *_remark_edits(project, merge, offers)]
        return apply(project, f"{_MERGE}{merge.colleague}”", *edits)


def guidelines(project: Project, merge: Merge) -> str:
    """Where the two differ, both stand, for the team to settle."""
    ours = project.guidelines
    if ours in merge.guidelines or merge.guidelines in ours:
        return max(ours, merge.guidelines, key=len)
    return f"{ours}\n\n{merge.colleague}'s version:\n\n{merge.guidelines}"


def home(project: Project, merge: Merge, offer: OfferedAnnotation) -> Annotation | None:
    """The annotation that the offer brings up to date, if that overwrites nobody's work."""
    for layer in project.layers.annotations:
        if (
            re.fullmatch(rf"{re.escape(offer.name)}( \d+)?", layer.name)
            and (layer.edition or layer.name == offer.name)
            and layer.id != project.own.id
            and _is_later(project, merge, offer, layer)
            and not _overwrites_our_edits(project, merge, offer, layer)
        ):
            return layer
    return None


def _is_later(project: Project, merge: Merge, offer: OfferedAnnotation, layer: Annotation) -> bool:
    if layer.edition:
        return layer.edition in merge.their_steps or layer.edition in offer.earlier_editions
    return all(  # with no mark to go by, it must hold only what they have held
        offer.works.get(pair) == work or (pair, work) in offer.earlier_works
        for pair, work in project.layers.all_works(layer.id).items()
        if pair in merge.their_pairs
    )


def _overwrites_our_edits(
    project: Project, merge: Merge, offer: OfferedAnnotation, layer: Annotation
) -> bool:
    pairs = _edited(project, layer, merge.their_steps)
    held = project.layers.works(layer.id, pairs)
    return any(held.get(pair) != offer.works.get(pair) for pair in pairs)


def _edited(project: Project, layer: Annotation, known: set[str]) -> list[int]:
    """The pairs that a person has edited since the last merge, by steps that are not `known`.

    A mend is not an edit: it only moves the links to other pairs.
    """
    edited = set[int]()
    for step in project.history.steps(naming=layer.id):
        if step.applied and step.label.startswith(_MERGE):
            edited.clear()
        elif step.applied and step.mark not in known:
            edited |= {edit.pair for edit in step.gesture.work if edit.layer == layer.id}
    return project.pairs.successors(edited)


def _updates(project: Project, layer: Annotation, offer: OfferedAnnotation) -> list[Edit]:
    held = project.layers.all_works(layer.id)
    states = ((pair, held.get(pair), offer.works.get(pair)) for pair in held | offer.works)
    edits: list[Edit] = [
        SetWork(layer.id, pair, old, new) for pair, old, new in states if old != new
    ]
    if offer.edition != layer.edition:
        edits.append(SetLayer(layer.id, "edition", layer.edition, offer.edition))
    return edits


def _their_work(ours: Project, theirs: Project, layer: Annotation) -> dict[int, Work]:
    """By their pairs' ids, each with the run of ours that is like the one that it started from."""
    works = theirs.layers.all_works(layer.id)
    if layer.id == ours.own.id == theirs.own.id:  # a plain copy: what they left alone is our work
        known = {step.mark for step in ours.history.steps()}
        edited = _edited(theirs, layer, known)
        works = {pair: works[pair] for pair in edited if pair in works}
    like = {run.aligner: run.id for run in reversed(ours.layers.runs)}
    runs: dict[int | None, int | None] = {
        run.id: like.get(run.aligner, run.id)
        for run in theirs.layers.runs
        if not ours.layers.get(run.id)
    }
    return {
        p: replace(w, origin=runs[w.origin]) if w.origin in runs else w for p, w in works.items()
    }


def _offer(
    merge: Merge,
    ours: Project,
    theirs: Project,
    layer: Annotation,
    given: Mapping[int, Work],
    mended: Sequence[tuple[Entry, list[Counterpart]]],
) -> OfferedAnnotation:
    """Words that they split are linked as morphemes. A pair stays done only if all of it was."""
    own, same = layer.id == theirs.own.id, ours.layers.get(layer.id)
    name = merge.colleague if own else layer.name
    if same and same.id != ours.own.id:
        name = same.name
    works, left_out = dict(given), []
    parts = defaultdict[int, list[tuple[Work, Passage]]](list)
    for entry, counterparts in mended:
        if work := works.pop(entry.id, None):
            ways = {each.entry.id: each.passage for each in counterparts if each.passage}
            for pair, passage in ways.items():
                parts[pair].append((work, passage))
            if text := _left_out(entry, work, [*ways.values()]):
                whose = "" if own else f" (in “{layer.name}”)"
                left_out.append(Conflict(counterparts[0].entry, text + whose))
    works |= {pair: carried_work(each, keep_breaks=True) for pair, each in parts.items()}

    edits = [edit for step in theirs.history.steps(layer.id) for edit in step.gesture.edits]
    edits = [e for e in edits if isinstance(e, SetWork | SetLayer) and e.layer == layer.id]
    editions = [e.before for e in edits if isinstance(e, SetLayer) and e.field == "edition"]
    return OfferedAnnotation(
        name,
        works,
        left_out,
        theirs=own or not (same or layer.name == ours.own.name),
        edition=theirs.history.mark if own else layer.edition or theirs.history.mark,
        earlier_editions={str(edition) for edition in (layer.edition, *editions) if edition},
        earlier_works={(e.pair, e.before) for e in edits if isinstance(e, SetWork) and e.before},
    )


def _left_out(entry: Entry, work: Work, passages: Sequence[Passage]) -> str:
    if not (lost := sorted(lost_links(work.alignment, passages))):
        return ""
    source, target = (entry.pair.cut(work.alignment.cuts).side(side).tokens for side in Side)
    words = ", ".join(f"{source[i]} – {target[j]}" for i, j in lost)
    return f"has {counted(len(lost), 'link')} that no pair here can hold: {words}"


def _remark_edits(
    project: Project, merge: Merge, offers: Sequence[OfferedAnnotation]
) -> Iterator[SetRemark]:
    """A conflict becomes a flagged note, so that it can be found again."""
    remarks = defaultdict(list, {pair: list(given) for pair, given in merge.remarks.items()})
    for conflict in merge.conflicts(offers):
        remarks[conflict.entry.id].append(Remark(conflict.text, flagged=True))
    for pair, given in remarks.items():
        before = after = project.pairs.with_id(pair).pair.remark
        for remark in given:
            lines = [line for line in remark.note.splitlines() if line not in after.note]
            note = "\n".join([after.note, *(f"{merge.colleague}: {line}" for line in lines)])
            after = replace(after, note=note.lstrip("\n"), flagged=after.flagged or remark.flagged)
        if after != before:
            yield SetRemark(pair, before, after)


def _compare(merge: Merge, ours: Project, theirs: Project, entry: Entry, near: Counterpart) -> None:
    pair, remark = near.entry.id, entry.pair.remark

    def conflict(text: str) -> None:
        merge.differences.append(Conflict(near.entry, text))

    if near.their_change:
        conflict(near.their_change)
    if remark.note or remark.flagged:
        merge.remarks[pair].append(remark)
    if remark.excluded and not near.entry.pair.remark.excluded:
        conflict("excluded this pair")
    if near.passage:
        for text in merge_tags.take(merge.tags, ours, theirs, entry.id, near.entry, near.passage):
            conflict(text)
