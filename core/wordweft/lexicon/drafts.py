"""Draft translations by the noisy channel: the target that maximises P(source | target) P(target).

They are a way to see what a lexicon holds and lacks (Das and Sahoo, 2024), not a translator.
"""

from collections.abc import Iterator, Sequence
from math import log

import numpy as np

from wordweft.corpus import Sentence, is_punctuation
from wordweft.errors import WordweftError
from wordweft.formats.unspaced import cut_if_lacking
from wordweft.lexicon.bigrams import START, Bigrams
from wordweft.lexicon.decoder import PhraseOption, decode
from wordweft.lexicon.lexicon import Lexicon
from wordweft.lexicon.pieces import Drafts, DraftTranslation, Piece
from wordweft.limits import MOST_TOKENS
from wordweft.links import Side
from wordweft.tokenize import tokenize

_OPTIONS = {"links": 4, "phrases": 2}
"""How many of the commonest translations in each table are tried."""
_STRETCH = 20
"""The decoder's time grows with the cube of the length, so it gets so many tokens at most."""
_MOSTLY_UNLINKED = 0.7


class Translator:
    def __init__(self, lexicon: Lexicon) -> None:
        if not lexicon.text.links.size:
            raise WordweftError("The lexicon is empty, because its pairs have no links.")
        self._lexicon = lexicon
        self._source, self._target = lexicon.text.sides
        self._model = Bigrams(self._target)
        tokens, size = self._source.tokens, len(self._source.keys) + 1
        self._seen = np.bincount(tokens, minlength=size)
        self._unlinked = np.bincount(np.delete(tokens, lexicon.text.links[0]), minlength=size)

    def __call__(self, sentence: str | Sentence) -> Drafts:
        if isinstance(sentence, str):
            sentence = cut_if_lacking(tokenize(sentence))
        tokens = sentence.tokens
        if len(tokens) > MOST_TOKENS:
            raise WordweftError(
                f"A sentence has {len(tokens):,} tokens, and a draft takes {MOST_TOKENS:,} at most."
            )
        return Drafts(self._draft(tokens, phrases=False), self._draft(tokens, phrases=True))

    def _draft(self, tokens: Sequence[str], *, phrases: bool) -> DraftTranslation:
        words = tuple(map(self._source.number, tokens))
        pieces, before = [], START
        for stretch in _stretches(tokens):
            origins = dict(self._options(words, stretch, phrases=phrases))
            for option in decode(list(origins), self._model, before, reorder=phrases):
                source = " ".join(tokens[place] for place in option.span)
                pieces.append(self._piece(source, option, origins[option]))
                before = option.target[-1] if option.target else before
        return DraftTranslation(tuple(pieces))

    def _piece(self, source: str, option: PhraseOption, table: str) -> Piece:
        if option.row is None:
            return Piece(option.span, source, source if option.target else "")
        entry = self._lexicon.table(table)[option.row]
        return Piece(option.span, source, entry.target, entry, table, option.row)

    def _options(
        self, words: tuple[int, ...], stretch: range, *, phrases: bool
    ) -> Iterator[tuple[PhraseOption, str]]:
        """Each with the name of its table. Every token has at least one option of its own."""
        for start in stretch:
            own, word = range(start, start + 1), words[start]
            table = "phrases" if phrases else "links"
            options = self._entries(table, words, own)
            if not options:  # a word that is only ever linked along with others is no phrase
                table, options = "links", self._entries("links", words, own)
            if self._unlinked[word] >= max(_MOSTLY_UNLINKED * self._seen[word], 3):
                options.append(PhraseOption(own, (), log(self._unlinked[word] / self._seen.sum())))
            for option in options or [PhraseOption(own, (len(self._target.keys),), 0)]:
                yield option, table
            longest = min(self._lexicon.longest, stretch.stop - start) if phrases else 1
            for length in range(2, longest + 1):
                for option in self._entries("phrases", words, range(start, start + length)):
                    yield option, "phrases"

    def _entries(self, name: str, words: tuple[int, ...], span: range) -> list[PhraseOption]:
        table = self._lexicon.table(name)
        rows = table.translations(words[span.start : span.stop])[: _OPTIONS[name]]
        channel = np.log(table.counts[rows] / table.totals[Side.TARGET, rows])
        return [
            PhraseOption(span, table.phrase(Side.TARGET, row), score, row)
            for row, score in zip(rows.tolist(), channel.tolist(), strict=True)
        ]


def _stretches(tokens: Sequence[str]) -> Iterator[range]:
    """Parts that are short enough, which end in punctuation where they can."""
    start = 0
    while start < len(tokens):
        end = min(start + _STRETCH, len(tokens))
        if end < len(tokens):
            pauses = (n for n in range(end, start, -1) if is_punctuation(tokens[n - 1]))
            end = next(pauses, end)
        yield range(start, end)
        start = end
