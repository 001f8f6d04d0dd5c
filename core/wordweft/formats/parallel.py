"""Two files in which line n of one translates line n of the other."""

from wordweft.errors import UnevenFilesError, WordweftError
from wordweft.formats import pharaoh
from wordweft.formats.text import Row, Rows, TextFile


def read(source: TextFile, target: TextFile) -> Rows:
    for file in (source, target):
        _check_one_side(file)
    length = common_length(source.lines, target.lines)
    if length is None:
        message = (
            f"{source.path} has {len(source.lines):,} lines but {target.path} has "
            f"{len(target.lines):,}, so their lines can't be paired."
        )
        raise UnevenFilesError(message, source.lines, target.lines)
    return Rows([Row(n + 1, source.lines[n], target.lines[n]) for n in range(length)])


def _check_one_side(file: TextFile) -> None:
    lines = [line.strip() for line in file.lines[:100] if line.strip()]
    if lines and all(map(pharaoh.is_links, lines)):
        raise WordweftError(f"{file.path} holds links, where sentences are expected.")
    if 2 * sum("\t" in line or "|||" in line for line in lines) > max(len(lines), 2):
        raise WordweftError(
            f"{file.path} has several columns, but each of two files holds one sentence a line."
        )


def common_length(first: list[str], second: list[str]) -> int | None:
    """The number of lines that pair up, if nothing but blank lines is left over."""
    length = min(len(first), len(second))
    return None if any(map(str.strip, first[length:] + second[length:])) else length
