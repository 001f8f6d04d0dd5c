"""Sentences that translate each other, and the pairs that they become."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wordweft.corpus import Corpus
from wordweft.formats import sentences
from wordweft.formats.choices import NO_CHOICES, WordRules
from wordweft.formats.rows import RawPair
from wordweft.formats.text import InputFile
from wordweft.pairing.document import Document

DOUBTFUL = 0.2
"""A person should look at a group with more doubt than this."""


@dataclass(frozen=True, slots=True)
class Group:
    """An empty side, such as `range(7, 7)`, still says where in its text the group stands."""

    source: range
    target: range
    doubt: float = field(default=0.0, compare=False)
    """The chance, from 0 to 1, that the group is not exactly right."""

    @property
    def start(self) -> tuple[int, int]:
        return self.source.start, self.target.start

    @property
    def end(self) -> tuple[int, int]:
        return self.source.stop, self.target.stop

    @property
    def translated(self) -> bool:
        return bool(self.source and self.target)

    @property
    def doubtful(self) -> bool:
        return self.doubt > DOUBTFUL

    def __str__(self) -> str:
        return f"{list(self.source)}:{list(self.target)}"


def as_corpus(
    source: Document,
    target: Document,
    groups: Sequence[Group],
    words: tuple[WordRules, WordRules] = NO_CHOICES.words,
) -> Corpus:
    """A pair for each group that has any text. An untranslated sentence has an empty partner."""
    rows: list[RawPair] = []
    for group in groups:
        if any(texts := (source.text(group.source), target.text(group.target))):
            rows.append(RawPair(len(rows) + 1, *texts, paragraph=_paragraph(source, group)))
    pairs, _ = sentences.pairs([InputFile(Path("The paired text"), b"")], rows, words)
    return Corpus(pairs, (None,) * len(pairs), (source.language, target.language))


def _paragraph(source: Document, group: Group) -> str | None:
    """A sentence that only the target has joins the paragraph before it."""
    place = group.source.start if group.source else max(group.source.start - 1, 0)
    return str(source.paragraphs[place] + 1) if source.paragraphs else None
