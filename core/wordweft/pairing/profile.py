"""What the outside of sentences shows: their lengths, their last marks and their paragraphs."""

from dataclasses import dataclass, fields, replace

import numpy as np
import regex

from wordweft.pairing.document import Document
from wordweft.pairing.lattice import Floats, Ints

STOP, QUESTION, EXCLAMATION, COLON, PAUSE, OPEN = range(6)
_ENDINGS = {
    **dict.fromkeys("?？؟፧", QUESTION),
    **dict.fromkeys("!！", EXCLAMATION),
    **dict.fromkeys(":：", COLON),
    **dict.fromkeys(";；؛,，،、", PAUSE),
}
MARKS = {
    "questions": regex.compile("[?？؟፧]"),
    "exclamations": regex.compile("[!！]"),
    "quotes": regex.compile('["“”„«»「」]'),
    "stops": regex.compile(r"[\p{Sentence_Terminal}৷|:;](?!\w)"),
    "pauses": regex.compile(r"[\p{Terminal_Punctuation}৷|](?!\w)"),
}
_WORD = regex.compile(r"\p{Lo}|\p{L}\p{M}*\p{L}")
_LAST = regex.compile(r"(?r)[^\s\p{Pe}\p{Pi}\p{Pf}\p{Cf}\"']")
_STOP = regex.compile(r"[\p{Sentence_Terminal}৷|།។៕…]")


@dataclass(frozen=True, slots=True)
class Profile:
    """Each array has an entry for each point between sentences, with both ends of the text."""

    lengths: Floats
    """Characters so far, without spaces."""
    endings: Ints
    """How the sentence before the point ends."""
    lower: Floats
    """1 if the sentence after the point starts with a small letter."""
    wordless: Floats
    """1 if the sentence before the point has no word, like a page number or a row of stars."""
    breaks: Floats
    """Up to 1 if a paragraph ends here. It is less in a text where most sentences end one."""
    marks: Floats
    """How many there have been so far of each kind in `MARKS`."""

    @classmethod
    def of(cls, document: Document) -> "Profile":
        texts = document.sentences
        lengths = np.cumsum([0, *(len("".join(text.split())) for text in texts)], dtype=float)
        lower = [next(filter(str.isalnum, text), "").islower() for text in texts]
        breaks = np.zeros(len(texts) + 1)
        breaks[1 : len(document.paragraphs) or 1] = np.diff(document.paragraphs) != 0
        breaks *= 1 - (breaks.sum() / max(len(texts) - 1, 1)) ** 4
        wordless = np.array([0, *(not _WORD.search(text) for text in texts)], float)
        endings = np.array([STOP, *map(_ending, texts)])
        marks = [[len(kind.findall(text)) for kind in MARKS.values()] for text in texts]
        counts = np.cumsum([[0] * len(MARKS), *marks], axis=0, dtype=np.float32)
        return cls(lengths, endings, np.array([*lower, 0], float), wordless, breaks, counts)

    def __len__(self) -> int:
        return len(self.lengths) - 1

    def part(self, start: int, stop: int) -> "Profile":
        return Profile(*(getattr(self, each.name)[start : stop + 1] for each in fields(self)))

    def scaled(self, factor: float) -> "Profile":
        return replace(self, lengths=self.lengths * factor)


def _ending(text: str) -> int:
    last = found[0] if (found := _LAST.search(text)) else ""
    return _ENDINGS.get(last, STOP if _STOP.match(last) else OPEN)


def misfit(source: Floats, target: Floats) -> Floats:
    """How badly two lengths on one scale fit: Gale and Church's measure, with heavier tails."""
    return np.log1p((source - target) ** 2 / (8 * (source + target) + 40))
