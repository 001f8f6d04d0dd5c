"""Reading the verses of a book of Scripture in USFM, without its notes and headings.

usfmtc gives the tokens and says what each marker is. Its tree is not used, because that loses
the text after a bar, which many Indian languages type for a danda.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice, pairwise
from typing import Any

from wordweft import limits
from wordweft.errors import WordweftError
from wordweft.formats.text import SAMPLE, TextFile

_VERSE = re.compile(rb"\\v[ \t]+[^\s\\]")
_TOOLBOX = re.compile(rb"^\\(?:tx|mb|ref) [^\\]*$", re.MULTILINE)
_BOOK = re.compile(rb"\\id[ \t]+(\w{3})\b")
_MOST_BOOKS = 200
_MARKS = "\u200e\u200f"
_NUMBER = re.compile(
    rf"\s*(\d{{1,4}})[a-e]?\b(?:[{_MARKS}]*[-–,][{_MARKS}]*(\d{{1,4}})[a-e]?\b)*[{_MARKS}]*|\s*(\d{{1,4}})"
)
_OUTSIDE = ("header", "introduction", "otherpara", "sectionpara", "title")
_ASIDES = ("footnote", "crossreference", "attribute")
_OTHER_ASIDES = ("fig", "rq", "fm", "efm")
_WITH_ATTRIBUTES = ("w", "rb", "jmp", "k", "xt", "ref", "fig", "tl", "wl", "ta", "wg", "wh", "wa")


@dataclass(slots=True)
class Verse:
    """Or several that are written as one. Text before a chapter's first verse is verse 0."""

    line: int
    chapter: int
    first: int
    last: int
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        text = re.sub(r"(?<!\\)~", "\N{NO-BREAK SPACE}", "".join(self.pieces))
        return re.sub(r"[ \t\n]+", " ", re.sub(r"\\([\\|~])", r"\1", text)).strip(" ")


def matches(file: TextFile) -> bool:
    if not any(line.lstrip().startswith(("\\id ", "\\c ", "\\v ")) for line in file.top):
        return False
    return bool(_VERSE.search(file.data, 0, SAMPLE)) and not _TOOLBOX.search(file.data, 0, SAMPLE)


def books(file: TextFile) -> list[tuple[str, TextFile]]:
    """Each with its code, such as RUT, or with "". A file may hold several, one after another."""
    limits.check_size(file.path, len(file.data), limits.LARGEST_FIELD_TEXT)
    if not (starts := list(islice(_BOOK.finditer(file.data), _MOST_BOOKS + 1))):
        return [("", file)]
    if len(starts) > _MOST_BOOKS:
        raise WordweftError(f"{file.path} passes the limit of {_MOST_BOOKS} books.")
    found, places = [], [0, *(start.start() for start in starts[1:]), len(file.data)]
    for code, (start, end) in zip(starts, pairwise(places), strict=True):
        above = b"\n" * file.data.count(b"\n", 0, start)  # so that its lines keep their numbers
        found.append((code[1].decode().upper(), TextFile(file.path, above + file.data[start:end])))
    return found


def place(code: str) -> int:
    """A book's place in the Bible."""
    from usfmtc.reference import allbooks

    return int(allbooks.index(code) if code in allbooks else len(allbooks))


def verses(file: TextFile) -> list[Verse]:
    limits.check_count(file.path, len(_VERSE.findall(file.data)), "verses")
    collector = _VerseCollector(file)
    for number, line in file.numbered():
        for marker, text in _marked(file, number, line) if line else ():
            collector.take(number, marker, text)
    return collector.verses


def _marked(file: TextFile, number: int, line: str) -> Iterator[tuple[str, str]]:
    """Each marker with the text after it. Text that goes on from the line above has none."""
    from usfmtc.usfmparser import Attribs, AttribText, Lexer, OptBreak, Tag

    marker, text = "", ""
    try:
        tokens = list(Lexer(f"{line}\n", _parser()))
    except (AttributeError, UnboundLocalError, ValueError, OverflowError):
        raise file.error(number, "the USFM is damaged") from None
    for token in tokens:
        if isinstance(token, Tag):
            yield marker, text
            marker, text = str(token).lstrip("+"), ""
        elif isinstance(token, OptBreak):
            text += " " if not text.endswith(":") else "//"
        elif isinstance(token, AttribText):
            is_attribute = marker in _WITH_ATTRIBUTES or marker.endswith(("-s", "-e"))
            text += "" if is_attribute else f"|{token}"
        elif not isinstance(token, Attribs):
            text += str(token)
    _parser().errors.clear()
    yield marker, text


@lru_cache(maxsize=1)
def _parser() -> Any:
    from usfmtc.usfmparser import USFMParser

    return USFMParser("", version=[3, 0])


@lru_cache(maxsize=1000)
def _category(marker: str) -> str:
    """Some tools add levels of their own, such as `\\s5`."""
    known = _parser().grammar.marker_categories
    if marker in ("d", "id", "periph"):  # a psalm's title is a heading too
        return "title"
    return str(known.get(marker) or known.get(marker.rstrip("0123456789-"), ""))


class _VerseCollector:
    def __init__(self, file: TextFile) -> None:
        self.verses: list[Verse] = []
        self._file = file
        self._chapter = 0
        self._in_verse = False
        """Or else in a heading or an introduction."""
        self._in_sidebar = False
        self._aside = ""
        """The marker of the note or picture that is open."""

    def take(self, line: int, marker: str, text: str) -> None:
        category = _category(marker)
        if marker and not marker.endswith("*") and text[:1] in (" ", "\t", "\n"):
            text = text[1:]  # it only ends the marker
        if marker in ("c", "v"):
            text = self._begin(line, marker, text)
        elif marker in ("esb", "esbe"):
            self._in_sidebar = marker == "esb"
        elif marker in ("rem", "pb", "cp", "s5"):  # a verse goes on after these lines
            text = " "
        elif category in _OUTSIDE:
            self._in_verse, self._aside = False, ""
        elif category in ("versepara", "list") or marker == "tr":
            self._in_verse, self._aside, text = self._chapter > 0, "", f" {text}"
        elif category == "cell":
            text = f" {text}"
        elif marker == f"{self._aside}*":
            self._aside = ""
        elif category in _ASIDES or marker in _OTHER_ASIDES:
            self._aside = self._aside or marker
        if self._in_verse and not (self._aside or self._in_sidebar):
            self._add(line, text)

    def _begin(self, line: int, marker: str, text: str) -> str:
        """Returns the text after the number. A note that nobody closed ends here."""
        if not (number := _NUMBER.match(text)):
            raise self._file.error(line, f"\\{marker} has no number after it")
        first = int(number[1] or number[3])
        self._in_verse, self._in_sidebar, self._aside = True, False, ""
        if marker == "c":
            self._chapter = first
        else:
            self._chapter = self._chapter or 1  # a book of one chapter may not number it
            self.verses.append(Verse(line, self._chapter, first, max(first, int(number[2] or 0))))
        return text[number.end() :]

    def _add(self, line: int, text: str) -> None:
        if not self.verses or self.verses[-1].chapter != self._chapter:
            if not text.strip():
                return
            self.verses.append(Verse(line, self._chapter, 0, 0))
        self.verses[-1].pieces.append(text)
