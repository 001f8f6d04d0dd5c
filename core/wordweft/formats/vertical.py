"""Reading tagged text with a word to a line: plain columns, and Shakti Standard Format."""

import re

from wordweft import limits
from wordweft.formats import tagged
from wordweft.formats.rows import RawSide
from wordweft.formats.tagged import TaggedWords
from wordweft.formats.text import TextFile

_COLUMNS = re.compile(r"[ \t]*(?:\d+\t)?([^ \t]+)[ \t]+([^ \t]+)(?:\t.*| +[BIO](?:-\S+)?)?[ \t]*")
_BOUNDARY = re.compile(r"\s*(?:(?:</?s>|-DOCSTART-)(?:\s.*)?)?")
_HEADER = re.compile(r"\s*(?:word|token|form)s?\s+(?:pos|tag)s?\s*", re.IGNORECASE)
_SENTENCE = re.compile(r"""\s*<Sentence\b(?:[^>]*?\bid\s*=\s*["']?([^"'\s>]+))?""", re.IGNORECASE)
_TEXT_BLOCK = re.compile(r"""\s*<tb\b[^>]*?\bnumber\s*=\s*["']?([^"'\s>]+)""")
_ADDRESS = re.compile(r"\d[\d.]*")


def matches_columns(file: TextFile) -> bool:
    lines = [line for line in file.top if not _BOUNDARY.fullmatch(line)]
    found = [match for line in lines if (match := _COLUMNS.fullmatch(line))]
    words = [(match[1], match[2]) for match in found if tagged.is_tag(match[2])]
    return len(words) >= max(2, 0.75 * len(lines)) and tagged.are_tagged(words)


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
    return tagged.side(file, sentences, "a word and its tag to a line")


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
    return tagged.side(file, sentences, "Shakti Standard Format")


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
