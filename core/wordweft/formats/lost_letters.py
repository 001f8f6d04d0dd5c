"""Recognising text whose letters became `?`, as when it is saved in a code page that lacks them."""

from collections.abc import Sequence
from pathlib import Path

import regex

from wordweft.errors import WordweftError

# Marks that people type stand beside a word: “What???”, “Quoi ??”, “?? He goed”.
_LOST_WORD = regex.compile(
    r"(?<![\p{L}\p{M}] *|[\d!?\ufffd])[?\ufffd]{2,}+(?! *\p{L})",
)
_LOST_LETTER = regex.compile(r"\p{L}[?\ufffd]++\p{Ll}")
_ADVICE = "Open the original and save it as XLSX, as “CSV UTF-8” or as text in UTF-8."


def check(path: Path, lines: Sequence[str]) -> list[str]:
    """Refuses a file in which many of these lines have lost whole words. Doubts become notes."""
    marked = [line for line in lines if "?" in line or "\ufffd" in line]
    words = [found for line in marked if (found := list(map(len, _LOST_WORD.findall(line))))]
    # A placeholder such as “???” is always as long, where words are not.
    lengths = {length for line in words for length in line}
    if len(lengths) > 1 and max(lengths) > 3:
        sentences = [line for line in words if len(line) > 1 and len(set(line)) > 1]
        in_most = 2 * len(words) >= len(lines) and (len(words) > 1 or len(lines) <= 2)
        if in_most or len(sentences) >= max(3, len(lines) // 10):  # TMX has lines of markup too
            raise WordweftError(
                f"{path} has “?” where its letters should be: it was saved in an encoding "
                f"that lacks them, and they are lost. {_ADVICE}"
            )
        if sentences:
            return [f"{path.name} has “?” for some words; their letters may be lost. {_ADVICE}"]
    inside = sum(bool(_LOST_LETTER.search(line)) for line in marked if "://" not in line)
    if inside > 1 and 4 * inside >= len(lines):
        return [f"{path.name} has “?” inside words; some letters may be lost. {_ADVICE}"]
    return []
