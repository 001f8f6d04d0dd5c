"""Reading a document in one language, from Word or from plain text, as paragraphs or as lines."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import fmean

from wordweft.errors import WordweftError
from wordweft.files import read_bytes
from wordweft.formats import unsupported, word, wrapping
from wordweft.formats.choices import Choices
from wordweft.formats.text import InputFile, TextFile, decode
from wordweft.text.sentences import split

_SAMPLED_LINES = 60
_OVER_ONE, _SEVERAL, _MANY = 1.25, 1.8, 2.8
"""Sentences to a line, on average. The verses of a Bible have up to about two."""


@dataclass(frozen=True, slots=True)
class WrittenText:
    raw_lines: list[str]
    """With the blank ones. In Word, both a paragraph and a line break end a line."""
    notes: tuple[str, ...] = ()

    @classmethod
    def typed(cls, text: str) -> "WrittenText":
        return cls(text.splitlines())

    @property
    def lines(self) -> list[str]:
        """Those that are not blank."""
        return [line.strip() for line in self.raw_lines if line.strip()]

    @property
    def paragraphs(self) -> list[str]:
        """A line is a paragraph, unless the text is hard-wrapped."""
        return wrapping.paragraphs(self.raw_lines)

    @property
    def words(self) -> list[str]:
        """The first few hundred."""
        return " ".join(self._start).split()[:500]

    @property
    def _start(self) -> list[str]:
        return list(islice(filter(str.strip, self.raw_lines), _SAMPLED_LINES))

    def has_lines_of(self, sentences: float, letters: int = 0) -> bool:
        """Whether its lines are at least this long, on average."""
        lines = self._start
        if not lines or fmean(map(len, lines)) < letters:
            return False
        return fmean(len(split(line[:5000])) for line in lines) >= sentences


class RunningTextError(WordweftError):
    """The text is in paragraphs, so its sentences must be paired before it can be read."""

    def __init__(self, message: str, texts: tuple[WrittenText, WrittenText]) -> None:
        super().__init__(message)
        self.texts = texts


def paragraphs(path: Path, encoding: str | None = None) -> list[str]:
    return read(path, encoding).paragraphs


def read(path: Path, encoding: str | None = None) -> WrittenText:
    data = read_bytes(path)
    return of(word.WordFile(path, data) if word.matches(data) else decode(path, data, encoding))


def of(file: InputFile) -> WrittenText:
    if isinstance(file, TextFile):
        unsupported.refuse_text(file.path, file.top)
        document = WrittenText(file.lines, file.notes)
    else:
        body = word.read(file)
        lines = [line for text in body.paragraphs for line in text.split("\n")]
        document = WrittenText(lines, tuple(body.notes))
    if not any(map(str.strip, document.raw_lines)):
        raise WordweftError(f"{file.path} holds no text.")
    return document


def may_be_paired(choices: Choices) -> bool:
    """Text that is said to be tokenised has been prepared, and so has been paired."""
    return not (choices.by_line or any(side.tokenized for side in choices.words))


def are_running_text(source: WrittenText, target: WrittenText, *, in_word: bool) -> bool:
    """Files with about as many lines as each other need clear signs, since a verse is long too."""
    texts = source, target
    if not (source.words and target.words):
        return False
    wrapped = [wrapping.wrapped_at(text.raw_lines) for text in texts]
    if _length(source) != _length(target) and len(source.lines) != len(target.lines):
        if in_word or any(wrapped):
            return True
        fewer, more = sorted(len(text.lines) for text in texts)
        if fewer <= 0.9 * more:
            return any(text.has_lines_of(_SEVERAL) for text in texts)
    if all(wrapped):
        return True
    if in_word:
        return any(text.has_lines_of(_OVER_ONE) for text in texts)
    if any(map(_has_gaps, texts)):
        return are_paragraphs(source, target)
    return all(text.has_lines_of(_MANY, letters=150) for text in texts)


def are_paragraphs(source: WrittenText, target: WrittenText) -> bool:
    return source.has_lines_of(_SEVERAL) and target.has_lines_of(_SEVERAL)


def _length(text: WrittenText) -> int:
    """Without the blank lines at the end."""
    lines = text.raw_lines
    return next(n for n in range(len(lines), 0, -1) if lines[n - 1].strip())


def _has_gaps(text: WrittenText) -> bool:
    """Whether blank lines part its lines."""
    lines = text.raw_lines[: min(_length(text), _SAMPLED_LINES)]
    return 3 * sum(not line.strip() for line in lines) >= len(lines)
