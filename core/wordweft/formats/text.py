"""A text file as lines, and the rows that the formats make of them."""

import re
from dataclasses import dataclass
from pathlib import Path

import chardet

from wordweft.errors import WordweftError
from wordweft.files import read_bytes

_LIKE_ASCII = ("hz", "utf-7")  # their escapes, ~{ and +, occur in ordinary text


@dataclass(frozen=True, slots=True)
class TextFile:
    path: Path
    lines: list[str]
    encoding: str

    def error(self, line: int, cause: str) -> WordweftError:
        return WordweftError(f"{self.path}, line {line}: {cause}.")


@dataclass(frozen=True, slots=True)
class Row:
    """One pair as a file gives it."""

    line: int
    source: str
    target: str
    links: str | None = None
    label: str | None = None


@dataclass(frozen=True, slots=True)
class Rows:
    rows: list[Row]
    tokenized: bool = False
    languages: tuple[str, str] = ("", "")
    notes: tuple[str, ...] = ()


def read_text(path: Path) -> TextFile:
    data = read_bytes(path)
    found = chardet.detect(data, max_bytes=len(data) + 1, exclude_encodings=_LIKE_ASCII)
    encoding = found["encoding"]
    try:
        text = data.decode(encoding or "")
    except (LookupError, UnicodeError):
        raise WordweftError(
            f"{path} is not a text file; unpack it, or save it as CSV or text in UTF-8."
        ) from None
    # Not splitlines(), which also breaks at characters that occur inside sentences.
    lines = re.split(r"\r*\n|\r", text)
    return TextFile(path, lines if lines[-1] else lines[:-1], str(encoding))
