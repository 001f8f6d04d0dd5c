"""Drawing a random sample of occurrences, which is the same for the same seed on any system.

Each occurrence gets a lot: a hash of the seed, its sentence as first imported, and its place in
that sentence. The lowest lots are drawn. So a larger sample holds a smaller one, and neither a
mend nor a change to the other occurrences deals the lots anew.
"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from heapq import nsmallest
from itertools import islice

from wordweft.analysis.occurrences import Occurrence
from wordweft.errors import WordweftError
from wordweft.links import Side
from wordweft.progress import Report, ignore, reporting
from wordweft.project.project import Project
from wordweft.text.traces import heirs

LARGEST_SEED = 2**31 - 1
_AT_ONCE = 1000


@dataclass(frozen=True, slots=True)
class RandomSample:
    size: int
    seed: int = 1

    def __post_init__(self) -> None:
        if self.size < 1:
            raise WordweftError("A sample needs at least one occurrence.")
        if not 0 <= self.seed <= LARGEST_SEED:
            raise WordweftError(f"A seed is a whole number from 0 to {LARGEST_SEED:,}.")

    def draw(
        self, project: Project, found: Sequence[Occurrence], report: Report = ignore
    ) -> list[int]:
        """The places in `found` of those that are drawn, in order."""
        if self.size >= len(found):
            return list(range(len(found)))
        lots = self._lots(project, reporting(found, report, len(found), _AT_ONCE))
        return sorted(n for _, n in nsmallest(self.size, zip(lots, range(len(found)), strict=True)))

    def _lots(self, project: Project, found: Iterator[Occurrence]) -> Iterator[bytes]:
        repeats = Counter[bytes]()
        while some := list(islice(found, _AT_ONCE)):
            sql = "SELECT id, parents, source, target FROM pairs WHERE id"
            rows = {pair: row for pair, *row in project.database.among(sql, {x.pair for x in some})}
            for each in some:
                (parents, *texts), word = rows[each.pair], each.words[0]
                text = texts[each.side]
                if parents:
                    text, word = _origin(project, each.pair, each.side, word)
                lot = _hash(f"{self.seed} {each.side.value} {word} {text}".encode())
                repeats[lot] += 1  # a repeated sentence has a lot of its own
                yield _hash(b"%d %b" % (repeats[lot], lot))


def _hash(data: bytes) -> bytes:
    return blake2b(data, digest_size=8).digest()


def _origin(project: Project, pair: int, side: Side, word: int) -> tuple[str, int]:
    """The sentence that the word was in before any mend, and its place there."""
    pairs, new = project.pairs, project.pairs.with_id(pair).pair.side(side)
    while parents := project.database.value("SELECT parents FROM pairs WHERE id = ?", pair):
        for parent, traces in zip(json.loads(parents), pairs.traces(pair), strict=True):
            if not traces[side]:
                continue
            old = pairs.with_id(parent).pair.side(side)
            if places := [n for n, x in enumerate(heirs(old, new, traces[side])) if word in x]:
                pair, new, word = parent, old, places[0]
                break
        else:
            break  # it was typed in
    return new.text, word
