"""Which pairs of another project have the source of each pair of this one.

The sentences are first matched as they were imported, so a mend on either side changes nothing.
What is left is then matched as it reads now.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from wordweft.formats.link_transfer import characters_in
from wordweft.links import Side
from wordweft.project.bulk import BLOCK, PairBlock
from wordweft.project.project import Project
from wordweft.sets.sentences import SameText, SourceText, out_of_order, same_sentences
from wordweft.text.wording import counted

_LARGEST_GROUP = 12
"""Text that two projects cut differently over more pairs than this is left without a match."""


@dataclass(frozen=True, slots=True)
class MatchCounts:
    pairs: int
    matched: int
    reworded: int
    """Of the matched pairs, those whose source is worded or punctuated differently."""
    repeated: int
    """Of the others, those whose source is there too, but may be another occurrence of it."""
    displaced: int = 0
    """Of the matched pairs, those that stand away from their neighbours in the other project."""

    def __str__(self) -> str:
        said = [f"{self.matched:,} of {counted(self.pairs, 'pair')} matched"]
        if self.reworded:
            said.append(f"the source differs a little in {self.reworded:,} of them")
        if self.displaced:
            said.append(f"{counted(self.displaced, 'pair')} matched out of order")
        if self.repeated:
            said.append(f"{counted(self.repeated, 'repeated sentence')} could not be told apart")
        return "; ".join(said)


@dataclass(frozen=True, slots=True)
class PairMatching:
    """All by the pairs' ids."""

    single: dict[int, int]
    groups: dict[int, SameText]
    """Where the projects cut the text at other places, the pairs of both that hold this stretch."""
    displaced: frozenset[int]
    counts: MatchCounts

    def of(self, pair: int) -> SameText | None:
        return ((pair,), (self.single[pair],)) if pair in self.single else self.groups.get(pair)


class SourceHistory:
    """A project's source as it reads now, and as it was imported."""

    def __init__(self, project: Project) -> None:
        self._project, self.ids = project, project.pairs.ids()
        self._parents = project.pairs.parents()
        self.now = self._read(self.ids)
        self.mended = not self._parents.keys().isdisjoint(self.ids)

    @cached_property
    def roots(self) -> dict[int, list[int]]:
        """For each pair, the imported pairs that its source comes from."""
        return {pair: self._traced_back(pair) for pair in self.ids}

    @cached_property
    def heirs(self) -> dict[int, list[int]]:
        """The other way round, in the order of the text."""
        found = defaultdict(list)
        for pair, roots in self.roots.items():
            for root in roots:
                found[root].append(pair)
        return dict(found)

    @cached_property
    def imported(self) -> SourceText:
        return self._read(list(self.heirs)) if self.mended else self.now

    @cached_property
    def places(self) -> dict[int, int]:
        return {pair: place for place, pair in enumerate(self.ids)}

    def characters(self, pairs: Iterable[int]) -> str:
        texts = (self.now.texts[self.places[pair]] for pair in pairs)
        return characters_in(" ".join(texts).split())

    def _traced_back(self, pair: int) -> list[int]:
        if pair not in self._parents:
            return [pair]
        roots, waiting = {}, [pair]
        while waiting:
            if (pair := waiting.pop()) not in self._parents:
                roots[pair] = True
                continue
            both = zip(self._parents[pair], self._project.pairs.traces(pair), strict=True)
            waiting += [parent for parent, traces in both if traces[Side.SOURCE]][::-1]
        return list(roots)

    def _read(self, ids: Sequence[int]) -> SourceText:
        labels, texts = [], []
        for start in range(0, len(ids), BLOCK):
            block = PairBlock(self._project.database, ids[start : start + BLOCK])
            some_labels, some_texts = block.columns("label, source", "pairs", "pairs.id = id.value")
            labels += some_labels
            texts += some_texts
        return SourceText(labels, texts)


def match(ours: SourceHistory, theirs: SourceHistory) -> PairMatching:
    found = dict(_as_imported(ours, theirs)) if ours.mended or theirs.mended else {}
    taken = {pair for _, other in found.values() for pair in other}
    if len(found) < len(ours.ids):
        for own, other in _by_id(same_sentences(ours.now, theirs.now), ours.ids, theirs.ids):
            if found.keys().isdisjoint(own) and taken.isdisjoint(other):
                found |= dict.fromkeys(own, (own, other))
    single, groups, reworded = {}, {}, 0
    for pair, (own, other) in found.items():
        if len(own) == len(other) == 1:
            single[pair] = other[0]
            if ours.now.texts[ours.places[pair]] == theirs.now.texts[theirs.places[other[0]]]:
                continue
        elif max(len(own), len(other)) <= _LARGEST_GROUP:
            groups[pair] = own, other
        else:
            continue
        reworded += ours.characters(own) != theirs.characters(other)
    lacking = [n for n, pair in enumerate(ours.ids) if pair not in found]
    there = set(theirs.now.letters) - {""} if lacking else set()
    repeated = sum(ours.now.letters[n] in there for n in lacking)
    doubtful = out_of_order(ours.now, theirs.now, _by_place(single, ours, theirs))
    counts = MatchCounts(
        len(ours.ids), len(single) + len(groups), reworded, repeated, len(doubtful)
    )
    return PairMatching(single, groups, frozenset(ours.ids[n] for n in doubtful), counts)


def arrangement(project: Project) -> str:
    """Changes when pairs are added or mended, and not with their links. It is quick to read."""
    mended = "SELECT count(*), sum(pair % 1000003) FROM places WHERE position IS NULL"
    return json.dumps([len(project.pairs), project.database.row(mended)])


def _by_place(ids: dict[int, int], ours: SourceHistory, theirs: SourceHistory) -> dict[int, int]:
    return {ours.places[own]: theirs.places[other] for own, other in ids.items()}


def _by_id(groups: list[SameText], ours: Sequence[int], theirs: Sequence[int]) -> list[SameText]:
    return [([ours[n] for n in own], [theirs[n] for n in other]) for own, other in groups]


def _as_imported(ours: SourceHistory, theirs: SourceHistory) -> Iterator[tuple[int, SameText]]:
    same = same_sentences(ours.imported, theirs.imported)
    groups = _by_id(same, list(ours.heirs), list(theirs.heirs))
    forth = {root: other for own, other in groups for root in own}
    back = {root: own for own, other in groups for root in other}

    def across(
        pairs: Iterable[int],
        start: SourceHistory,
        end: SourceHistory,
        way: dict[int, Sequence[int]],
    ) -> list[int]:
        roots = (other for x in pairs for root in start.roots[x] for other in way.get(root, ()))
        return sorted({x for root in roots for x in end.heirs[root]}, key=end.places.__getitem__)

    for pair in ours.ids:
        if other := across([pair], ours, theirs, forth):
            yield pair, (across(other, theirs, ours, back), other)
