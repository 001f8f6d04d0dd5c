"""Where a person should look first, judging by calibrated link probabilities.

A link is likely to be a mistake when it is drawn with a low probability, or left out with a high
one. Cells that `scores` lacks count as certainly not links.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from wordweft.corpus import Pair, normalized
from wordweft.links import Scores, Side, Token

DOUBTFUL = 0.5
"""A word with more doubt than this is worth a look."""

_MATCHED = 0.25  # under 1% of true translations in the training data fall below
_COPIED = 0.8
_FEWEST_WORDS = 4


@dataclass(frozen=True, slots=True)
class Doubts:
    """For each word, from 0 to 1: the chance that one of its links is wrong or missing."""

    source: tuple[float, ...]
    target: tuple[float, ...]

    def of(self, token: Token) -> float:
        return (self.source, self.target)[token.side][token.place]


def word_doubts(scores: Scores, threshold: float, shape: tuple[int, int]) -> Doubts:
    """`shape` is the number of source tokens and of target tokens."""
    source, target = ([1.0] * length for length in shape)
    for (row, column), score in scores.items():
        right = 1 - _risk(score, threshold)
        source[row] *= right
        target[column] *= right
    return Doubts(tuple(1 - right for right in source), tuple(1 - right for right in target))


def expected_errors(scores: Scores, threshold: float) -> float:
    """How many links a person can expect to add or remove."""
    return sum(_risk(score, threshold) for score in scores.values())


UNRELATED = "This may be no translation. Check for shifted lines or the wrong language."
"""The warning for a pair that is `unrelated`."""


def unrelated(pair: Pair, scores: Scores) -> bool:
    """Whether the pair looks like no translation: few words match, or one side copies the other.

    Very short pairs are never flagged, because a name or a heading gives too little to go on.
    """
    source, target = (_words(pair.side(side).tokens) for side in Side)
    if not source or not target or max(len(source), len(target)) < _FEWEST_WORDS:
        return False
    return _copied(source, target) or _match(source, target, scores) < _MATCHED


def _risk(score: float, threshold: float) -> float:
    return 1 - score if score > threshold else score


def _words(tokens: Sequence[str]) -> dict[int, str]:
    """The tokens with a letter, by place: punctuation and numbers match in any two sentences."""
    return {
        place: normalized(token).casefold()
        for place, token in enumerate(tokens)
        if any(map(str.isalpha, token))
    }


def _copied(source: dict[int, str], target: dict[int, str]) -> bool:
    ours, theirs = set(source.values()), set(target.values())
    return len(ours & theirs) > _COPIED * max(len(ours), len(theirs))


def _match(source: dict[int, str], target: dict[int, str], scores: Scores) -> float:
    """The share of the words that are likely to have a link, on the side that has more of them.

    A word's probabilities are added up, because in a language that the aligner doesn't know they
    are spread thin, while in a pair that is no translation they are gone. Words weigh by their
    length, because short ones find a match in any sentence.
    """
    rows, columns = dict.fromkeys(source, 0.0), dict.fromkeys(target, 0.0)
    for (row, column), score in scores.items():
        if row in rows and column in columns:
            rows[row] += score
            columns[column] += score
    return max(
        fmean([min(chance, 1) for chance in chances.values()], list(map(len, words.values())))
        for chances, words in ((rows, source), (columns, target))
    )
