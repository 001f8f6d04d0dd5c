"""Pairing two translations of Scripture verse by verse, from two books or two folders of books."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from wordweft import limits
from wordweft.errors import WordweftError
from wordweft.files import BOOK_ENDINGS, read_bytes
from wordweft.formats import usfm
from wordweft.formats.rows import RawCorpus, RawPair
from wordweft.formats.text import InputFile, TextFile, read_text
from wordweft.formats.usfm import Verse


@dataclass(frozen=True)
class BookFolder(InputFile):
    books: tuple[TextFile, ...] = ()


def load(folder: Path, encoding: str | None) -> BookFolder:
    """The books that are directly in it. A Paratext project has many other files."""
    try:
        listed = [path for path in sorted(folder.iterdir()) if path.suffix.lower() in BOOK_ENDINGS]
        paths = [path for path in listed if path.is_file() and not path.name.startswith(".")]
        limits.check_size(folder, sum(path.stat().st_size for path in paths), limits.LARGEST_FILE)
    except OSError as error:
        raise WordweftError(f"{folder} can't be read ({error.strerror}).") from None
    files = [read_text(path, encoding) for path in paths if _may_be_a_book(path)]
    if not (books := [file for file in files if usfm.matches(file)]):
        raise WordweftError(f"{folder} is a folder, and holds no books in USFM; choose a file.")
    notes = [note for book in books for note in book.notes]
    if others := [file.path.name for file in files if not usfm.matches(file)]:
        notes.append(
            f"{folder.name}: these have no verses, and were left out: {', '.join(others)}."
        )
    return BookFolder(folder, b"", tuple(notes), tuple(books))


def _may_be_a_book(path: Path) -> bool:
    return path.suffix.lower() != ".txt" or b"\\id " in read_bytes(path, 100).replace(b"\0", b"")


def matches(file: InputFile) -> bool:
    return isinstance(file, BookFolder) or (isinstance(file, TextFile) and usfm.matches(file))


def read(source: InputFile, target: InputFile) -> RawCorpus:
    ours, theirs = _books(source), _books(target)
    if len(ours) == len(theirs) == 1 and ("" in ours or "" in theirs):
        code = max([*ours, *theirs])
        ours, theirs = ({code: next(iter(side.values()))} for side in (ours, theirs))
    if not (shared := sorted(ours.keys() & theirs.keys(), key=lambda c: (usfm.place(c), c))):
        raise WordweftError(
            f"{source.path} holds {', '.join(ours)}, but {target.path} holds {', '.join(theirs)}; "
            "give two translations of the same book."
        )
    rows, uneven, repeated = list[RawPair](), list[str](), list[str]()
    for code in shared:
        sides = usfm.verses(ours[code]), usfm.verses(theirs[code])
        rows += _paired(code, ours[code], *sides)
        limits.check_count(source.path, len(rows), "or more verses")
        last = [{verse.chapter: verse.last for verse in side} for side in sides]
        uneven += [
            f"{code} {n}".strip() for n in last[0] if last[1].get(n, last[0][n]) != last[0][n]
        ]
        for side in sides:
            counts = Counter((verse.chapter, verse.first) for verse in side)
            repeated += [f"{code} {c}:{v}".strip() for (c, v), n in counts.items() if n > 1]
    notes = [source.note("read as USFM, and paired by verse, without notes and headings")]
    for file, own in ((source, ours), (target, theirs)):
        if alone := [code for code in own if code not in shared]:
            notes.append(file.note(f"the other side lacks {', '.join(alone)}, which was left out"))
    for file, labels, finding in (
        (source, [row.label or "" for row in rows if not row.source], "this side lacks the verse"),
        (target, [row.label or "" for row in rows if not row.target], "this side lacks the verse"),
        (source, repeated, "a verse comes in several parts, which were joined"),
        (
            source,
            uneven,
            "the last verses differ, so the two sides may number their verses differently",
        ),
    ):
        more = f" and {len(labels) - 1:,} more" if len(labels) > 1 else ""
        notes += [f"{file.path.name}, {labels[0]}{more}: {finding}."] if labels else []
    return RawCorpus(rows, notes=tuple(notes))


def _books(file: InputFile) -> dict[str, TextFile]:
    found: dict[str, TextFile] = {}
    for book in file.books if isinstance(file, BookFolder) else [file]:
        assert isinstance(book, TextFile)
        for code, part in usfm.books(book):
            if (other := found.setdefault(code, part)) is not part:
                raise WordweftError(
                    f"{other.path} and {book.path} both hold {code or 'a book with no code'}; "
                    "keep one of them in the folder."
                )
    return found


def _paired(code: str, file: TextFile, *sides: list[Verse]) -> Iterator[RawPair]:
    """A range of verses on either side takes in the verses that it overlaps."""
    groups: list[tuple[Verse, tuple[list[str], list[str]]]] = []
    placed = [(verse, side) for side, verses in enumerate(sides) for verse in verses]
    for verse, side in sorted(placed, key=lambda each: (each[0].chapter, each[0].first)):
        span = groups[-1][0] if groups else None
        if span and span.chapter == verse.chapter and verse.first <= span.last:
            span.last = max(span.last, verse.last)
        else:
            line = verse.line if side == 0 or not span else span.line
            groups.append((Verse(line, verse.chapter, verse.first, verse.last), ([], [])))
        groups[-1][1][side].append(verse.text)
    for span, texts in groups:
        source, target = (" ".join(filter(None, side)) for side in texts)
        chapter = f"{code} {span.chapter}".strip()
        label = f"{chapter}:{span.first}" + (f"-{span.last}" if span.last > span.first else "")
        if max(len(source), len(target)) > limits.LONGEST_LINE:
            cause = f"{label} passes the limit of {limits.LONGEST_LINE:,} characters"
            raise file.error(span.line, cause)
        if source or target:
            yield RawPair(span.line, source, target, None, label, chapter)
