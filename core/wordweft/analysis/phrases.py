"""Phrases: spelling them, and finding a typed one in a single sentence."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from wordweft.analysis.patterns.matching import Matcher
from wordweft.analysis.patterns.plain import GAP, exactly, pattern_of
from wordweft.analysis.patterns.tree import Attribute
from wordweft.analysis.patterns.vocabulary import APART, TextNumbers
from wordweft.analysis.ragged import Ragged
from wordweft.corpus import Sentence, WordAnalysis
from wordweft.links import Cut, Side, offsets
from wordweft.project.search import searchable
from wordweft.syllables import spelled_parts

__all__ = [
    "GAP",
    "Places",
    "SearchPhrase",
    "exactly",
    "glosses_of",
    "joined",
    "morphemes_of",
    "spelling",
]

Places = tuple[int, ...]
"""Some words of a sentence, in order."""

spelling = lru_cache(1 << 16)(searchable)
"""What all the spellings of one word have in common."""


def joined(tokens: Sequence[str] | dict[int, str], words: Iterable[int]) -> str:
    """These words, given in order, with a gap where others are left out."""
    text, last = "", None
    for word in words:
        if last is not None:
            text += " " if word == last + 1 else GAP
        text, last = text + tokens[word], word
    return text


def morphemes_of(word: str, cuts: Sequence[float], analysis: WordAnalysis) -> str:
    """A person's cuts stand before a file's analysis. A word with neither is one morpheme."""
    if cuts:
        return f"{APART}-".join(spelled_parts(word, cuts))
    return APART.join(morpheme.form for morpheme in analysis) or word


def glosses_of(gloss: str, analysis: WordAnalysis) -> str:
    """The word's own gloss, and those of its morphemes."""
    return APART.join(filter(None, (gloss, *(morpheme.gloss for morpheme in analysis))))


class SearchPhrase:
    """Plain words or a pattern in brackets. Latin letters also find what romanises to them."""

    def __init__(self, text: str) -> None:
        self._vocabulary, pattern = TextNumbers(), pattern_of(text)
        self._matcher = Matcher(pattern, self._vocabulary) if pattern else None

    def __bool__(self) -> bool:
        return self._matcher is not None

    def find(
        self, sentence: Sentence, cuts: Iterable[Cut] = (), side: Side = Side.SOURCE
    ) -> list[Places]:
        """The words of each occurrence, in order."""
        if not self._matcher:
            return []
        tokens = sentence.tokens
        blank, analyses = ("",) * len(tokens), sentence.analyses or ((),) * len(tokens)

        def read(attribute: Attribute) -> Ragged:
            texts = tokens
            if attribute is Attribute.TAG:
                texts = sentence.tags.values if sentence.tags else blank
            elif attribute is Attribute.GLOSS:
                texts = tuple(map(glosses_of, sentence.glosses or blank, analyses))
            elif attribute is Attribute.MORPHEME:
                places = (offsets(cuts, side, word) for word in range(len(tokens)))
                texts = tuple(map(morphemes_of, tokens, places, analyses))
            return Ragged.sized(self._vocabulary.of(texts), [len(texts)])

        _, found = self._matcher.find(read)
        return found.rows()
