"""A bigram language model, by interpolated Kneser-Ney smoothing (Chen and Goodman, 1998).

`nltk.lm` has the same model, but walks its whole vocabulary for each probability.
"""

from math import log

import numpy as np

from wordweft.lexicon.bitext import Text

START = -1
"""What comes before a sentence's first word."""
_DISCOUNT = 0.75


class Bigrams:
    def __init__(self, text: Text) -> None:
        self._size = size = len(text.keys) + 2  # with the unknown word, and then START
        before = np.roll(text.tokens, 1).astype(np.int64)
        before[text.bounds[text.bounds < len(before)]] = size + START
        self._keys, self._counts = np.unique(before * size + text.tokens, return_counts=True)
        self._seen = np.bincount(before, minlength=size)
        self._followers = np.bincount(self._keys // size, minlength=size)
        contexts = np.bincount(self._keys % size, minlength=size - 1) + 0.5
        self._alone = contexts / contexts.sum()

    def alone(self, word: int) -> float:
        """The log probability of a word after one that the model has never seen."""
        return log(self._alone[word])

    def after(self, before: int, word: int) -> float:
        """The log probability of a word after another."""
        if not (seen := self._seen[before]):
            return self.alone(word)
        key = before % self._size * self._size + word
        place = min(int(self._keys.searchsorted(key)), len(self._keys) - 1)
        own = self._counts[place] - _DISCOUNT if self._keys[place] == key else 0
        return log((own + _DISCOUNT * self._followers[before] * self._alone[word]) / seen)
