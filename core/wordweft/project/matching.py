"""Finding the pairs of a colleague's copy in this one, though either side may have mended them."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from wordweft.corpus import Pair
from wordweft.links import Side
from wordweft.project.pairs import Entry
from wordweft.project.project import Project
from wordweft.tracing import Passage, Trace, compared, kept


@dataclass(frozen=True, slots=True)
class Match:
    """One of our pairs that holds some of the text of one of theirs."""

    entry: Entry
    passage: Passage | None
    """From theirs to ours, unless they are paired too differently for links to follow."""
    their_change: str
    """What they did to the pair, if anything."""


class Matcher:
    def __init__(self, ours: Project, theirs: Project) -> None:
        self._ours, self._placed = ours, set(ours.pairs.ids())
        self._known = self._placed | set().union(*ours.pairs.parents().values())
        self._parents = ours.pairs.parents() | theirs.pairs.parents()
        self._by_root: dict[int, list[int]] = defaultdict(list)
        self._by_text: dict[tuple[str, str], list[int]] = defaultdict(list)
        shared = set(theirs.pairs.ids())
        self._their_heirs = Counter(r for pair in shared - self._placed for r in self._roots(pair))
        for pair in (pair for pair in ours.pairs.ids() if pair not in shared):
            for root in self._roots(pair):
                self._by_root[root].append(pair)
            self._by_text[_text(ours.pairs.with_id(pair).pair)].append(pair)

    def matches(self, theirs: Entry) -> list[Match]:
        """Empty for a pair that they added. Two imports of one text are matched by the text."""
        if theirs.id in self._placed:
            ours = self._ours.pairs.with_id(theirs.id)
            source, target = (kept(0, len(ours.pair.side(side).text), 0) for side in Side)
            return [Match(ours, Passage(theirs.pair, ours.pair, (source, target)), "")]
        roots = self._roots(theirs.id)
        kin = list(dict.fromkeys(pair for root in roots for pair in self._by_root.get(root, ())))
        whole = all(self._their_heirs[root] == 1 for root in roots)  # and not half of a split
        alike = whole and len(kin) == 1 and self._roots(kin[0]) == roots
        if not kin and (same := self._by_text.get(_text(theirs.pair))):
            kin, alike = [same.pop(0)], True
        entries = map(self._ours.pairs.with_id, kin)
        return [self._match(theirs, ours, alike=alike) for ours in entries]

    def _match(self, theirs: Entry, ours: Entry, *, alike: bool) -> Match:
        old, new = theirs.pair, ours.pair
        follow = compared if alike else _within
        source, target = (follow(old.side(side).text, new.side(side).text) for side in Side)
        passage = Passage(old, new, (source, target)) if source and target else None
        change = ""
        if theirs.id not in self._known and old.words != new.words:
            sides = [s for s in Side if old.words[s] != new.words[s]]
            text = " | ".join(" ".join(old.side(side).tokens) for side in sides)
            change = f"{'has other words' if alike else 'paired it otherwise'}: {text}"
        return Match(ours, passage, change)

    def _roots(self, pair: int) -> set[int]:
        roots, waiting = set(), {pair}
        while waiting:
            roots |= waiting - self._parents.keys()
            waiting = {parent for each in waiting for parent in self._parents.get(each, ())}
        return roots


def _text(pair: Pair) -> tuple[str, str]:
    source, target = (words.replace(" ", "") for words in pair.words)
    return source, target


def _within(old: str, new: str) -> Trace:
    """If either text is a part of the other."""
    if new and (at := old.find(new)) >= 0:
        return kept(at, at + len(new), 0)
    return kept(0, len(old), at) if old and (at := new.find(old)) >= 0 else ()
