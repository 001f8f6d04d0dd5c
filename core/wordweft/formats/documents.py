"""Reading a document in one language, from Word or from plain text, as paragraphs or as lines."""

from dataclasses import dataclass
from pathlib import Path

from wordweft.errors import WordweftError
from wordweft.files import read_bytes
from wordweft.formats import unsupported, word, wrapping
from wordweft.formats.text import InputFile, TextFile, decode


@dataclass(frozen=True, slots=True)
class Document:
    raw_lines: list[str]
    """With the blank ones. In Word, both a paragraph and a line break end a line."""
    notes: tuple[str, ...] = ()

    @classmethod
    def typed(cls, text: str) -> "Document":
        return cls(text.splitlines())

    @property
    def lines(self) -> list[str]:
        """Those that are not blank."""
        return [line.strip() for line in self.raw_lines if line.strip()]

    @property
    def paragraphs(self) -> list[str]:
        """A line is a paragraph, unless the text is hard-wrapped."""
        return wrapping.paragraphs(self.raw_lines)


def paragraphs(path: Path, encoding: str | None = None) -> list[str]:
    return read(path, encoding).paragraphs


def read(path: Path, encoding: str | None = None) -> Document:
    data = read_bytes(path)
    return of(word.WordFile(path, data) if word.matches(data) else decode(path, data, encoding))


def of(file: InputFile) -> Document:
    if isinstance(file, TextFile):
        unsupported.refuse_text(file.path, file.top)
        document = Document(file.lines, file.notes)
    else:
        body = word.read(file)
        lines = [line for text in body.paragraphs for line in text.split("\n")]
        document = Document(lines, tuple(body.notes))
    if not any(map(str.strip, document.raw_lines)):
        raise WordweftError(f"{file.path} holds no text.")
    return document
