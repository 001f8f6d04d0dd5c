"""Scoring both drafts on pairs that the lexicon was not counted from."""

import random
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby

from wordweft.aligners.dictionary.words import word
from wordweft.corpus import Corpus, Pair
from wordweft.errors import WordweftError
from wordweft.lexicon.bitext import numbered
from wordweft.lexicon.lexicon import LONGEST, Lexicon, linked
from wordweft.lexicon.pieces import TITLES
from wordweft.limits import MOST_TOKENS
from wordweft.progress import Report, ignore, reporting
from wordweft.scoring.held_out import unseen_in
from wordweft.scoring.metrics import percent

LEVELS = ("word", "phrase", "sentence", "paragraph")
HEADER = ("draft", "chrF", *LEVELS)
TEST_SHARE = 0.3
SAMPLE = 200
_PHRASE = 3
_PARAGRAPH = 5
"""So many pairs in a row stand in for a paragraph, in text that has none."""

ComparedWords = tuple[str, ...]
Paragraph = Sequence[ComparedWords]


@dataclass(frozen=True, slots=True)
class Marks:
    chrf: float
    accuracy: tuple[float | None, ...]
    """As fractions, for each of `LEVELS`."""
    signature: str
    """sacreBLEU's."""


@dataclass(frozen=True, slots=True)
class Check:
    words: Marks
    phrases: Marks
    trained: int
    tested: int
    paragraphs: int

    @property
    def rows(self) -> list[tuple[str, ...]]:
        """Under `HEADER`."""
        both = zip(TITLES, (self.words, self.phrases), strict=True)
        return [(title, f"{m.chrf:.1f}", *map(percent, m.accuracy)) for title, m in both]

    @property
    def summary(self) -> str:
        return (
            f"Pairs counted: {self.trained:,}. Other pairs drafted: {self.tested:,}. "
            f"Paragraphs: {self.paragraphs:,}."
        )


@dataclass(frozen=True, slots=True)
class HeldOutSplit:
    train: list[int]
    test: list[list[int]]
    """Paragraphs of indices, in random order."""


def split(pairs: Sequence[Pair], test_share: float, sample: int, seed: int) -> HeldOutSplit:
    """Holds whole paragraphs out, and keeps as many of them as make a sample of so many pairs."""
    if not 0 < test_share < 1:
        raise WordweftError(f"The test share must be between 0 and 1, not {test_share:g}.")
    if sample < 1:
        raise WordweftError(f"The sample must have at least one pair, not {sample}.")
    paragraphs = list(_paragraphs(pairs))
    random.Random(seed).shuffle(paragraphs)
    held = _first(paragraphs, test_share * len(pairs))
    is_unseen = unseen_in(pairs[n] for paragraph in held for n in paragraph)
    train = [n for n, pair in enumerate(pairs) if is_unseen(pair)]
    if not train:
        raise WordweftError("There are too few different pairs or paragraphs to hold some out.")
    return HeldOutSplit(train, _first(held, sample))


def _paragraphs(pairs: Sequence[Pair]) -> Iterator[list[int]]:
    usable = (n for n, p in enumerate(pairs) if all(p.shape) and len(p.source) <= MOST_TOKENS)
    for name, group in groupby(usable, lambda n: pairs[n].paragraph):
        members = list(group)
        size = _PARAGRAPH if name is None else len(members)
        yield from (members[n : n + size] for n in range(0, len(members), size))


def _first(paragraphs: list[list[int]], pairs: float) -> list[list[int]]:
    """As few as have so many pairs."""
    before = list(accumulate(map(len, paragraphs), initial=0))
    return paragraphs[: bisect_left(before, pairs)]


def check_drafts(
    corpus: Corpus,
    *,
    test_share: float = TEST_SHARE,
    sample: int = SAMPLE,
    seed: int = 1,
    sure_only: bool = False,
    longest: int = LONGEST,
    report: Report = ignore,
) -> Check:
    """Counts a lexicon from part of a corpus's linked pairs, and drafts a sample of the rest."""
    items = list(linked(corpus))
    parts = split([pair for _, pair, _ in items], test_share, sample, seed)
    lexicon = Lexicon(numbered((items[n] for n in parts.train), sure_only=sure_only), longest)
    return check(lexicon, [[items[n][1] for n in each] for each in parts.test], report)


def check(lexicon: Lexicon, test: Sequence[Sequence[Pair]], report: Report = ignore) -> Check:
    from wordweft.lexicon.drafts import Translator  # imports NLTK

    translate, pairs = Translator(lexicon), [pair for paragraph in test for pair in paragraph]
    drafts = {pair: translate(pair.source) for pair in reporting(pairs, report, len(pairs))}
    references = [[_compared(" ".join(p.target.tokens)) for p in each] for each in test]
    words, phrases = (
        marks([[_compared(drafts[p][kind].text) for p in each] for each in test], references)
        for kind in range(len(TITLES))
    )
    return Check(words, phrases, len(lexicon.text.positions), len(pairs), len(test))


def _compared(text: str) -> ComparedWords:
    return tuple(filter(None, map(word, text.split(" "))))


def marks(drafts: Sequence[Paragraph], references: Sequence[Paragraph]) -> Marks:
    from sacrebleu.metrics.chrf import CHRF

    ours, theirs = ([s for paragraph in each for s in paragraph] for each in (drafts, references))
    chrf = CHRF()
    score = chrf.corpus_score(list(map(" ".join, ours)), [list(map(" ".join, theirs))]).score
    accuracy = (
        _shared(ours, theirs, 1),
        _shared(ours, theirs, _PHRASE),
        _equal(ours, theirs),
        _equal(drafts, references),
    )
    return Marks(score, accuracy, str(chrf.get_signature()))


def _shared(drafts: Paragraph, references: Paragraph, length: int) -> float | None:
    """The runs of words that both have, over those of the longer: padding and gaps both cost."""
    hits = total = 0
    for both in zip(drafts, references, strict=True):
        ours, theirs = (
            Counter(s[n : n + length] for n in range(len(s) - length + 1)) for s in both
        )
        hits += (ours & theirs).total()
        total += max(ours.total(), theirs.total())
    return hits / total if total else None


def _equal(drafts: Sequence[object], references: Sequence[object]) -> float:
    return sum(a == b for a, b in zip(drafts, references, strict=True)) / len(references)
