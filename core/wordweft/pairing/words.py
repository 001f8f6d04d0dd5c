"""What words show without a model: like spellings, and which words keep turning up together."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import numpy as np
import regex
from anyascii import anyascii
from rapidfuzz import fuzz
from rapidfuzz.process import cdist
from scipy.sparse import csr_array

from wordweft.pairing.document import Document
from wordweft.pairing.lattice import Floats, Ints
from wordweft.pairing.matches import MOST_WORDS, Affinity
from wordweft.text.romanize import romanized

_WORD = regex.compile(
    r"\d+|[?!:(“”？！：（«»]|\p{Han}|(?:(?=[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Hiragana}])\X){1,2}"
    r"|[[\p{L}\p{M}\u200c\u200d]--[\p{Han}\p{Hiragana}]]+",
    regex.V1,
)
_ALIKE = str.maketrans("bdgcqzwyjf", "ptkkksviip", "h")
"""Sounds that scripts and spellings often exchange in names and loans."""
_STEM, _SOUND = 5, 6
"""How many Latin letters at the start of a word stand for it in the lexicon, and as a name."""
_PARTNERS, _STRONG = 4, 0.2
_WIDTH, _DOUBT = 256, 100
"""A sentence's vector is scaled as if it had four more rare stems: one may match by chance."""
_SPELLING = np.array([0 if n <= 60 else np.exp((min(n, 90) - 75) / 4) for n in range(101)], "f4")
"""The affinity of two words that share this percentage of their letters."""


@lru_cache(maxsize=1 << 16)
def _plain(word: str) -> str:
    if word.isdecimal():
        return "".join(str(unicodedata.decimal(digit)) for digit in word)
    return anyascii(romanized(word)).lower() or word


@lru_cache(maxsize=1 << 16)
def _sound(plain: str) -> str:
    """Empty for a word so short that a match would be chance."""
    if plain.isdecimal():
        return 2 * plain
    return regex.sub(r"(.)\1+", r"\1", plain.translate(_ALIKE))[:_SOUND] if len(plain) > 3 else ""


@dataclass(frozen=True)
class Words:
    """The words of one side, end to end."""

    starts: Ints
    sounds: list[str]
    stems: Ints
    """Each word's place in `vocabulary`."""
    vocabulary: list[str]

    @classmethod
    def of(cls, document: Document) -> "Words":
        texts = (unicodedata.normalize("NFC", text) for text in document.sentences)
        sentences = [list(map(_plain, _WORD.findall(text)[:MOST_WORDS])) for text in texts]
        words, numbers = list(chain.from_iterable(sentences)), dict[str, int]()
        stems = np.array([numbers.setdefault(word[:_STEM], len(numbers)) for word in words], int)
        starts = np.cumsum([0, *map(len, sentences)])
        return cls(starts, list(map(_sound, words)), stems, list(numbers))

    def in_spans(self, firsts: Ints, ends: Ints) -> csr_array:
        """For each span of sentences, a 1 for each stem in it."""
        bounds = zip(self.starts[firsts], self.starts[ends], strict=True)
        spans = [set(self.stems[first:end].tolist()) for first, end in bounds]
        stems = np.fromiter(chain.from_iterable(spans), int)
        parts = np.ones(len(stems), np.float32), stems, np.cumsum([0, *map(len, spans)])
        return csr_array(parts, shape=(len(spans), len(self.vocabulary)))


@dataclass(frozen=True)
class StemPartners:
    """For each stem of one side, the few stems of the other that it goes with most, best first."""

    stems: Ints
    strengths: Floats
    """From 0 to 1."""
    elsewhere: Floats
    """The strengths with one meeting left out, so that no group is its own evidence."""
    groups: Ints
    """For each word of the text, the group that it was counted in, or else -1."""


BothWords = tuple[Words, Words]
BothPartners = tuple[StemPartners, StemPartners]


def learn(sides: BothWords, firsts: Ints, ends: Ints) -> BothPartners:
    """From groups that are given by their first and their last cell."""
    source, target = (sides[n].in_spans(firsts[:, n], ends[:, n]) for n in (0, 1))
    meetings = (source.T @ target).tocoo()
    again = meetings.data > 1
    stems = np.array([each[again] for each in meetings.coords])
    product = source.sum(axis=0)[stems[0]] * target.sum(axis=0)[stems[1]]
    beyond_chance = meetings.data[again] - 1 - product / max(len(firsts), 1)
    strengths = np.array([beyond_chance, beyond_chance - 1]).clip(0) / np.sqrt(product)
    strong = strengths[0] > 0.1
    stems, strengths = stems[:, strong], strengths[:, strong]
    return (
        _partners(sides[0], stems, strengths, firsts[:, 0], ends[:, 0]),
        _partners(sides[1], stems[::-1], strengths, firsts[:, 1], ends[:, 1]),
    )


def _partners(
    side: Words, stems: Ints, strengths: Floats, firsts: Ints, ends: Ints
) -> StemPartners:
    order = np.lexsort((-strengths[0], stems[0]))
    ranks = np.arange(len(order)) - np.searchsorted(stems[0, order], stems[0, order])
    best, ranks = order[ranks < _PARTNERS], ranks[ranks < _PARTNERS]
    others = np.full((len(side.vocabulary), _PARTNERS), -1)
    kept = np.zeros((2, *others.shape), np.float32)
    others[stems[0, best], ranks] = stems[1, best]
    kept[:, stems[0, best], ranks] = strengths[:, best]
    groups = np.full(len(side.stems), -1)
    for n, (first, end) in enumerate(zip(side.starts[firsts], side.starts[ends], strict=True)):
        groups[first:end] = n
    return StemPartners(others, kept[0], kept[1], groups)


def by_spelling(sides: BothWords) -> Affinity:
    """Numbers, names and loans, in any two scripts."""

    def between(side: int, own: slice, other: slice) -> Floats:
        ours = [sound or "?" for sound in sides[side].sounds[own]]
        shared = cdist(ours, sides[1 - side].sounds[other], scorer=fuzz.ratio, dtype=np.uint8)
        return _SPELLING.take(shared)

    return Affinity("spelling", (sides[0].starts, sides[1].starts), between)


def by_company(sides: BothWords, partners: BothPartners) -> Affinity:
    def between(side: int, own: slice, other: slice) -> Floats:
        ours, theirs = sides[side].stems[own], sides[1 - side].stems[other]
        known, group = partners[side], partners[side].groups[own.start]
        met = (known.stems[ours, :, None] == theirs).astype(np.float32)
        strengths = np.stack([known.strengths[ours], known.elsewhere[ours]], axis=1)
        found = (300 * strengths**3) @ met
        counted = (partners[1 - side].groups[other] == group) & (group >= 0)
        return np.asarray(np.where(counted, found[:, 1], found[:, 0]))

    return Affinity("company", (sides[0].starts, sides[1].starts), between)


def vectors(sides: BothWords, partners: BothPartners | None = None) -> tuple[Floats, Floats]:
    """For each sentence, a sum of random directions: one for each stem that both sides have."""
    keys = [[_consonants(stem) for stem in side.vocabulary] for side in sides]
    shared = {key: n for n, key in enumerate(sorted(set(keys[0]) & set(keys[1]) - {""}), 1)}
    labels = [np.array([shared.get(key, 0) for key in own], int) for own in keys]
    if partners:
        strong = np.flatnonzero(partners[0].elsewhere[:, 0] > _STRONG)
        forth, back = (side.stems[:, 0] for side in partners)
        mutual = strong[back[forth[strong]] == strong]
        labels[0][mutual] = labels[1][forth[mutual]] = len(shared) + 1 + np.arange(len(mutual))
    count = labels[0].max(initial=len(shared)) + 1
    directions = np.random.default_rng(0).standard_normal((count, _WIDTH), np.float32)
    directions[0] = 0
    return _sums(sides[0], directions[labels[0]]), _sums(sides[1], directions[labels[1]])


@lru_cache(maxsize=1 << 16)
def _consonants(stem: str) -> str:
    if not any(map(str.isalpha, stem)):
        return stem
    key = regex.sub(r"\B[aeiou]", "", _sound(stem))
    return key if len(key) > 2 else ""


def _sums(side: Words, directions: Floats) -> Floats:
    points = np.arange(len(side.starts))
    present = side.in_spans(points[:-1], points[1:])
    rarity = np.log(len(points) / present.sum(axis=0), dtype=np.float32)
    sums = present @ (directions * rarity[:, None])
    return np.asarray(sums / np.sqrt(np.square(sums).sum(axis=1, keepdims=True) + _WIDTH * _DOUBT))
