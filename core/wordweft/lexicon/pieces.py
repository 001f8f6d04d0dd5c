"""What a draft is made of. The window can hold these without importing NLTK."""

from dataclasses import dataclass
from typing import NamedTuple

from wordweft.lexicon.table import LexiconEntry

TITLES = ("Word by word", "Phrase-based")


@dataclass(frozen=True, slots=True)
class Piece:
    span: range
    """Its tokens in the source sentence."""
    source: str
    target: str
    entry: LexiconEntry | None = None
    table: str = ""
    row: int = 0
    """The entry's place in its table."""

    @property
    def remark(self) -> str:
        """Why it has no entry."""
        if self.entry:
            return ""
        return "no entry: copied" if self.target else "seldom linked: left out"


@dataclass(frozen=True, slots=True)
class DraftTranslation:
    pieces: tuple[Piece, ...]
    """In the order of the translation."""

    @property
    def text(self) -> str:
        return " ".join(piece.target for piece in self.pieces if piece.target)


class Drafts(NamedTuple):
    words: DraftTranslation
    phrases: DraftTranslation
