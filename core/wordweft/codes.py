"""What people say about occurrences: their columns, categories and codes, and saved queries."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from wordweft.corpus import normalized
from wordweft.links import Side


class CodedWords(NamedTuple):
    """The words that a code belongs to, whichever query found them."""

    pair: int
    side: Side
    first: int
    last: int


class Pedigree(NamedTuple):
    """How a value came to be. By this a merge tells a later value from a rival one."""

    marks: frozenset[int] = frozenset()
    """A random number for each change that led to it."""
    own: bool = False
    """Whether the last change was made in this copy, and did not come from a colleague."""

    def changed(self, mark: int) -> "Pedigree":
        return Pedigree(self.marks | {mark}, own=True)

    def gives_way_to(self, other: "Pedigree") -> bool:
        return not self.own and self.marks < other.marks

    def joined(self, other: "Pedigree") -> "Pedigree":
        return Pedigree(self.marks | other.marks, self.own)


class Code(NamedTuple):
    category: int | None
    """None once it is removed, so that a merge doesn't bring it back."""
    pedigree: Pedigree


class DefinitionKind(Enum):
    COLUMN = "column"
    CATEGORY = "category"
    QUERY = "query"


@dataclass(frozen=True, slots=True)
class Definition:
    """A column, a category or a saved query."""

    id: int
    kind: DefinitionKind
    name: str
    position: int
    column: int | None = None
    """That of a category."""
    query: str = ""
    deleted: bool = False
    """Its codes stay in the file, so that deleting can be undone."""
    pedigree: Pedigree = Pedigree()  # noqa: RUF009 (it is a tuple)

    def is_called(self, name: str) -> bool:
        return folded_name(self.name) == folded_name(name)


def folded_name(name: str) -> str:
    """What two names share if people would take them for one."""
    return normalized(" ".join(name.casefold().replace("\u200c", "").replace("\u200d", "").split()))
