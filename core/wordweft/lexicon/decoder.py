"""NLTK's stack decoder, set up to say which options it chose."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from math import inf, log
from typing import Any

from nltk.translate import PhraseTable, StackDecoder

from wordweft.lexicon.bigrams import Bigrams

_STACK = 8
_LOG_JUMP = log(0.2)
"""For each source word jumped over."""


@dataclass(frozen=True, slots=True)
class PhraseOption:
    """One way to translate some of a sentence's tokens."""

    span: range
    target: tuple[int, ...]
    channel: float
    """log P(source | target)."""
    row: int | None = None
    """The entry behind it."""


def decode(
    options: Sequence[PhraseOption], model: Bigrams, before: int, *, reorder: bool
) -> list[PhraseOption]:
    """The likeliest options that cover each token once, in their order in the translation.

    NLTK is given places for source words and options for target words, so the repeats of a word
    stay apart and the result holds the entries.
    """
    table = PhraseTable()
    for option in options:
        inside = sum(model.after(*two) for two in pairwise(option.target))
        first = sum(map(model.alone, option.target[:1]))
        table.add(tuple(option.span), (option,), option.channel + first + inside)
    places = sorted({place for option in options for place in option.span})
    decoder = _Decoder(table, _Joins(model, before), _LOG_JUMP if reorder else -inf)
    chosen: list[PhraseOption] = decoder.translate(places)
    return chosen


class _Joins:
    """The language model's say on where two options meet. The table has the rest of it."""

    def __init__(self, model: Bigrams, before: int) -> None:
        self._before = before
        self._join = cache(lambda before, word: model.after(before, word) - model.alone(word))

    def probability(self, phrase: object) -> float:
        return 0

    def probability_change(self, hypothesis: Any, phrase: tuple[PhraseOption]) -> float:
        if not (target := phrase[0].target):
            return 0
        while hypothesis.trg_phrase and not hypothesis.trg_phrase[0].target:
            hypothesis = hypothesis.previous
        before = hypothesis.trg_phrase[0].target[-1] if hypothesis.trg_phrase else self._before
        return self._join(before, target[0])


class _Decoder(StackDecoder):  # type: ignore[misc]
    def __init__(self, table: PhraseTable, joins: _Joins, log_jump: float) -> None:
        super().__init__(table, joins)
        self.stack_size, self._log_jump = _STACK, log_jump

    def distortion_score(self, hypothesis: Any, span: tuple[int, int]) -> float:
        """NLTK lets the first phrase start anywhere for free, which crowds a small stack."""
        jump = abs(span[0] - (hypothesis.src_phrase_span or (0, 0))[1])
        return jump * self._log_jump if jump else 0

    def future_score(self, hypothesis: Any, table: Any, length: int) -> float:
        """With the jump back to the first gap, or hard words would be put off to the end."""
        gaps = hypothesis.untranslated_spans(length)
        back = self.distortion_score(hypothesis, gaps[0]) if gaps else 0
        return back + float(sum(table[start][end] for start, end in gaps))
