r"""Text whose every word carries its part of speech, as `word\TAG` or `word/TAG`."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from wordweft.corpus import Sentence, Tags
from wordweft.formats import cells, parallel
from wordweft.formats.text import Row, Rows, TextFile

_TAGSETS = {
    "UPOS": "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X",
    "Penn": "CC CD DT EX FW IN JJ JJR JJS LS MD NN NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP "
    "SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB . , : `` '' $ # -LRB- -RRB- HYPH",
    "ILMT": "CC CL DEM ECH INJ INTF JJ NEG NN NNC NNP NNPC NST PRP PSP QC QF QO RB RDP RP SYM "
    "UNK UT VAUX VM WQ",
    "BIS": "JJ PSP RB",
}
_KNOWN = {name: set(tags.split()) for name, tags in _TAGSETS.items()}
_BIS = re.compile(r"(?:N|PR|DM|V|CC|RP|QT|RD)(?:[_-]+[A-Z]+)+")  # a category, then its subtypes
_TAG = re.compile(r"[A-Z][A-Z0-9_$+-]*|-[LR][RSC]B-|[.,:$#()]|``|''")
_HEADER = re.compile(r"[^\d\t\\/]+[\t,;][^\d\t\\/]+\t*")
_ID = re.compile(r' *"?(?=[\w.:-]*\d)[\w.:-]++"? *(\t|[,;](?![ \d\\/]))')
_SAMPLED_LINES = 500
_LEAST_TAGGED = 2 / 3
_LEAST_FOR_UNKNOWN_TAGSET = 12


@dataclass(frozen=True, slots=True)
class Notation:
    separator: str
    tagset: str

    def __str__(self) -> str:
        return f"word{self.separator}TAG, with {self.tagset or 'unfamiliar'} tags"

    def sentence(self, tagged: Sentence) -> Sentence:
        """The same tokens, with their tags apart. A token that has none is kept whole."""
        parts = [_split(token, self.separator) for token in tagged.tokens]
        tags = Tags(tuple(tag for _, tag in parts), self.tagset, "file")
        return replace(Sentence.tokenized(" ".join(word for word, _ in parts)), tags=tags)


def notation(texts: Iterable[str]) -> Notation | None:
    """How one side's sentences are tagged, if they are.

    Most tokens must have a tag, and the tags must be of a known tagset or behave like one: a few
    that recur, after words that are not in capitals themselves.
    """
    sample = islice(filter(str.strip, texts), _SAMPLED_LINES)
    tokens = [token for text in sample for token in text.split()]
    for separator in "\\/":
        parts = [part for token in tokens if (part := _split(token, separator))[1]]
        if len(parts) < max(2, _LEAST_TAGGED * len(tokens)):
            continue
        tags = [tag for _, tag in parts]
        if 2 * sum(word.isupper() for word, _ in parts) > len(parts) and len(set(tags)) < 3:
            continue  # as in DVD/CD
        recurring = len(parts) >= max(_LEAST_FOR_UNKNOWN_TAGSET, 2 * len(set(tags)))
        if (name := tagset(tags)) or (recurring and not all(word.isupper() for word, _ in parts)):
            return Notation(separator, name)
    return None


def tagset(tags: Sequence[str]) -> str:
    """The tagset that has the most of these tags, if it has three in four; otherwise ""."""
    known = Counter(name for tag in tags for name, listed in _KNOWN.items() if tag in listed)
    known["BIS"] += sum(bool(_BIS.fullmatch(tag)) for tag in tags)
    name, count = known.most_common(1)[0]
    return name if count and 4 * count >= 3 * len(tags) else ""


def read(source: TextFile, target: TextFile) -> Rows | None:
    """Two files, if either is tagged. Each may start its lines with ids, as ILCI corpora do."""
    (first, labels), (second, others) = _without_ids(source), _without_ids(target)
    if not (notation(first.lines) or notation(second.lines)):
        return None
    header = len(source.lines) - len(first.lines)
    rows = [
        replace(row, line=row.line + header, label=label or other)
        for row, label, other in zip(
            parallel.read(first, second).rows, labels, others, strict=False
        )
    ]
    notes = [
        f"{file.path.name}: the first column holds ids."
        for file, ids in ((source, labels), (target, others))
        if any(ids)
    ]
    return Rows(rows, notes=(*notes, *compare_ids(source, rows, others)))


def compare_ids(source: TextFile, rows: Sequence[Row], others: Sequence[str | None]) -> list[str]:
    """A note on the first row whose id is not the one that the target's file gives it."""
    return [
        f"{source.path.name}, line {row.line}: “{row.label}” is paired with “{other}”, since "
        "sentences are paired in order and not by id."
        for row, other in zip(rows, others, strict=False)
        if other and row.label != other
    ][:1]


def _without_ids(file: TextFile) -> tuple[TextFile, list[str | None]]:
    unchanged: tuple[TextFile, list[str | None]] = file, [None] * len(file.lines)
    headed = bool(file.lines and _HEADER.fullmatch(file.lines[0]))
    starts = [_ID.match(line) for line in file.lines[headed:] if line.strip(' \t,;"')]
    if not (starts and starts[0] and all(starts)):
        return unchanged
    separator, lines = starts[0][1], cells.plain(file)
    if separator != "\t" or cells.are_quoted(file, lines, headed=False):
        lines = cells.quoted(file, separator)
    lines = lines[headed:]
    if any(any(line.cells[2:]) for line in lines):
        return unchanged
    return replace(file, lines=[x[1] or "" for x in lines]), [x[0] or None for x in lines]


def _split(token: str, separator: str) -> tuple[str, str]:
    word, _, tag = token.rpartition(separator)
    if not word or not _TAG.fullmatch(tag):
        return token, ""
    return word.replace("\\/", "/"), tag  # the Penn Treebank escapes a word's own slash
