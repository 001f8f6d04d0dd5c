"""Telling whether one side of a corpus is romanised Indic text, and in which language."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from wordweft.corpus import Sentence, normalized
from wordweft.errors import UnclearLanguageError
from wordweft.links import Side
from wordweft.text import languages
from wordweft.text.deromanize import wordlists
from wordweft.text.deromanize.conversion import WORD, Romanization, has_other_script
from wordweft.text.deromanize.schemes import scheme_of

_MOST_WORDS = 600
_ENGLISH_SHARE = 0.7
_COMMONEST_ENGLISH = 9.7
"""The cost of the 2,000th word. Beyond it, the short ones are mostly abbreviations and names."""

# Evidence is the logarithm of how much likelier the words are in a language than in any other.
_UNKNOWN_STEM = -0.7
_ENOUGH = 9
"""Single sentences of some 400 other languages gave at most 8.4, and longer texts far less."""
_CLEAR_LEAD = 5
_CLEAR_SHARE = 0.1
_DOUBTED_STEM = -0.3
"""Below this for each stem, a text is not in the Indic language that it is said to be in."""


def detect(
    sample: Sequence[Sentence], language: str, side: Side | None = None
) -> Romanization | None:
    """None for text that needs no conversion. `language` is a code, or "" if none was given."""
    if language and language not in wordlists.SCRIPTS:
        return None
    texts = [sentence.text for sentence in sample if not has_other_script(sentence.text)]
    words = list(islice(chain.from_iterable(map(_without_names, texts)), _MOST_WORDS))
    english = {word for word in words if _is_english(word)}
    if sum(word in english for word in words) >= _ENGLISH_SHARE * len(words):
        return None
    # English words are mixed into every Indic language, but seldom the shortest ones.
    own = {word for word in words if word not in english or len(word) < 4}
    stems = {stem for stem in map(wordlists.stem, own) if len(stem) > 1}
    (evidence, best), (rival, second), *_ = _evidence(stems)
    expected = language and len(texts) > len(sample) / 2
    if evidence < (_DOUBTED_STEM * (len(stems) + 10) if expected else _ENOUGH):
        return None
    if not language and evidence - rival < max(_CLEAR_LEAD, _CLEAR_SHARE * evidence):
        raise UnclearLanguageError(
            f"The {'text' if side is None else side.name.lower()} is an Indic language in Latin "
            f"letters, but it is not clear which: perhaps {languages.name(best)} or "
            f"{languages.name(second)}.",
            best,
            side,
        )
    return Romanization(language or best, scheme_of(own))


def _without_names(text: str) -> Iterator[str]:
    """An English sentence may be full of Indian names, so they show nothing."""
    words = WORD.findall(normalized(text))
    if any(word[0].islower() for word in words):
        yield words[0]
    yield from (word for word in words[1:] if not word.istitle())


def _is_english(word: str) -> bool:
    highest = wordlists.COMMON_ENGLISH if len(word) > 3 else _COMMONEST_ENGLISH
    common = wordlists.english().get(word.lower(), math.inf) < highest
    return common and max(wordlists.clues(wordlists.stem(word)).values(), default=0) < 1.5


def _evidence(stems: set[str]) -> list[tuple[float, str]]:
    """The likeliest language first. A stem counts once, as any language may have one by chance."""
    totals = dict.fromkeys(wordlists.SCRIPTS, _UNKNOWN_STEM * len(stems))
    for stem in stems:
        for language, clue in wordlists.clues(stem).items():
            totals[language] += clue - _UNKNOWN_STEM
    return sorted(((total, language) for language, total in totals.items()), reverse=True)
