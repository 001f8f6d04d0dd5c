"""CoNLL-U, the format of Universal Dependencies: two files whose sentences pair up in order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from conllu.exceptions import ParseException
from conllu.parser import parse_comment_line, parse_line

from wordweft.corpus import Pair, Sentence, Tags
from wordweft.errors import UnevenFilesError, WordweftError
from wordweft.formats import tagged
from wordweft.formats.text import Row, Rows, TextFile

_FIELDS = ("id", "form", "lemma", "upos", "xpos")
_WORD_LINE = re.compile(r"1(?:-\d+)?(?:\t[^\t]*){9}\s*")
_NONE = ("_", "", None)


@dataclass(frozen=True, slots=True)
class Block:
    """One sentence of a file."""

    line: int
    label: str | None
    sentence: Sentence


@dataclass(frozen=True, slots=True)
class _Word:
    form: str
    upos: str
    xpos: str


def matches(file: TextFile) -> bool:
    first = next((line for line in file.lines if line.strip() and line[0] != "#"), "")
    return bool(_WORD_LINE.fullmatch(first))


def read(files: Sequence[TextFile]) -> tuple[Rows, tuple[Pair, ...]]:
    """The pairs of some files, of which at least one matches."""
    if len(files) != 2 or not all(map(matches, files)):
        raise WordweftError(
            f"{next(filter(matches, files)).path} is CoNLL-U, which holds one language; "
            "give its translation as a second CoNLL-U file."
        )
    source, target = files
    (ours, our_note), (theirs, their_note) = sentences(source), sentences(target)
    if len(ours) != len(theirs):
        message = (
            f"{source.path} has {len(ours):,} sentences but {target.path} has {len(theirs):,}, "
            "so they can't be paired."
        )
        raise UnevenFilesError(message, *([b.sentence.text for b in x] for x in (ours, theirs)))
    pairs = tuple(
        Pair(a.sentence, b.sentence, a.label or b.label) for a, b in zip(ours, theirs, strict=True)
    )
    rows = [
        Row(block.line, pair.source.text, pair.target.text, label=pair.label)
        for block, pair in zip(ours, pairs, strict=True)
    ]
    ids = tagged.compare_ids(source, rows, [block.label for block in theirs])
    return Rows(rows, tokenized=True, notes=(our_note, their_note, *ids)), pairs


def sentences(file: TextFile) -> tuple[list[Block], str]:
    """The sentences, and a note on how they were read.

    Tokens are the numbered words, which tags and other tools' links refer to. So a multi-word
    token gives its parts, and an empty node gives nothing.
    """
    parsed = [(lines[0][0], _label(lines), _words(file, lines)) for lines in _paragraphs(file)]
    every = [word for *_, words in parsed for word in words]
    universal = any(word.upos for word in every)
    given = [tag for word in every if (tag := word.upos if universal else word.xpos)]
    tagset = tagged.tagset(given)

    def sentence(words: list[_Word]) -> Sentence:
        tags = tuple(word.upos if universal else word.xpos for word in words)
        untagged = Sentence.tokenized(" ".join(word.form for word in words))
        return replace(untagged, tags=Tags(tags, tagset, "file")) if given else untagged

    note = f"read as CoNLL-U, with {(tagset or 'unfamiliar') if given else 'no'} tags"
    if count := sum(bool(re.match(r"\d+-\d+\t", line)) for line in file.lines):
        note += f"; multi-word tokens ({count:,}) were split into their words"
    blocks = [Block(line, label, sentence(words)) for line, label, words in parsed if words]
    return blocks, f"{file.path.name}: {note}."


def _paragraphs(file: TextFile) -> Iterator[list[tuple[int, str]]]:
    runs = groupby(enumerate(file.lines, 1), key=lambda line: bool(line[1].strip()))
    return (list(lines) for filled, lines in runs if filled)


def _label(lines: list[tuple[int, str]]) -> str | None:
    comments = (pair for _, line in lines if line[0] == "#" for pair in parse_comment_line(line))
    return dict(comments).get("sent_id")


def _words(file: TextFile, lines: list[tuple[int, str]]) -> list[_Word]:
    words: list[_Word] = []
    for number, line in lines:
        if line[0] == "#":
            continue
        try:
            token = parse_line(line, _FIELDS)
        except ParseException:
            token = None
        if not token or len(token) < len(_FIELDS) or not token["form"].strip():
            raise file.error(number, "this is not a CoNLL-U line of id, word, lemma and tags")
        if isinstance(token["id"], tuple):
            continue
        if token["id"] != len(words) + 1:
            raise file.error(
                number, f"word {len(words) + 1} should be next; look for a missing or blank line"
            )
        upos, xpos = ("" if token[field] in _NONE else token[field] for field in ("upos", "xpos"))
        # A word may hold a space, which in tokenised text would end it.
        words.append(_Word(token["form"].strip().replace(" ", "\N{NO-BREAK SPACE}"), upos, xpos))
    return words
