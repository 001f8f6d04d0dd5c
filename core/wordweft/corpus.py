"""Parallel text: sentences as typed, with tokens as spans of them."""

import re
import struct
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import accumulate, chain, pairwise
from typing import ClassVar

from wordweft.errors import WordweftError
from wordweft.lazy import on_demand
from wordweft.links import Alignment, Cut, Side, offsets
from wordweft.syllables import spelled_parts

Span = tuple[int, int]
UPOS = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM"),
    *("PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
)
"""The tags of Universal Dependencies, in the order of the built-in tagger's outputs."""
_TOKEN = re.compile("[^ ]+")
_SPAN = struct.Struct("<II")


def normalized(text: str) -> str:
    """One spelling for text that looks the same. For models and search, never for output."""
    return unicodedata.normalize("NFC", text)


@lru_cache(maxsize=1 << 17)
def is_punctuation(token: str) -> bool:
    return not any(map(str.isalnum, token))


@lru_cache(maxsize=1 << 16)
def _shared(span: Span) -> Span:
    return span


@dataclass(frozen=True, slots=True)
class Tags:
    """A part of speech for each token of a sentence; "" where a token has none."""

    values: tuple[str, ...]
    tagset: str
    """Such as UPOS or BIS, or "" if it is not known."""
    origin: str
    """Who gave them: "file", "person", "projected" or a tagger's id."""
    projected: tuple[int, ...] = ()
    """The places of the tokens whose values came across the links, and are not corrected."""

    def of_parts(self, words: Sequence[int]) -> "Tags":
        """Given each part's word, whose value it gets."""
        marked = set(self.projected)
        projected = tuple(place for place, word in enumerate(words) if word in marked)
        return replace(self, values=tuple(self.values[word] for word in words), projected=projected)


@dataclass(frozen=True, slots=True)
class Morpheme:
    """A part of a word, as the linguist wrote it. A word's morphemes need not spell it."""

    form: str
    """With its marks, as in `m-`, `-ne` and `=lo`."""
    gloss: str = ""
    word_class: str = ""


WordAnalysis = tuple[Morpheme, ...]
BOUNDARY_MARKS = "-=~"
"""They set off an affix, a clitic and a reduplicated part."""


def segmented(analysis: WordAnalysis) -> str:
    """The morphemes with one mark between them, as in `m-iasa-ne=lo`."""
    text = ""
    for form in (morpheme.form for morpheme in analysis):
        if text and form[:1] and form[0] in BOUNDARY_MARKS:
            text = text.rstrip(BOUNDARY_MARKS)
        elif text and text[-1] not in BOUNDARY_MARKS:
            text += "-"
        text += form
    return text


def packed_borders(borders: Sequence[int]) -> bytes:
    """The `packed_spans` of a sentence, from the start and the end of each token in turn."""
    return struct.pack(f"<{len(borders)}I", *borders)


def _spans_at_spaces(text: str) -> Iterator[Span]:
    return map(re.Match.span, _TOKEN.finditer(text))


@dataclass(frozen=True)
class Sentence:
    text: str
    spans: tuple[Span, ...] = on_demand(lambda self: tuple(map(_shared, self.each_span())))
    tags: Tags | None = None
    glosses: tuple[str, ...] = ()
    """Empty, or one for each token. Hyphens part the glosses of a word's morphemes."""
    analyses: tuple[WordAnalysis, ...] = ()
    """Empty, or one for each token, as a file gave them. People's changes go into `glosses`."""
    typed: str = field(default="", compare=False)
    """If the tokens are morphemes, the text before they were spelled in full."""
    labels: Tags | None = None
    """Its labelled spans, such as names, as a BIO label for each token."""

    at_spaces: ClassVar[bool] = True
    """True if it is known that single spaces part its tokens, and nothing else does."""
    _packed: ClassVar[bytes | None] = None
    _length = on_demand(lambda self: self._counted())

    def __post_init__(self) -> None:
        # Spans recur from sentence to sentence, and would otherwise be most of a corpus's memory.
        object.__setattr__(self, "spans", tuple(map(_shared, self.spans)))
        object.__setattr__(self, "at_spaces", False)

    @classmethod
    def tokenized(cls, text: str) -> "Sentence":
        """A sentence that is already tokenised: only the ASCII space separates its tokens."""
        if text and text[0] != " " != text[-1] and "  " not in text:
            return cls.of_packed(text, None)
        return cls(text, tuple(_spans_at_spaces(text)))

    @classmethod
    def single_spaced(cls, text: str, length: int) -> "Sentence":
        """From `length` tokens that have one space between them."""
        made = object.__new__(cls)
        object.__setattr__(made, "text", text)
        object.__setattr__(made, "_length", length)
        return made

    @classmethod
    def of_packed(
        cls,
        text: str,
        spans: bytes | None,
        tags: Tags | None = None,
        glosses: tuple[str, ...] = (),
        analyses: tuple[WordAnalysis, ...] = (),
        labels: Tags | None = None,
    ) -> "Sentence":
        """From its `packed_spans`. Its `spans` are made only if they are used."""
        made = object.__new__(cls)
        object.__setattr__(made, "text", text)
        if spans is not None:
            object.__setattr__(made, "_packed", spans)
            object.__setattr__(made, "at_spaces", False)
        if tags or glosses or analyses or labels:
            vars(made).update(tags=tags, glosses=glosses, analyses=analyses, labels=labels)
        return made

    @property
    def packed_spans(self) -> bytes | None:
        """Each start and end in four bytes, the lowest first. None if it is `at_spaces`."""
        if self.at_spaces or self._packed is not None:
            return self._packed
        return packed_borders([*chain.from_iterable(self.spans)])

    def each_span(self) -> Iterable[Span]:
        """Its `spans`, without keeping them."""
        if self.at_spaces:
            return _spans_at_spaces(self.text)
        return self.spans if self._packed is None else _SPAN.iter_unpack(self._packed)

    @property
    def tokens(self) -> tuple[str, ...]:
        text = self.text
        if self.at_spaces:
            return tuple(text.split(" "))
        return tuple([text[start:end] for start, end in self.each_span()])

    def __len__(self) -> int:
        length: int = self._length
        return length

    def _counted(self) -> int:
        if self.at_spaces:
            return self.text.count(" ") + 1
        return len(self.spans) if self._packed is None else len(self._packed) // _SPAN.size

    def __bool__(self) -> bool:
        return self.at_spaces or len(self) > 0

    def has_tokens_of(self, other: "Sentence") -> bool:
        """Whether the two have the same text, and cut it in the same places."""
        if self.text != other.text:
            return False
        return (self.at_spaces and other.at_spaces) or [*self.each_span()] == [*other.each_span()]

    def cut(self, cuts: Collection[Cut], side: Side) -> "Sentence":
        """The sentence with morphemes as its tokens. Each has its word's tag.

        A part of a syllable is spelled in full, so this text may differ from the one as typed.
        """
        words, spans, glosses = [], list[Span](), []
        text, reached = "", 0
        analyses: list[WordAnalysis] = []
        for word, (start, end) in enumerate(self.spans):
            inner = offsets(cuts, side, word)
            parts = spelled_parts(self.text[start:end], inner)
            text += self.text[reached:start]
            words += [word] * (len(inner) + 1)
            spans += pairwise(accumulate(map(len, parts), initial=len(text)))
            text, reached = text + "".join(parts), end
            if self.glosses:
                glosses += [*self.glosses[word].split("-", len(inner)), *[""] * len(inner)]
                del glosses[len(words) :]
            if self.analyses and len(self.analyses[word]) == len(inner) + 1:
                analyses += [(morpheme,) for morpheme in self.analyses[word]]
            elif self.analyses:  # the cuts are not its morphemes, so its first part holds them all
                analyses += [self.analyses[word], *[()] * len(inner)]
        tags, labels = (given and given.of_parts(words) for given in (self.tags, self.labels))
        if labels:  # only a word's first part can begin a span
            values = (
                re.sub("^B-", "I-", value) if before == word else value
                for value, (before, word) in zip(labels.values, pairwise([-1, *words]), strict=True)
            )
            labels = replace(labels, values=tuple(values))
        text += self.text[reached:]
        return Sentence(
            text, tuple(spans), tags, tuple(glosses), tuple(analyses), self.text, labels
        )


@dataclass(frozen=True, slots=True)
class Remark:
    """What people have to say about a pair, apart from its links."""

    note: str = ""
    flagged: bool = False
    excluded: bool = False
    """A bad translation, which is left out of scores, reports and exports."""


@dataclass(frozen=True, slots=True)
class Pair:
    source: Sentence
    target: Sentence
    label: str | None = None
    """The user's own id for the pair."""
    paragraph: str | None = None
    remark: Remark = Remark()

    @classmethod
    def tokenized(cls, source: str, target: str) -> "Pair":
        return cls(Sentence.tokenized(source), Sentence.tokenized(target))

    def side(self, side: Side) -> Sentence:
        return self.target if side else self.source

    def cut(self, cuts: Collection[Cut]) -> "Pair":
        """The pair with morphemes as its tokens, as an alignment with these cuts counts them."""
        if not cuts:
            return self
        source, target = (self.side(side).cut(cuts, side) for side in Side)
        return replace(self, source=source, target=target)

    def turned(self) -> "Pair":
        return replace(self, source=self.target, target=self.source)

    def has_tokens_of(self, other: "Pair") -> bool:
        return self.source.has_tokens_of(other.source) and self.target.has_tokens_of(other.target)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.source), len(self.target)

    @property
    def words(self) -> tuple[str, str]:
        """What two pairs share when they are the same pair, however spaced or encoded."""
        return normalized(" ".join(self.source.tokens)), normalized(" ".join(self.target.tokens))


@dataclass(frozen=True, slots=True)
class Corpus:
    pairs: tuple[Pair, ...]
    alignments: tuple[Alignment | None, ...]
    """One for each pair. None means that the pair has no links given, not that it has none."""
    languages: tuple[str, str] = ("", "")
    notes: tuple[str, ...] = ()
    """What the reader concluded or left out, for the user to see."""

    @classmethod
    def of(
        cls, pairs: "Corpus | Sequence[Pair]", alignments: Sequence[Alignment | None] | None = None
    ) -> "Corpus":
        """The pairs with these alignments, or else with their own if they are a corpus."""
        corpus = pairs if isinstance(pairs, Corpus) else cls(tuple(pairs), (None,) * len(pairs))
        if alignments is not None:
            corpus = replace(corpus, alignments=tuple(alignments))
        if len(corpus.alignments) != len(corpus.pairs):
            raise WordweftError(
                f"There are {len(corpus.alignments):,} alignments for {len(corpus.pairs):,} pairs."
            )
        return corpus

    @property
    def linked_pairs(self) -> int:
        return sum(alignment is not None for alignment in self.alignments)

    def turned(self) -> "Corpus":
        """With the source as the target, and the target as the source."""
        pairs = tuple(pair.turned() for pair in self.pairs)
        alignments = tuple(links and links.turned() for links in self.alignments)
        return Corpus(pairs, alignments, self.languages[::-1], self.notes)

    def by_morpheme(self) -> "Corpus":
        """With the parts of cut words as tokens."""
        both = zip(self.pairs, self.alignments, strict=True)
        pairs = tuple(pair.cut(links.cuts) if links else pair for pair, links in both)
        alignments = tuple(links and links.on_parts() for links in self.alignments)
        return replace(self, pairs=pairs, alignments=alignments)
