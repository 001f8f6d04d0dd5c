"""Finding the words of a colleague's copy in this one, though both may have been mended."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from wordweft.corpus import Pair, Sentence
from wordweft.links import Side
from wordweft.project.pairs import Entry
from wordweft.project.project import Project
from wordweft.text.traces import Passage, Trace, compared, heirs, kept

Origins = list[set[tuple[int, int]]]
"""For each word of a sentence, the words that it came from: a pair's id, and a place in it."""


@dataclass(frozen=True, slots=True)
class Counterpart:
    """One of our pairs that holds some of the text of one of theirs."""

    entry: Entry
    way: Passage
    """From theirs to ours. A side that they don't share has no trace."""
    their_change: str = ""
    """What they did to the pair, if anything."""

    @classmethod
    def same(cls, theirs: Entry, ours: Entry) -> "Counterpart":
        source, target = (kept(0, len(ours.pair.side(side).text), 0) for side in Side)
        return cls(ours, Passage(theirs.pair, ours.pair, (source, target)))

    @property
    def passage(self) -> Passage | None:
        """The way, unless they are paired too differently for links to follow."""
        return self.way if all(self.way.traces) else None


class Lineage:
    """Follows each word back to the latest pairs from which both copies descend."""

    def __init__(self, ours: Project, theirs: Project) -> None:
        self._ours, self._theirs = ours, theirs
        our_parents, self._their_parents = ours.pairs.parents(), theirs.pairs.parents()
        self._parents = our_parents | self._their_parents
        our_ids, their_ids = ours.pairs.ids(), theirs.pairs.ids()
        self._placed = set(our_ids)
        our_line, their_line = self._ancestors(our_ids), self._ancestors(their_ids)
        self._common = our_line & their_line
        self._origins = lru_cache(maxsize=1024)(self._trace_back)

        # Two imports of one text have no ids in common, so their pairs are told by the text.
        self._same_text: dict[int, int] = {}
        self._match_by_text(
            *(sorted(line - self._common - self._parents.keys()) for line in (our_line, their_line))
        )
        shared = self._placed.intersection(their_ids)
        our_own = [pair for pair in our_ids if pair not in shared]
        their_own = [pair for pair in their_ids if pair not in shared]
        reached = [{*self._sources(own)} for own in (our_own, their_own)]
        self._match_by_text(
            [pair for pair in our_own if reached[1].isdisjoint(self._sources([pair]))],
            [pair for pair in their_own if reached[0].isdisjoint(self._sources([pair]))],
        )
        self._heirs: dict[int, list[int]] = defaultdict(list)
        for pair in our_own:
            for source in set(self._sources([pair])):
                self._heirs[source].append(pair)

    def _ancestors(self, pairs: Iterable[int]) -> set[int]:
        """The pairs themselves, and all that they were made from."""
        found, waiting = set[int](), set(pairs)
        while waiting:
            found |= waiting
            waiting = {parent for pair in waiting for parent in self._parents.get(pair, ())} - found
        return found

    def counterparts(self, theirs: Entry) -> list[Counterpart]:
        """Empty for a pair that they added."""
        if theirs.id in self._placed:
            return [Counterpart.same(theirs, self._ours.pairs.with_id(theirs.id))]
        ids = {pair for source in self._sources([theirs.id]) for pair in self._heirs[source]}
        kin = sorted(map(self._ours.pairs.with_id, ids), key=lambda entry: entry.position)
        traced = [(ours, self._traces(theirs, ours)) for ours in kin]
        related = [(ours, traces) for ours, traces in traced if any(traces)] or traced[:1]
        found = [self._counterpart(theirs, ours, traces) for ours, traces in related]
        twins = [x for x in found if x.passage and x.entry.pair.words == theirs.pair.words]
        return twins[:1] or found

    def _counterpart(self, theirs: Entry, ours: Entry, traces: tuple[Trace, Trace]) -> Counterpart:
        old, new = theirs.pair, ours.pair
        passage = Passage(old, new, traces)
        if theirs.id in self._common or old.words == new.words:
            return Counterpart(ours, passage)
        ancestors = self._ancestors([theirs.id])
        if any(self._pair(pair).words == old.words for pair in self._ancestors([ours.id])):
            return Counterpart(ours, passage)  # we had these words too, and have moved on
        sides = [side for side in Side if old.words[side] != new.words[side]]
        text = " | ".join(" ".join(old.side(side).tokens) for side in sides)
        repaired = any(self._changes_pairing(pair) for pair in ancestors - self._common)
        change = "paired it otherwise" if repaired else "has other words"
        return Counterpart(ours, passage, f"{change}: {text}")

    def _changes_pairing(self, pair: int) -> bool:
        """A join or a shift has two parents, and the halves of a split have consecutive ids."""
        parents = self._parents.get(pair, [])
        neighbours = self._parents.get(pair - 1), self._parents.get(pair + 1)
        return len(parents) > 1 or parents in neighbours

    def _traces(self, theirs: Entry, ours: Entry) -> tuple[Trace, Trace]:
        source, target = (
            _between(
                *(theirs.pair.side(side), ours.pair.side(side)),
                *(self._origins(theirs.id, side), self._origins(ours.id, side)),
            )
            for side in Side
        )
        return source, target

    def _trace_back(self, pair: int, side: Side) -> Origins:
        new = self._pair(pair).side(side)
        if pair in self._same_text:
            old = self._pair(twin := self._same_text[pair]).side(side)
            steps = [(twin, old, compared(old.text, new.text))]
        elif pair in self._common or pair not in self._parents:
            return [{(pair, place)} for place in range(len(new))]
        else:
            copy = self._theirs if pair in self._their_parents else self._ours
            both = zip(self._parents[pair], copy.pairs.traces(pair), strict=True)
            steps = [(old, self._pair(old).side(side), traces[side]) for old, traces in both]
        origins: Origins = [set() for _ in range(len(new))]
        for parent, old, trace in steps:
            theirs = self._origins(parent, side)
            for place, places in enumerate(heirs(old, new, trace)):
                for heir in places:
                    origins[heir] |= theirs[place]
        return origins

    def _sources(self, pairs: Iterable[int]) -> Iterator[int]:
        """The pairs at which following these back comes to an end."""
        seen, waiting = set[int](), list(pairs)
        while waiting:
            if (pair := waiting.pop()) in seen:
                continue
            seen.add(pair)
            if pair in self._same_text:
                waiting.append(self._same_text[pair])
            elif pair in self._common or pair not in self._parents:
                yield pair
            else:
                waiting += self._parents[pair]

    def _match_by_text(self, ours: Sequence[int], theirs: Sequence[int]) -> None:
        by_text = defaultdict[tuple[str, ...], list[int]](list)
        for pair in reversed(ours) if theirs else ():
            by_text[_letters(self._pair(pair))].append(pair)
        for pair in theirs if ours else ():
            if same := by_text.get(_letters(self._pair(pair))):
                self._same_text[pair] = same.pop()

    def _pair(self, pair: int) -> Pair:
        copy = self._ours if self._ours.pairs.holds(pair) else self._theirs
        return copy.pairs.with_id(pair).pair


def _letters(pair: Pair) -> tuple[str, ...]:
    return tuple(words.replace(" ", "") for words in pair.words)


def _between(old: Sentence, new: Sentence, old_origins: Origins, new_origins: Origins) -> Trace:
    """Words with an origin in common are compared letter by letter, which keeps morphemes."""
    places = defaultdict[tuple[int, int], set[int]](set)
    for place, origins in enumerate(new_origins):
        for origin in origins:
            places[origin].add(place)
    groups = _groups(old_origins, places)
    if old.tokens == new.tokens and (groups or not old.tokens):
        return tuple(zip(old.spans, new.spans, strict=True)) or kept(0, 0, 0)
    trace: Trace = ()
    for first, last, partners in groups:
        start, end = old.spans[first][0], old.spans[last][1]
        new_start, new_end = new.spans[min(partners)][0], new.spans[max(partners)][1]
        trace += compared(old.text[start:end], new.text[new_start:new_end], start, new_start)
    return trace


def _groups(
    origins: Origins, places: Mapping[tuple[int, int], set[int]]
) -> list[tuple[int, int, set[int]]]:
    """Stretches of old words, by their first and last, each with the new words that it became."""
    groups: list[tuple[int, int, set[int]]] = []
    for place, own in enumerate(origins):
        partners = {partner for origin in own for partner in places.get(origin, ())}
        if groups and partners & groups[-1][2]:
            groups[-1] = groups[-1][0], place, groups[-1][2] | partners
        elif partners:
            groups.append((place, place, partners))
    return groups
