"""A pairing while a person corrects it.

Each correction fixes a group, which then stays as it is. The rest is paired again around it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from wordweft.errors import RefusedError
from wordweft.links import Side
from wordweft.pairing import search
from wordweft.pairing.document import Document
from wordweft.pairing.evidence import PairingEvidence
from wordweft.pairing.groups import Group


class SentenceAt(NamedTuple):
    side: Side
    place: int


@dataclass(frozen=True, slots=True)
class _Version:
    groups: list[Group]
    fixed: frozenset[Group]
    at: SentenceAt | None = None
    """Where the correction that led to it was made."""


def places(group: Group, side: Side) -> range:
    return group.target if side else group.source


class Review:
    """Its rows are the groups. `before` is an earlier pairing, whose changes are to be seen."""

    def __init__(
        self,
        documents: tuple[Document, Document],
        evidence: PairingEvidence,
        fixed: Iterable[Group] = (),
        before: Iterable[Group] = (),
    ) -> None:
        self.documents, self._evidence, fixed = documents, evidence, frozenset(fixed)
        self._before = frozenset(map(_sentences, before))
        self._versions = [_Version(search.groups(evidence, fixed), fixed)]
        self._now = 0

    @property
    def groups(self) -> list[Group]:
        return self._versions[self._now].groups

    @property
    def fixed(self) -> frozenset[Group]:
        return self._versions[self._now].fixed

    @property
    def notes(self) -> tuple[str, ...]:
        return self._evidence.notes

    def row_of(self, at: SentenceAt) -> int:
        return bisect_right(self.groups, at.place, key=lambda group: places(group, at.side).stop)

    def sentences(self, row: int, side: Side) -> list[SentenceAt]:
        return [SentenceAt(side, place) for place in places(self.groups[row], side)]

    def first_in(self, row: int, side: Side) -> SentenceAt:
        """On this side, unless it is empty."""
        return (self.sentences(row, side) or self.sentences(row, Side(1 - side)))[0]

    def is_changed(self, row: int) -> bool:
        return bool(self._before) and _sentences(self.groups[row]) not in self._before

    @property
    def changes(self) -> int:
        return sum(_sentences(group) not in self._before for group in self.groups)

    def next_to_check(self, row: int, step: int = 1) -> int | None:
        """The next row that is doubtful or begins a run of changes. It goes round at the end."""
        count = len(self.groups)
        for n in ((row + step * away) % count for away in range(1, count + 1)):
            begins = self.is_changed(n) and not (n and self.is_changed(n - 1))
            if self.groups[n].doubtful or (begins and self.groups[n] not in self.fixed):
                return n
        return None

    def confirm(self, at: SentenceAt) -> None:
        if (group := self.groups[self.row_of(at)]) not in self.fixed:
            self._keep(self._with(at, group))

    def join(self, at: SentenceAt, step: int) -> None:
        """Joins the row with the one above (-1) or below (1)."""
        upper, lower = self._neighbours(at, step)
        self._keep(self._with(at, _group(upper.start, lower.end)))

    def split(self, at: SentenceAt) -> None:
        """Before the sentence or, if it is the first, after it. Lengths place the other cut."""
        group, other = self.groups[self.row_of(at)], Side(1 - at.side)
        ours, theirs = places(group, at.side), places(group, other)
        if len(ours) + len(theirs) < 2:
            raise RefusedError("This row has only one sentence.")
        if len(ours) == 1 < len(theirs):
            return self.split(SentenceAt(other, theirs.start))
        if len(ours) == 1:  # they don't translate each other
            middle = group.source.stop, group.target.start
            return self._keep(self._with(at, *_parts(group.start, middle, group.end)))
        cut = max(at.place, ours.start + 1)
        share = self._share(at.side, ours, cut)
        cuts = range(theirs.start, theirs.stop + 1)
        cuts = cuts[1:-1] or cuts
        facing = min(cuts, key=lambda n: abs(self._share(other, theirs, n) - share))
        middle = (facing, cut) if at.side else (cut, facing)
        return self._keep(self._with(at, _group(group.start, middle)))

    def shift(self, at: SentenceAt, step: int) -> None:
        """Moves the sentence to the row above (-1) or below (1), with any that are in its way."""
        upper, lower = self._neighbours(at, step)
        cut = at.place + 1 if step < 0 else at.place
        middle = (upper.end[0], cut) if at.side else (cut, upper.end[1])
        parts = _parts(upper.start, middle, lower.end)
        version = self._with(at, *(parts if lower in self.fixed else parts[:1]))
        # What follows is paired again, but not so that the sentence misses the row it was sent to.
        following = bisect_left(version.groups, middle, key=attrgetter("start"))
        if step > 0 and not version.groups[following].translated:
            version = self._with(at, *parts)
        self._keep(version)

    def pair(self, first: SentenceAt, second: SentenceAt) -> None:
        """Makes a row of two sentences, one from each side, however far apart they are."""
        if first.side == second.side:
            raise RefusedError("Choose one sentence on each side.")
        (_, i), (_, j) = sorted((first, second))
        self._keep(self._with(second, _group((i, j), (i + 1, j + 1))))

    @property
    def can_undo(self) -> bool:
        return self._now > 0

    @property
    def can_redo(self) -> bool:
        return self._now + 1 < len(self._versions)

    def undo(self) -> SentenceAt | None:
        """Returns where the change can be seen."""
        at = self._versions[self._now].at
        self._now = max(self._now - 1, 0)
        return at

    def redo(self) -> SentenceAt | None:
        if not self.can_redo:
            return None
        self._now += 1
        return self._versions[self._now].at

    def _neighbours(self, at: SentenceAt, step: int) -> tuple[Group, Group]:
        row = self.row_of(at)
        if not 0 <= row + step < len(self.groups):
            raise RefusedError(f"There is no row {'above' if step < 0 else 'below'} this one.")
        return self.groups[min(row, row + step)], self.groups[max(row, row + step)]

    def _share(self, side: Side, among: range, cut: int) -> float:
        """Of the letters of these sentences, those before the cut."""
        text = self.documents[side].text
        return len(text(range(among.start, cut))) / max(len(text(among)), 1)

    def _with(self, at: SentenceAt, *new: Group) -> _Version:
        """`new` follow one another. Earlier corrections that cross them give way.

        Only the rows up to the nearest fixed ones are paired again, however many are fixed.
        """
        (top, left), (bottom, right) = new[0].start, new[-1].end
        above = [g for g in self.fixed if g.source.stop <= top and g.target.stop <= left]
        below = [g for g in self.fixed if g.source.start >= bottom and g.target.start >= right]
        rows, start, end = self.groups, attrgetter("start"), attrgetter("end")
        head = _group((0, 0), max(map(end, above), default=(0, 0)))
        tail = _group(min(map(start, below), default=rows[-1].end), rows[-1].end)
        ends = [group for group in (head, tail) if group.source or group.target]
        found = search.groups(self._evidence, [*new, *ends])
        before = rows[: bisect_right(rows, head.end, key=end)]
        after = rows[bisect_left(rows, tail.start, key=start) :]
        middle = found[1 if before else 0 : -1 if after else None]
        return _Version([*before, *middle, *after], frozenset((*above, *new, *below)), at)

    def _keep(self, version: _Version) -> None:
        self._now += 1
        self._versions[self._now :] = [version]


def _group(start: tuple[int, int], end: tuple[int, int]) -> Group:
    return Group(range(start[0], end[0]), range(start[1], end[1]))


def _parts(start: tuple[int, int], middle: tuple[int, int], end: tuple[int, int]) -> list[Group]:
    return [_group(a, b) for a, b in ((start, middle), (middle, end)) if a != b]


def _sentences(group: Group) -> tuple[range, range]:
    """Empty ranges are equal, so it doesn't matter where an untranslated sentence stands."""
    return group.source, group.target
