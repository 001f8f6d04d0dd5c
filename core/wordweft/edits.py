"""Edits: small reversible values, of which one gesture makes a group."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Literal, Self

from wordweft.codes import Code, CodedWords, Definition
from wordweft.corpus import Remark, Tags
from wordweft.links import Alignment, Cut, Link, Side, Token


class Status(Enum):
    UNTOUCHED = "untouched"
    IN_PROGRESS = "in progress"
    DONE = "done"


@dataclass(frozen=True, slots=True)
class Decisions:
    """What is the person's own in an unfinished pair. Its other links are still suggestions."""

    links: frozenset[Link] = frozenset()
    """Those that they made or removed."""
    words: frozenset[Token] = frozenset()
    """Those whose links they have all accepted or chosen."""
    offered: frozenset[Token] = frozenset()
    """New morphemes, whose share of their word's links the person has yet to accept."""

    def recut(self, old: frozenset[Cut], new: frozenset[Cut]) -> "Decisions":
        words, offered = (
            Alignment(unaligned=tokens, cuts=old).recut(new).unaligned
            for tokens in (self.words, self.offered)
        )
        return Decisions(Alignment(self.links, cuts=old).recut(new).sure, words, offered)


@dataclass(frozen=True, slots=True)
class Work:
    """What a person has made of one pair. An untouched pair has none."""

    alignment: Alignment
    done: bool = False
    origin: int | None = None
    """The run whose suggestions it started from."""
    basis: "Basis | None" = None
    """Only for a verdict: the work of an annotation in which two others are adjudicated."""
    decisions: Decisions | None = field(default=None, kw_only=True)
    """Without them, as in a pair that is done, every link counts as the person's."""

    @property
    def waiting(self) -> Alignment:
        """A verdict's disputed links that no person has decided. Marking it done decides them."""
        if self.basis and (self.basis.by_rule or not self.done):
            return self.basis.waiting
        return Alignment()

    def started_from(self, run: int) -> bool:
        sources = (self.basis.first, self.basis.second) if self.basis else ()
        return any(work.origin == run for work in (self, *sources))


@dataclass(frozen=True, slots=True)
class Basis:
    """The two annotators' work on a pair, as it was when the verdict last followed it."""

    first: Work
    second: Work
    waiting: Alignment
    """The disputed links that no person has decided."""
    by_rule: bool = False
    """Whether they were left possible by rule, which is no decision about any one of them."""

    @property
    def claims(self) -> tuple[Alignment, Alignment]:
        return self.first.alignment, self.second.alignment


def status(work: Work | None) -> Status:
    if work is None:
        return Status.UNTOUCHED
    return Status.DONE if work.done else Status.IN_PROGRESS


@dataclass(frozen=True, slots=True)
class SetWork:
    layer: int
    pair: int
    before: Work | None
    after: Work | None


@dataclass(frozen=True, slots=True)
class SetLayer:
    layer: int
    field: Literal["name", "deleted", "gold", "base", "threshold", "edition"]
    before: str | float | None
    after: str | float | None


@dataclass(frozen=True, slots=True)
class SetTags:
    """Changes a sentence's glosses, or a person's own tags, which stand before anyone else's."""

    pair: int
    side: Side
    before: Tags | None
    after: Tags | None


@dataclass(frozen=True, slots=True)
class SetRemark:
    pair: int
    before: Remark
    after: Remark


@dataclass(frozen=True, slots=True)
class SetPairs:
    """Puts some pairs, by id, in the place of others, which stay in the file with their links."""

    position: int
    before: tuple[int, ...]
    after: tuple[int, ...]


def id_ranges(ids: Sequence[int]) -> Iterator[range]:
    """Pairs that were made together have consecutive ids, so a long list is a few ranges."""
    start = 0
    for end in range(1, len(ids) + 1):
        if end == len(ids) or ids[end] != ids[end - 1] + 1:
            yield range(ids[start], ids[end - 1] + 1)
            start = end


@dataclass(frozen=True, slots=True)
class SetDefinition:
    before: Definition | None
    after: Definition | None


@dataclass(frozen=True, slots=True)
class SetCodes:
    """Changes one column. `before` and `after` have an item for each of `words`."""

    column: int
    words: tuple[CodedWords, ...]
    before: tuple[Code | None, ...]
    after: tuple[Code | None, ...]


Edit = SetWork | SetLayer | SetTags | SetRemark | SetPairs | SetDefinition | SetCodes


@dataclass(frozen=True, slots=True)
class Gesture:
    """One step of undo."""

    label: str
    edits: tuple[Edit, ...]

    def reversed(self) -> Self:
        edits = (replace(e, before=e.after, after=e.before) for e in self.edits[::-1])  # type: ignore[arg-type]
        return replace(self, edits=tuple(edits))

    @property
    def work(self) -> tuple[SetWork, ...]:
        return tuple(edit for edit in self.edits if isinstance(edit, SetWork))

    @property
    def swaps(self) -> tuple[SetPairs, ...]:
        return tuple(edit for edit in self.edits if isinstance(edit, SetPairs))
