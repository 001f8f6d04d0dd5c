r"""Setting words apart from their parts of speech, as in `word\TAG` or `word/TAG`."""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from wordweft.corpus import UPOS, Sentence, Tags
from wordweft.formats.rows import RawSentence, RawSide, unbroken
from wordweft.formats.text import InputFile

_TAGSETS = {
    "UPOS": " ".join(UPOS),
    "Penn": "CC CD DT EX FW IN JJ JJR JJS LS MD NN NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP "
    "SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB . , : `` '' $ # -LRB- -RRB- HYPH",
    "ILMT": "CC CL DEM ECH INJ INTF JJ NEG NN NNC NNP NNPC NST PRP PSP QC QF QO RB RDP RP SYM "
    "UNK UT VAUX VM WQ JVB NLOC NVB PREP QFNUM QW RBVB UH VFM VJJ VNN VRB",
    "BIS": "JJ PSP RB",
}
_KNOWN = {name: set(tags.split()) for name, tags in _TAGSETS.items()}
_BIS = re.compile(r"(?:N|PR|DM|V|CC|RP|QT|RD)(?:[_-]+[A-Z]+)+")  # a category, then its subtypes
_TAG = re.compile(r"[A-Z][A-Z0-9_$+-]*|-[LR][RSC]B-|[.,:$#()]|``|''")
_SAMPLED_LINES = 500
_SAMPLED_TAGS = 20_000
_LEAST_TAGGED = 2 / 3
_LEAST_FOR_UNKNOWN_TAGSET = 12


@dataclass(frozen=True, slots=True)
class Notation:
    separator: str
    tagset: str

    def __str__(self) -> str:
        return f"word{self.separator}TAG, with {self.tagset or 'unfamiliar'} tags"

    def sentence(self, tagged: str) -> Sentence:
        """The tokens, with their tags apart. A token that has none is kept whole."""
        parts = [_split(token, self.separator) for token in tagged.split(" ") if token]
        tags = Tags(tuple([tag for _, tag in parts]), self.tagset, "file")
        return _sentence([word for word, _ in parts], tags)


@dataclass(slots=True)
class TaggedWords:
    """A sentence that is being read a word at a time."""

    line: int
    label: str | None = None
    paragraph: str | None = None
    words: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    glosses: list[str] = field(default_factory=list)

    def add(self, word: str, tag: str) -> None:
        self.words.append(sys.intern(word))
        self.tags.append(sys.intern(tag))


def side(file: InputFile, sentences: Sequence[TaggedWords], format: str, more: str = "") -> RawSide:
    """The sentences with the tagset that they share, and a note on how the file was read."""
    given = list(islice((tag for each in sentences for tag in each.tags if tag), _SAMPLED_TAGS))
    name, made = tagset(given), []
    for each in sentences:
        tags = Tags(tuple(each.tags), name, "file") if any(each.tags) else None
        glosses = tuple(each.glosses) if any(each.glosses) else ()
        sentence = _sentence(each.words, tags, glosses)
        made.append(RawSentence(each.line, sentence, each.label, each.paragraph))
    kind = name or ("unfamiliar" if given else "no")
    return RawSide(made, (file.note(f"read as {format}, with {kind} tags{more}"),))


def _sentence(words: Sequence[str], tags: Tags | None, glosses: tuple[str, ...] = ()) -> Sentence:
    plain = Sentence.tokenized(" ".join(unbroken(words)))
    return Sentence(plain.text, plain.spans, tags, glosses)


def notation(texts: Iterable[str]) -> Notation | None:
    """How one side's sentences are tagged, if most of their tokens are."""
    sample = islice(filter(str.strip, texts), _SAMPLED_LINES)
    tokens = [token for text in sample for token in text.split()]
    for separator in "\\/":
        parts = [_split(token, separator) for token in tokens if separator in token]
        parts = [part for part in parts if part[1]]
        if len(parts) >= max(2, _LEAST_TAGGED * len(tokens)) and are_tagged(parts):
            return Notation(separator, tagset([tag for _, tag in parts]))
    return None


def are_tagged(parts: Sequence[tuple[str, str]]) -> bool:
    """Whether words are followed by tags of a known tagset, or by what behaves like one.

    That is a few tags that recur, after words that are not in capitals themselves.
    """
    tags, capitals = [tag for _, tag in parts], sum(word.isupper() for word, _ in parts)
    if 2 * capitals > len(parts) and len(set(tags)) < 3:
        return False  # as in DVD/CD
    recurring = len(parts) >= max(_LEAST_FOR_UNKNOWN_TAGSET, 2 * len(set(tags)))
    return bool(tagset(tags)) or (recurring and capitals < len(parts))


def is_tag(text: str) -> bool:
    return bool(_TAG.fullmatch(text))


def tagset(tags: Sequence[str]) -> str:
    """The tagset that has the most of these tags, if it has three in four; otherwise ""."""
    known = Counter(name for tag in tags for name, listed in _KNOWN.items() if tag in listed)
    known["BIS"] += sum(bool(_BIS.fullmatch(tag)) for tag in tags)
    name, count = known.most_common(1)[0]
    return name if count and 4 * count >= 3 * len(tags) else ""


@lru_cache(maxsize=1 << 16)
def _split(token: str, separator: str) -> tuple[str, str]:
    word, _, tag = token.rpartition(separator)
    if not word or not is_tag(tag):
        return token, ""
    return word.replace("\\/", "/"), sys.intern(tag)  # the Penn Treebank escapes a word's slash
