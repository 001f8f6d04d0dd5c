"""Parallel text: sentences as typed, with tokens as spans of them."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from wordweft.links import Alignment, Side

Span = tuple[int, int]


def normalized(text: str) -> str:
    """One spelling for text that looks the same. For models and search, never for output."""
    return unicodedata.normalize("NFC", text)


@lru_cache(maxsize=1 << 16)
def _shared(span: Span) -> Span:
    return span


@dataclass(frozen=True, slots=True)
class Tags:
    """A part of speech for each token of a sentence; "" where a token has none."""

    values: tuple[str, ...]
    tagset: str
    """Such as UPOS or BIS, or "" if it is not known."""
    origin: str
    """Who gave them: "file", "person" or a tagger's id."""


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    spans: tuple[Span, ...]
    tags: Tags | None = None

    def __post_init__(self) -> None:
        # Spans recur from sentence to sentence, and would otherwise be most of a corpus's memory.
        object.__setattr__(self, "spans", tuple(map(_shared, self.spans)))

    @classmethod
    def tokenized(cls, text: str) -> "Sentence":
        """A sentence that is already tokenised: only the ASCII space separates its tokens."""
        return cls(text, tuple(match.span() for match in re.finditer("[^ ]+", text)))

    @property
    def tokens(self) -> tuple[str, ...]:
        return tuple([self.text[start:end] for start, end in self.spans])

    def __len__(self) -> int:
        return len(self.spans)


@dataclass(frozen=True, slots=True)
class Pair:
    source: Sentence
    target: Sentence
    label: str | None = None
    """The user's own id for the pair."""

    @classmethod
    def tokenized(cls, source: str, target: str) -> "Pair":
        return cls(Sentence.tokenized(source), Sentence.tokenized(target))

    def side(self, side: Side) -> Sentence:
        return self.target if side else self.source

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.source), len(self.target)

    @property
    def words(self) -> tuple[str, str]:
        """What two pairs share when they are the same pair, however spaced or encoded."""
        return normalized(" ".join(self.source.tokens)), normalized(" ".join(self.target.tokens))


@dataclass(frozen=True, slots=True)
class Corpus:
    pairs: tuple[Pair, ...]
    alignments: tuple[Alignment | None, ...]
    """One for each pair. None means that the pair has no links given, not that it has none."""
    languages: tuple[str, str] = ("", "")
    notes: tuple[str, ...] = ()
    """What the reader concluded or left out, for the user to see."""

    @property
    def linked_pairs(self) -> int:
        return sum(alignment is not None for alignment in self.alignments)
