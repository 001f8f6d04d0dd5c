"""Pairs and their links as flat arrays, so that each table is a few passes of numpy."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, count, repeat

import numpy as np
from numpy.typing import NDArray

from wordweft.analysis.spans import IntArray, Mask
from wordweft.corpus import Pair
from wordweft.errors import WordweftError
from wordweft.links import Alignment, Scores, Side
from wordweft.project.search import searchable


@dataclass(frozen=True, slots=True)
class Sample:
    position: int
    pair: Pair
    alignment: Alignment | None
    """None leaves the pair out of all but the frequencies of words."""
    gold: Alignment = field(default_factory=Alignment)
    scores: Scores = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class PairArrays:
    position: IntArray
    lengths: IntArray
    """A row for each pair, and a column for each side."""
    paragraph: IntArray
    """From 1, with 0 for a pair that is in none."""


@dataclass(frozen=True, slots=True)
class WordArrays:
    """Each pair's source words and then its target words."""

    pair: IntArray
    in_target: Mask
    place: IntArray
    form: IntArray
    """Shared by a side's words that differ only in case or encoding."""
    tag: IntArray
    """0 for a word that has none."""
    spellings: list[str]
    """By form, the commonest."""
    frequencies: IntArray
    """By form, in the whole corpus."""
    tags: list[str]

    def on(self, side: Side) -> Mask:
        return self.in_target if side else ~self.in_target


@dataclass(frozen=True, slots=True)
class LinkArrays:
    """Every link that the layer or the gold has, or that has a score, in the order of the pairs."""

    ends: tuple[IntArray, IntArray]
    """For each side, an index into the words."""
    drawn: Mask
    sure: Mask
    allowed: Mask
    """Sure or possible in the gold."""
    score: NDArray[np.float64]

    def outcomes(self, drawn: Mask | None = None) -> dict[str, Mask]:
        """Of the layer's links, or of those that it would have at another threshold."""
        drawn = self.drawn if drawn is None else drawn
        return {
            "correct": drawn & self.allowed,
            "wrong": drawn & ~self.allowed,
            "missed": ~drawn & self.sure,
        }


@dataclass(frozen=True, slots=True)
class Evidence:
    pairs: PairArrays
    words: WordArrays
    links: LinkArrays
    names: tuple[str, str]
    """What to call each side."""


def gather(samples: Iterable[Sample], names: tuple[str, str]) -> Evidence:
    """Holds on to no sample, so that a corpus can be streamed through it."""
    tokens, spelled = count(), [defaultdict[str, int](lambda: next(tokens)) for _ in Side]
    tags = defaultdict[str, int](count(1).__next__, {"": 0})
    paragraphs = defaultdict[str | None, int](count(1).__next__, {None: 0})
    facts, words, other_words, word_tags, ends = (array("i") for _ in range(5))
    drawn, sure, allowed, scores = bytearray(), bytearray(), bytearray(), array("d")
    for sample in samples:
        pair = sample.pair
        kept = words if sample.alignment else other_words
        for sentence, ids in zip((pair.source, pair.target), spelled, strict=True):
            kept.extend(map(ids.__getitem__, sentence.tokens))
        if not sample.alignment:
            continue
        for sentence in (pair.source, pair.target):
            given = sentence.tags.values if sentence.tags else repeat("", len(sentence))
            word_tags.extend(map(tags.__getitem__, given))
        own, gold = sample.alignment.on_words().links, sample.gold.on_words()
        links = sorted(own.union(gold.links, sample.scores))
        ends.extend(chain.from_iterable(links))
        for flags, chosen in ((drawn, own), (sure, gold.sure), (allowed, gold.links)):
            flags.extend(map(chosen.__contains__, links))
        scores.extend(map(sample.scores.get, links, repeat(-np.inf)))
        facts.extend((sample.position, *pair.shape, paragraphs[pair.paragraph], len(links)))

    table = np.asarray(facts).reshape(-1, 5)
    pairs = PairArrays(table[:, 0], table[:, 1:3], table[:, 3])
    form_of, spellings, frequencies = _forms(spelled, np.asarray(words + other_words))
    lengths = pairs.lengths.ravel()
    starts = np.cumsum(lengths, dtype=np.int32) - lengths
    sentences = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    places = np.arange(len(sentences), dtype=np.int32) - starts[sentences]
    is_drawn, is_sure, is_allowed = (np.frombuffer(x, np.bool_) for x in (drawn, sure, allowed))
    pair_of, in_target, forms = sentences // 2, sentences % 2 == 1, form_of[words]
    labels = np.asarray(word_tags), spellings, frequencies, list(tags)
    word_arrays = WordArrays(pair_of, in_target, places, forms, *labels)
    link_ends = _ends(pairs, starts.reshape(-1, 2), np.asarray(ends).reshape(-1, 2), table[:, 4])
    link_arrays = LinkArrays(link_ends, is_drawn, is_sure, is_allowed, np.asarray(scores))
    return Evidence(pairs, word_arrays, link_arrays, names)


def _forms(
    spelled: Sequence[Mapping[str, int]], tokens: IntArray
) -> tuple[IntArray, list[str], IntArray]:
    """Each token's form, and each form's commonest spelling and its frequency."""
    times = np.bincount(tokens).tolist()
    form_of = np.zeros(len(times), np.int32)
    forms: dict[tuple[int, str], tuple[int, str]] = {}
    for side, ids in enumerate(spelled):
        for text, token in sorted(ids.items(), key=lambda item: -times[item[1]]):
            form_of[token], _ = forms.setdefault((side, searchable(text)), (len(forms), text))
    return form_of, [text for _, text in forms.values()], np.bincount(form_of[tokens])


def _ends(
    pairs: PairArrays, starts: IntArray, places: IntArray, links_in_pair: IntArray
) -> tuple[IntArray, IntArray]:
    pair = np.repeat(np.arange(len(starts), dtype=np.int32), links_in_pair)
    if (outside := ((places < 0) | (places >= pairs.lengths[pair])).any(axis=1)).any():
        (source, target), position = places[outside][0], pairs.position[pair[outside][0]]
        raise WordweftError(f"The link {source}-{target} is outside pair {position + 1:,}.")
    return starts[pair, 0] + places[:, 0], starts[pair, 1] + places[:, 1]
