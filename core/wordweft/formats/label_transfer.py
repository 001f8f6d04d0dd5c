"""Finding a corpus's sentences in a file of labelled words, which may be tokenised otherwise.

Sentences are compared by their letters alone. The file may lack some, have more, hold them in
another order, or end them at other places.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise

from wordweft.corpus import Sentence
from wordweft.formats.bio import LabelledText
from wordweft.formats.link_transfer import heirs_by_letters, letters_in
from wordweft.formats.rows import unbroken
from wordweft.text.labelled_spans import OUTSIDE, carried_labels, over, spans_in

_AHEAD = 20_000
"""So many letters further on, a sentence is sought that is not one of the file's own."""
_DISTINCT = 20
"""Fewer letters than these may be a part of another sentence by chance."""


class LabelFinder:
    """It keeps its place in the file, so that equal sentences get their labels in turn."""

    def __init__(self, text: LabelledText) -> None:
        self._words = [word for each in text.sentences for word in each.words]
        self._labels = [label for each in text.sentences for label in each.tags]
        letters = [letters_in([word]) for word in self._words]
        self._text = "".join(letters)
        self._offsets = list(accumulate(map(len, letters), initial=0))
        firsts = list(accumulate((len(each.words) for each in text.sentences), initial=0))
        self._sentences = defaultdict[str, list[range]](list)
        """The places of each sentence's words, by its letters."""
        for first, end in pairwise(firsts):
            own = self._text[self._offsets[first] : self._offsets[end]]
            self._sentences[own].append(range(first, end))
        self._reached = 0
        self._used = bytearray(len(self._words))

    @property
    def unused_spans(self) -> int:
        """Those that lie in no sentence that was found so far."""
        return sum(not self._used[span.start] for span in spans_in(self._labels))

    def labels(self, tokens: Sequence[str]) -> tuple[str, ...] | None:
        """A label for each token of the next sentence, if the file has it."""
        if not (places := self._find(letters_in(tokens))):
            return None
        start, end = places.start, places.stop
        self._reached, self._used[start:end] = self._offsets[end], b"\1" * len(places)
        words, labels = self._words[start:end], self._labels[start:end]
        if not any(labels):
            return None
        if words == list(tokens):
            heirs = [[place] for place in range(len(words))]
        else:
            old, new = (Sentence.tokenized(" ".join(unbroken(each))) for each in (words, tokens))
            heirs = heirs_by_letters(old, new)
        return over(carried_labels(labels, heirs, len(tokens)), [OUTSIDE] * len(tokens))

    def _find(self, letters: str) -> range | None:
        if not letters:
            return None
        if whole := self._sentences.get(letters):
            later = bisect_left(whole, self._reached, key=lambda own: self._offsets[own.start])
            return whole[min(later, len(whole) - 1)]
        ahead = _AHEAD if len(letters) >= _DISTINCT else 0
        start = self._text.find(letters, self._reached, self._reached + ahead + len(letters))
        first = bisect_left(self._offsets, start)
        end = bisect_right(self._offsets, start + len(letters)) - 1
        whole_words = self._offsets[first] == start and self._offsets[end] == start + len(letters)
        return range(first, end) if whole_words else None
