"""A file that is being read: its lines of text, and the errors and notes that name it."""

import codecs
import io
import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import ClassVar

from wordweft import limits
from wordweft.errors import WordweftError
from wordweft.files import read_bytes
from wordweft.formats import unsupported
from wordweft.formats.choices import ChoiceError

_LIKE_ASCII = ("hz", "utf-7")  # their escapes, ~{ and +, occur in ordinary text
_LINE_END = r"\r\r\n|\r\n?|\n"
SAMPLE = 1 << 20


@dataclass(frozen=True)
class InputFile:
    UNIT: ClassVar = "line"

    path: Path
    data: bytes
    notes: tuple[str, ...] = ()

    def error(self, line: int, cause: str) -> WordweftError:
        return WordweftError(f"{self.path}, {self.UNIT} {line}: {cause}.")

    def note(self, finding: str) -> str:
        return f"{self.path.name}: {finding}."

    def note_on(self, lines: Sequence[int], finding: str, unit: str = "") -> list[str]:
        """One note for a finding on any number of lines, and none if there are no lines."""
        if not lines:
            return []
        more = f" and {len(lines) - 1:,} more" if len(lines) > 1 else ""
        return [f"{self.path.name}, {unit or self.UNIT} {lines[0]}{more}: {finding}."]


class TextFile(InputFile):
    """Its data is in UTF-8, with LF alone ending a line. Limits are checked before it grows."""

    @cached_property
    def top(self) -> list[str]:
        """The start of the first lines that aren't blank, from which to tell the format."""
        lines = self.data[:SAMPLE].decode(errors="ignore").split("\n", 10_000)
        return [line[:10_000] for line in lines[:10_000] if line.strip()][:100]

    @cached_property
    def lines(self) -> list[str]:
        """For formats that have a line to a pair."""
        self.check_count()
        return [line for _, line in self.numbered()]

    def numbered(self, longest: int | None = None) -> Iterator[tuple[int, str]]:
        """One line at a time, with its number."""
        self._check_length(longest or limits.LONGEST_LINE)
        # Not splitlines(), which also breaks at characters that occur inside sentences.
        return enumerate((line.removesuffix(b"\n").decode() for line in io.BytesIO(self.data)), 1)

    def check_count(self) -> None:
        count = self.data.count(b"\n", 0, -1) + 1  # the last line may lack its end
        if count > limits.MOST_PAIRS + 1:  # one may be a header
            limits.check_count(self.path, count, "lines")

    def _check_length(self, longest: int) -> None:
        """Leaps `longest` bytes at a time, and looks closer only where no line ends in them."""
        data, start = self.data, 0
        while len(data) - start > longest:
            if (end := data.rfind(b"\n", start, start + longest + 1)) < 0:
                line = data[start : start + 4 * (longest + 1)].partition(b"\n")[0]
                if len(line.decode(errors="ignore")) > longest:
                    number = data.count(b"\n", 0, start) + 1
                    raise self.error(number, f"the line passes the limit of {longest:,} characters")
                end = start + len(line)
            start = end + 1


def read_text(path: Path, encoding: str | None = None) -> TextFile:
    return decode(path, read_bytes(path), encoding)


def decode(path: Path, data: bytes, chosen: str | None = None) -> TextFile:
    if document := unsupported.describe(data):
        raise WordweftError(f"{path} is {document}.")
    encoding = _named(chosen) if chosen else _detected(path, data)
    try:
        data = _as_utf8(data, encoding)
    except UnicodeError:
        raise _damaged(path, data, encoding) from None
    if b"\r" in data:
        data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    file = TextFile(path, data.removeprefix(codecs.BOM_UTF8))
    notes = unsupported.check_letters(path, file.top)
    if not (chosen or encoding.lower().startswith(("utf", "ascii"))):
        notes.append(f"{path.name} is not UTF-8 and was read as {encoding}; check its letters.")
    return replace(file, notes=tuple(notes)) if notes else file


def _named(encoding: str) -> str:
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        raise WordweftError(f"“{encoding}” is not an encoding, such as utf-8 or cp1252.") from None
    return encoding


def _detected(path: Path, data: bytes) -> str:
    import chardet

    detect = partial(chardet.detect, data, exclude_encodings=_LIKE_ASCII)
    encoding = detect(max_bytes=SAMPLE)["encoding"]
    # Letters of UTF-8 settle it. Otherwise the letters that do may come at the very end.
    if len(data) > SAMPLE and not (encoding or "").lower().startswith("utf-8"):
        encoding = detect(max_bytes=len(data) + 1)["encoding"]
    if not encoding:
        raise WordweftError(
            f"{path} is not a text file; unpack it, or save it as XLSX, CSV or text in UTF-8."
        )
    if not encoding.lower().startswith(("utf", "ascii")):
        # Old encodings seldom spell a letter of UTF-8 by chance, so many of those mean damage.
        sample = re.sub(rb"[\0-\x7f]+", b" ", data[: 20 * SAMPLE]).decode(errors="replace")
        if 2 * sample.count("\ufffd") <= len(sample.replace(" ", "")) > 0:
            return "UTF-8"
    return encoding


def _as_utf8(data: bytes, encoding: str) -> bytes:
    pieces = (data[start : start + SAMPLE] for start in range(0, len(data), SAMPLE))
    texts = codecs.iterdecode(pieces, encoding)
    if codecs.lookup(encoding).name in ("ascii", "utf-8", "utf-8-sig"):
        deque(texts, maxlen=0)  # checks it, and spares a large file the copy
        return data
    return b"".join(map(str.encode, texts))


def _damaged(path: Path, data: bytes, encoding: str) -> WordweftError:
    place = ""
    try:
        data.decode(encoding)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, errors="ignore")
        place = f", line {len(re.split(_LINE_END, before))}"
    except UnicodeError:
        pass
    return ChoiceError(
        f"{path}{place}: a letter is damaged, or is not in {encoding} like the rest; retype it, "
        "or choose another encoding.",
        "encoding",
    )
