"""Cutting words into morphemes, and accepting the cuts and glosses that earlier words suggest."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from wordweft.corpus import Pair
from wordweft.edits import Decisions, Edit, Work
from wordweft.links import Alignment, Cut, Side, Token, offsets
from wordweft.operations.annotate import labels_edit, work_edit, work_to_edit
from wordweft.operations.changes import Changes, apply
from wordweft.project.layers import Layer
from wordweft.project.pairs import Entry
from wordweft.project.project import Project
from wordweft.text.layered_tags import ANALYSIS, GLOSS
from wordweft.text.part_links import shared_out
from wordweft.text.precedents import Precedents, Proposal

_SCANNED, _READ = 2000, 5
"""How many rows are looked at, and how many pairs are read, in one slice."""


def cut(
    project: Project,
    layer: Layer,
    entry: Entry,
    word: Token,
    at: Collection[float],
    known: Precedents | None = None,
) -> Changes:
    """Gives the word these cuts. Each new part is offered its share of the links."""
    edits = _cut_edits(project, layer, entry, entry.pair, {word: at}, known or Precedents())
    return apply(project, "Cut into morphemes", *edits)


def accept(
    project: Project, layer: Layer, entry: Entry, proposals: Sequence[Proposal], known: Precedents
) -> Changes:
    """Makes their cuts and glosses the person's own, in one step."""
    edits, sentences = list[Edit](), []
    for side in Side:
        given = {each.word.place: each.gloss for each in proposals if each.word.side is side}
        edits.append(edit := labels_edit(project, entry, side, GLOSS, given))
        glosses = edit.after.values if edit.after else ()
        sentences.append(replace(entry.pair.side(side), glosses=glosses))
    cuts = {each.word: each.cuts for each in proposals}
    cutting = _cut_edits(project, layer, entry, Pair(sentences[0], sentences[1]), cuts, known)
    return apply(project, "Accept morphemes and glosses", *cutting, *edits)


def reading(project: Project, annotation: int, known: Precedents) -> Iterator[None]:
    """Notes all that is cut in the annotation, or glossed. It pauses after each small slice."""
    sources = (
        f"SELECT pair, origin IN ('{GLOSS}', '{ANALYSIS}') FROM tags WHERE pair > ?1",
        "SELECT pair, instr(alignment, '\"cuts\"') FROM work WHERE layer = ?3 AND pair > ?1",
    )
    for sql, more in zip(sources, ((), (annotation,)), strict=True):
        last = -1
        while rows := project.database.run(f"{sql} ORDER BY pair LIMIT ?2", last, _SCANNED, *more):
            # The limit may fall among the rows of the last pair, so that is read in any case.
            last = rows[-1][0]
            pairs = sorted({pair for pair, wanted in rows if wanted} | {last})
            for start in range(0, len(pairs), _READ):
                note(project, annotation, known, pairs[start : start + _READ])
                yield


def note(project: Project, annotation: int, known: Precedents, pairs: Collection[int]) -> None:
    """Reads these pairs again. One that a mend has replaced is left out."""
    works = project.layers.works(annotation, pairs)
    for pair in pairs:
        entry, work = project.pairs.with_id(pair), works.get(pair)
        if entry.position is None:
            known.forget(pair)
        else:
            known.note(pair, entry.pair, _accepted(work) if work else None)


def forget_replaced(known: Precedents, changes: Changes) -> None:
    """After a mend, or after it is undone."""
    for pair in known.among(changes.replaced) - changes.pairs:
        known.forget(pair)


def _accepted(work: Work) -> Alignment:
    """Links that are only offered are no precedent."""
    return work.alignment.cleared(work.decisions.offered if work.decisions else ())


def _cut_edits(
    project: Project,
    layer: Layer,
    entry: Entry,
    glossed: Pair,
    given: Mapping[Token, Collection[float]],
    known: Precedents,
) -> list[Edit]:
    work = work_to_edit(project, layer, entry.id)
    old = work.alignment
    cuts = frozenset(
        [cut for cut in old.cuts if Token(cut.side, cut.word) not in given]
        + [Cut(*word, offset) for word, at in given.items() for offset in at]
    )
    if cuts == old.cuts:
        return []
    links, pair, offered = old.recut(cuts), glossed.cut(cuts), set[Token]()
    for word in given:
        for parts in _divided(old, links, word):
            if links.touching(parts):
                offered.update(parts)
                links = shared_out(pair, links, parts, known, add=not work.done)
    decisions = work.decisions and work.decisions.recut(old.cuts, cuts)
    if offered and not (work.done or work.basis):
        every = frozenset(Token(Side.SOURCE, place) for place in range(len(pair.source)))
        decisions = decisions or Decisions(words=every)
        decisions = replace(decisions, offered=decisions.offered | offered)
    after = replace(work, alignment=links, decisions=decisions)
    return [work_edit(project, layer, entry.id, after)]


def _divided(old: Alignment, new: Alignment, word: Token) -> Iterable[list[Token]]:
    """The word's new parts, in groups between the cuts that it had already."""
    before, after = offsets(old.cuts, *word), offsets(new.cuts, *word)
    parts = [Token(word.side, place) for place in new.places(*word)]
    kept = [n for n, offset in enumerate(after, 1) if offset in before]
    return [parts[a:b] for a, b in pairwise([0, *kept, len(parts)]) if b - a > 1]
