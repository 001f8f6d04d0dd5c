"""Reading and writing labelled spans in a BIO file, which has a word and its label to a line."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from statistics import mode

from wordweft.corpus import Pair
from wordweft.errors import WordweftError
from wordweft.files import read_bytes
from wordweft.formats import conllu, sheets, workbook
from wordweft.formats.rows import unbroken
from wordweft.formats.tagged import TaggedWords
from wordweft.formats.text import InputFile, TextFile, decode
from wordweft.links import Alignment, Side
from wordweft.text.labelled_spans import OUTSIDE

_LineCells = list[str]
_LABEL = re.compile(r"([BIESLUM])(?:[-_ ](.+))?|(.+)-([BIESLUM])", re.IGNORECASE)
_BOUNDARY = re.compile(r"-DOCSTART-|</?s>|</?(?:doc|sentence)\b.*", re.IGNORECASE)
_COUNTER = re.compile(r"(?:sentence\W*)?\d*", re.IGNORECASE)
_WORD_HEADING = re.compile(r"(?:word|token|form|text)s?", re.IGNORECASE)
_NER = re.compile(rb"[\t|]NER?=", re.IGNORECASE)
_BLANKS = ("", "_", "-")
_UNNAMED = "SPAN"
_SAMPLE, _WIDEST = 5000, 50  # lines, and columns


@dataclass(frozen=True, slots=True)
class LabelledText:
    """The sentences of a file, with a BIO label as each word's tag."""

    file: InputFile
    sentences: Sequence[TaggedWords]


@dataclass(frozen=True, slots=True)
class _BioColumns:
    word: int
    label: int
    width: int
    bare: bool
    """Whether the labels lack B and I, as in `PER PER O`."""

    def label_in(self, cells: _LineCells) -> tuple[str, str] | None:
        if len(cells) <= max(self.word, self.label):
            return None
        if (cell := cells[self.label]) in _BLANKS:
            return OUTSIDE, ""
        return ("I", "_".join(cell.split())) if self.bare and cell != OUTSIDE else _parsed(cell)

    def is_header(self, cells: _LineCells) -> bool:
        """Among bare labels, a heading would pass for one."""
        named = _WORD_HEADING.fullmatch(cells[self.word]) and cells[self.label] != OUTSIDE
        return self.bare and bool(named)

    def is_comment(self, cells: _LineCells) -> bool:
        """A word may begin with # too."""
        return cells[0][:1] == "#" and (len(cells) != self.width or not self.label_in(cells))


def read(path: Path, encoding: str | None = None) -> LabelledText:
    """Takes the schemes BIO, IOB1, BIOES, BILOU and IO, or CoNLL-U with `NER=` in MISC."""
    if workbook.matches(data := read_bytes(path)):
        lines = workbook.read(book := workbook.Workbook(path, data)).lines
        return _labelled(book, lambda: ((line.number, line.cells) for line in lines))
    file = decode(path, data, encoding)
    if conllu.matches(file) and _NER.search(file.data):
        return _checked(file, conllu.labelled(file))
    split = max(_splitters(file), key=lambda each: _fit(file, each))
    return _labelled(file, lambda: ((number, split(line)) for number, line in file.numbered()))


def _splitters(file: TextFile) -> Iterator[Callable[[str], _LineCells]]:
    """Of those that fit a file equally well, the first is the likeliest."""

    def at_tabs(line: str) -> _LineCells:
        return [cell.strip() for cell in line.split("\t")] if "\t" in line else line.split()

    def as_sheet(separator: str) -> Callable[[str], _LineCells]:
        def split(line: str) -> _LineCells:
            cells = next(csv.reader([line], delimiter=separator), [])
            return [sheets.unguarded(cell.strip()) for cell in cells]

        return split

    if b'""""' in file.data:  # a spreadsheet has quoted a quotation mark
        yield as_sheet("\t")
    yield at_tabs
    yield str.split
    yield from map(as_sheet, ",;|\t ")


def _fit(file: TextFile, split: Callable[[str], _LineCells]) -> int:
    return sum(len(cells) > 1 and any(map(_parsed, cells)) for cells in map(split, file.top))


@lru_cache(maxsize=1 << 12)
def _parsed(cell: str) -> tuple[str, str] | None:
    """The letter of a label, and its name."""
    if cell.upper() == OUTSIDE:
        return OUTSIDE, ""
    if not (match := _LABEL.fullmatch(cell)):
        return None
    return (match[1] or match[4]).upper(), "_".join((match[2] or match[3] or _UNNAMED).split())


def _columns(file: InputFile, sample: Iterable[_LineCells]) -> _BioColumns:
    """The labels are in the last column that has any, unless it only nests spans in the others."""
    rows = [cells for cells in sample if len(cells) > 1 and any(cells) and cells[0] != "#"]
    width = min(mode(map(len, rows)), _WIDEST) if rows else 0
    columns = [Counter(cells[n] for cells in rows if n < len(cells)) for n in range(width)]

    def share(n: int, test: Callable[[str], object]) -> float:
        return sum(count for cell, count in columns[n].items() if test(cell)) / len(rows)

    names = [{found[1] for found in map(_parsed, cells) if found} - {""} for cells in columns]
    outside = [share(n, lambda cell: cell.upper() == OUTSIDE) for n in range(width)]
    fitting = [share(n, lambda cell: cell in _BLANKS or _parsed(cell)) for n in range(width)]
    marked = [n for n in range(width) if outside[n] > 0.3 or (names[n] and fitting[n] > 0.6)]
    if not marked:
        raise WordweftError(
            f"{file.path} has no column of labels such as B-PER, I-PER and O; "
            "give a word and its label on each line."
        )
    label = marked[-1]
    for earlier in marked[-2::-1]:
        if names[label] <= names[earlier] and outside[label] > outside[earlier]:
            label = earlier
    others = [n for n in range(width) if n != label]
    headers = (cells for cells in rows[:5] if len(cells) == width and not _parsed(cells[label]))
    headed = (n for cells in headers for n in others if _WORD_HEADING.fullmatch(cells[n]))
    wordy = (n for n in others if share(n, _COUNTER.fullmatch) < 0.9)
    return _BioColumns(next(chain(headed, wordy, others)), label, width, bare=not names[label])


def _labelled(
    file: InputFile, rows: Callable[[], Iterator[tuple[int, _LineCells]]]
) -> LabelledText:
    """A title, a header and comments are passed over. Any other line must have a label."""
    columns = _columns(file, (cells for _, cells in islice(rows(), _SAMPLE)))
    sentences: list[TaggedWords] = []
    spellings: dict[str, str] = {}
    open_name, opened_by, last, begun = "", "", -1, False
    for number, cells in rows():
        if not any(cells) or _BOUNDARY.fullmatch(cells[0]) or columns.is_comment(cells):
            continue
        found = columns.label_in(cells)
        if not begun and (not found or columns.is_header(cells)):
            sentences, last = [], -1  # the rows above it were a title
            continue
        if not found:
            line = " ".join(cells).strip()
            raise file.error(number, f"“{line:.40}” is not a word with a label such as B-PER or O")
        if number > last + 1:
            sentences.append(TaggedWords(number))
            open_name = open_name if opened_by == "B" else ""  # B-X, a stray blank line, and I-X
        last, begun = number, begun or bool(cells[columns.label])
        letter, name = found[0], spellings.setdefault(found[1].casefold(), found[1])
        if word := cells[columns.word]:
            if begins := letter in "BSU" or name != open_name:
                opened_by = letter
            sentences[-1].add(word, f"{'B' if begins else 'I'}-{name}" if name else OUTSIDE)
            open_name = "" if letter in "ELSU" else name
    return _checked(file, sentences)


def _checked(file: InputFile, sentences: Sequence[TaggedWords]) -> LabelledText:
    if not any(label not in ("", OUTSIDE) for each in sentences for label in each.tags):
        raise WordweftError(f"{file.path} has no labelled span, such as a word with B-PER.")
    return LabelledText(file, sentences)


def dump(side: Side, number: int, pair: Pair, alignment: Alignment | None) -> str:
    """Other tools take the first column and the last. The one between says who gave the label."""
    sentence = pair.side(side)
    values = sentence.labels.values if sentence.labels else [""] * len(sentence)
    makers = ["given" if value else "unlabelled" for value in values]
    for place in sentence.labels.projected if sentence.labels else ():
        makers[place] = "projected"
    rows = zip(unbroken(sentence.tokens), makers, values, strict=True)
    lines = [f"{word}\t{maker}\t{value or OUTSIDE}\n" for word, maker, value in rows]
    return "".join(lines) + "\n" if lines else ""
