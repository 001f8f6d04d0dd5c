"""Edits: small reversible values, of which one gesture makes a group."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import Literal, Self

from wordweft.corpus import Tags
from wordweft.links import Alignment, Side


class Status(Enum):
    UNTOUCHED = "untouched"
    IN_PROGRESS = "in progress"
    DONE = "done"


@dataclass(frozen=True, slots=True)
class Work:
    """What a person has made of one pair. An untouched pair has none."""

    alignment: Alignment
    done: bool = False
    origin: int | None = None
    """The run whose suggestions it started from."""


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
    field: Literal["name", "deleted", "gold", "base"]
    before: str | int | None
    after: str | int | None


@dataclass(frozen=True, slots=True)
class SetTags:
    """Changes a person's own tags for a sentence, which stand before anyone else's."""

    pair: int
    side: Side
    before: Tags | None
    after: Tags | None


Edit = SetWork | SetLayer | SetTags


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
    def first_pair(self) -> int | None:
        return next((e.pair for e in self.edits if not isinstance(e, SetLayer)), None)

    @property
    def changes_layers(self) -> bool:
        return any(isinstance(edit, SetLayer) for edit in self.edits)
