r"""Reading words with their parts of speech.

They stand in a sentence as `word\TAG` or `word/TAG`, or else a word to a line: in plain columns,
or in Shakti Standard Format.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice

from wordweft import limits
from wordweft.corpus import UPOS, Sentence, Tags
from wordweft.formats.rows import RawSentence, RawSide, unbroken
from wordweft.formats.text import InputFile, TextFile
from wordweft.text.layered_tags import FILE, FILE_SPANS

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

_COLUMNS = re.compile(r"[ \t]*(?:\d+\t)?([^ \t]+)[ \t]+([^ \t]+)(?:\t.*| +[BIO](?:-\S+)?)?[ \t]*")
_BOUNDARY = re.compile(r"\s*(?:(?:</?s>|-DOCSTART-)(?:\s.*)?)?")
_HEADER = re.compile(r"\s*(?:word|token|form)s?\s+(?:pos|tag)s?\s*", re.IGNORECASE)
_SENTENCE = re.compile(r"""\s*<Sentence\b(?:[^>]*?\bid\s*=\s*["']?([^"'\s>]+))?""", re.IGNORECASE)
_TEXT_BLOCK = re.compile(r"""\s*<tb\b[^>]*?\bnumber\s*=\s*["']?([^"'\s>]+)""")
_ADDRESS = re.compile(r"\d[\d.]*")


@dataclass(frozen=True, slots=True)
class Notation:
    separator: str
    tagset: str

    def __str__(self) -> str:
        return f"word{self.separator}TAG, with {self.tagset or 'unfamiliar'} tags"

    def sentence(self, tagged: str) -> Sentence:
        """The tokens, with their tags apart. A token that has none is kept whole."""
        parts = [_split(token, self.separator) for token in tagged.split(" ") if token]
        tags = Tags(tuple([tag for _, tag in parts]), self.tagset, FILE)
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
    labels: list[str] = field(default_factory=list)
    projected_tags: tuple[int, ...] = ()
    projected_labels: tuple[int, ...] = ()

    def add(self, word: str, tag: str) -> None:
        self.words.append(sys.intern(word))
        self.tags.append(sys.intern(tag))


def side(file: InputFile, sentences: Sequence[TaggedWords], format: str, more: str = "") -> RawSide:
    """The sentences with the tagset that they share, and a note on how the file was read."""
    given = list(islice((tag for each in sentences for tag in each.tags if tag), _SAMPLED_TAGS))
    name, made = tagset(given), []
    for each in sentences:
        tags = Tags(tuple(each.tags), name, FILE, each.projected_tags) if any(each.tags) else None
        glosses = tuple(each.glosses) if any(each.glosses) else ()
        sentence = _sentence(each.words, tags, glosses)
        if any(each.labels):
            labels = Tags(tuple(each.labels), "", FILE_SPANS, each.projected_labels)
            sentence = replace(sentence, labels=labels)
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
        if len(parts) >= max(2, _LEAST_TAGGED * len(tokens)) and _are_tagged(parts):
            return Notation(separator, tagset([tag for _, tag in parts]))
    return None


def _are_tagged(parts: Sequence[tuple[str, str]]) -> bool:
    """Whether words are followed by tags of a known tagset, or by what behaves like one.

    That is a few tags that recur, after words that are not in capitals themselves.
    """
    tags, capitals = [tag for _, tag in parts], sum(word.isupper() for word, _ in parts)
    if 2 * capitals > len(parts) and len(set(tags)) < 3:
        return False  # as in DVD/CD
    recurring = len(parts) >= max(_LEAST_FOR_UNKNOWN_TAGSET, 2 * len(set(tags)))
    return bool(tagset(tags)) or (recurring and capitals < len(parts))


def tagset(tags: Sequence[str]) -> str:
    """The tagset that has the most of these tags, if it has three in four; otherwise ""."""
    known = Counter(name for tag in tags for name, listed in _KNOWN.items() if tag in listed)
    known["BIS"] += sum(bool(_BIS.fullmatch(tag)) for tag in tags)
    name, count = known.most_common(1)[0]
    return name if count and 4 * count >= 3 * len(tags) else ""


@lru_cache(maxsize=1 << 16)
def _split(token: str, separator: str) -> tuple[str, str]:
    word, _, tag = token.rpartition(separator)
    if not word or not _TAG.fullmatch(tag):
        return token, ""
    return word.replace("\\/", "/"), sys.intern(tag)  # the Penn Treebank escapes a word's slash


def matches_columns(file: TextFile) -> bool:
    lines = [line for line in file.top if not _BOUNDARY.fullmatch(line)]
    found = [match for line in lines if (match := _COLUMNS.fullmatch(line))]
    words = [(match[1], match[2]) for match in found if _TAG.fullmatch(match[2])]
    return len(words) >= max(2, 0.75 * len(lines)) and _are_tagged(words)


def columns(file: TextFile) -> RawSide:
    """A blank line, <s> or </s> ends a sentence."""
    limits.check_count(file.path, max(map(file.data.count, (b"\n\n", b"\n</s>"))), "sentences")
    sentences: list[TaggedWords] = []
    within = False
    for number, line in file.numbered():
        if _BOUNDARY.fullmatch(line) or (number == 1 and _HEADER.fullmatch(line)):
            within = False
            continue
        if not (match := _COLUMNS.fullmatch(line)):
            raise file.error(number, "this is not a word and its tag")
        if not within:
            sentences.append(TaggedWords(number))
            within = True
        sentences[-1].add(match[1], match[2])
    return side(file, sentences, "a word and its tag to a line")


def matches_ssf(file: TextFile) -> bool:
    return any(map(_SENTENCE.match, file.top)) and file.top[0].lstrip().startswith("<")


def ssf(file: TextFile) -> RawSide:
    """Chunks' brackets, feature structures and the NULL nodes of treebanks are left out."""
    limits.check_count(file.path, file.data.count(b"<Sentence"), "sentences")
    sentences: list[TaggedWords] = []
    paragraph, within = None, False
    for number, line in file.numbered():
        if not line.lstrip().startswith("<"):
            if within:
                _add_node(file, number, line, sentences[-1])
            elif "\t" in line and _ADDRESS.match(line):
                raise file.error(number, "this word lies outside any <Sentence>")
        elif start := _SENTENCE.match(line):
            sentences.append(TaggedWords(number, start[1], paragraph))
            within = True
        elif block := _TEXT_BLOCK.match(line):
            paragraph = block[1]
        elif line.strip().lower().startswith("</sentence"):
            within = False
    if within:
        raise file.error(sentences[-1].line, "this <Sentence> never ends; the file is cut short")
    return side(file, sentences, "Shakti Standard Format")


def _add_node(file: TextFile, number: int, line: str, words: TaggedWords) -> None:
    line = line.strip(" \t")
    cells = [cell.strip(" ") for cell in line.split("\t")] if "\t" in line else line.split()
    match cells:
        case [] | ["))", *_] | [_, "((" | "))", *_]:
            pass
        case [_, "NULL", tag, *_] if tag.startswith("NULL") or "mtype=" in line:
            pass
        case [address, word, *rest] if word and _ADDRESS.fullmatch(address):
            words.add(word, rest[0] if rest and not rest[0].startswith("<") else "")
        case _:
            raise file.error(number, "this is not an SSF line of address, word and tag")
