"""What the outside of sentences shows: their lengths, their last marks and their paragraphs."""

from dataclasses import dataclass

import numpy as np
import regex

from wordweft.pairing.document import Document
from wordweft.pairing.lattice import Floats, Ints

ENDINGS = STOP, QUESTION, EXCLAMATION, COLON, PAUSE, OPEN = range(6)
_MARKS = {
    **dict.fromkeys("?？؟፧", QUESTION),
    **dict.fromkeys("!！", EXCLAMATION),
    **dict.fromkeys(":：", COLON),
    **dict.fromkeys(";；؛,，،、", PAUSE),
}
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
    breaks: Floats
    """1 if a paragraph ends here."""

    @classmethod
    def of(cls, document: Document) -> "Profile":
        texts = document.sentences
        lengths = np.cumsum([0, *(len("".join(text.split())) for text in texts)], dtype=float)
        lower = [next(filter(str.isalnum, text), "").islower() for text in texts]
        breaks = np.zeros(len(texts) + 1)
        breaks[1 : len(document.paragraphs) or 1] = np.diff(document.paragraphs) != 0
        endings = np.array([STOP, *map(_ending, texts)])
        return cls(lengths, endings, np.array([*lower, 0], float), breaks)

    def __len__(self) -> int:
        return len(self.lengths) - 1

    def part(self, start: int, stop: int) -> "Profile":
        points = slice(start, stop + 1)
        return Profile(
            self.lengths[points], self.endings[points], self.lower[points], self.breaks[points]
        )

    def scaled(self, factor: float) -> "Profile":
        return Profile(self.lengths * factor, self.endings, self.lower, self.breaks)


def _ending(text: str) -> int:
    last = found[0] if (found := _LAST.search(text)) else ""
    return _MARKS.get(last, STOP if _STOP.match(last) else OPEN)


def misfit(source: Floats, target: Floats) -> Floats:
    """How badly two lengths on one scale fit: Gale and Church's measure, with heavier tails."""
    return np.log1p((source - target) ** 2 / (8 * (source + target) + 40))
