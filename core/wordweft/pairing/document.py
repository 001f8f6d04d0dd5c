"""One side of the work: a text as a list of sentences."""

from collections.abc import Iterable
from dataclasses import dataclass

from wordweft.text.sentences import split


@dataclass(frozen=True, slots=True)
class Document:
    sentences: tuple[str, ...]
    paragraphs: tuple[int, ...] = ()
    """The number of each sentence's paragraph, from 0. Empty where paragraphs are not known."""
    language: str = ""

    @classmethod
    def of(cls, paragraphs: Iterable[str], language: str = "") -> "Document":
        """Running text, split into sentences."""
        parts = list(filter(None, (split(paragraph, language) for paragraph in paragraphs)))
        sentences = tuple(sentence for part in parts for sentence in part)
        return cls(sentences, tuple(n for n, part in enumerate(parts) for _ in part), language)

    def __len__(self) -> int:
        return len(self.sentences)

    def text(self, places: range) -> str:
        return " ".join(filter(None, (self.sentences[place].strip() for place in places)))
