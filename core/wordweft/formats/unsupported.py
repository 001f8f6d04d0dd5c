"""Recognising files that must not be taken for sentences: other formats, and lost letters."""

import io
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path

import regex

from wordweft.errors import WordweftError

ZIP, OLD_OFFICE = b"PK\3\4", b"\xd0\xcf\x11\xe0"

_COPY = "copy its table into a spreadsheet and save that as XLSX, or save it as text in UTF-8"
_RESAVE = "save it as XLSX or CSV"
_AS_DOCX = "save it as a Word document (DOCX)"
_SLIDES = f"a PowerPoint presentation; {_COPY}"
WORD = "a Word document; save it as text in UTF-8"
"""Only for a file of links or a word list, since sentences are read from Word."""
_BY_PART = {
    "word/": WORD,
    "ppt/": _SLIDES,
    "xl/workbook.bin": f"a binary Excel workbook; {_RESAVE}",
    "xl/": None,
    "Index/": "a Numbers, Pages or Keynote file; export it as XLSX or as text in UTF-8",
}
_BY_MEDIA_TYPE = {
    b"opendocument.text": f"an OpenDocument text (ODT); open it in LibreOffice and {_AS_DOCX}",
    b"opendocument.spreadsheet": f"an OpenDocument spreadsheet; {_RESAVE}",
    b"opendocument.presentation": f"an OpenDocument presentation; {_COPY}",
    b"epub": "an EPUB book; save its sentences as text in UTF-8",
}
_BY_STREAM = {
    "EncryptedPackage": "an Office file with a password; save it with no password",
    "WordDocument": f"an old Word document (DOC); open it in Word and {_AS_DOCX}",
    "PowerPoint Document": _SLIDES,
    "Workbook": f"an old Excel workbook; {_RESAVE}",
}
_BEGINNINGS = {
    "XML or HTML": r"(?i:<\?xml |<!doctype |<html[ >])",
    "RTF": r"\{\\rtf",
    "gettext": r'(?:#.*\n|\n)*msgid "',
}

# Marks that people type stand beside a word: “What???”, “Quoi ??”, “?? He goed”.
_LOST_WORD = regex.compile(r"(?<![\p{L}\p{M}] *|[\d!?\ufffd])[?\ufffd]{2,}+(?! *\p{L})")
_LOST_LETTER = regex.compile(r"\p{L}[?\ufffd]++\p{Ll}")
_ADVICE = "Open the original and save it as XLSX, as “CSV UTF-8” or as text in UTF-8."


def refuse_text(path: Path, first_lines: list[str]) -> None:
    top = "".join(f"{line[:1000]}\n" for line in first_lines).lstrip()
    for name, beginning in _BEGINNINGS.items():
        if re.match(beginning, top):
            raise WordweftError(
                f"{path} is in a format that Wordweft doesn't read ({name}); "
                "save it as TMX, as a table, as DOCX or as plain text."
            )


def describe(data: bytes) -> str | None:
    """What the file is and what to do with it. None for anything else, and for XLSX."""
    if data.startswith(b"%PDF-"):
        return (
            "a PDF document; use the Word file that it was made from, or copy its text into one "
            "and check the letters"
        )
    if data.startswith(OLD_OFFICE):
        found = (kind for name, kind in _BY_STREAM.items() if name.encode("utf-16-le") in data)
        return next(found, "an old Office file; save it as XLSX or as text in UTF-8")
    return _zipped(data) if data.startswith(ZIP) else None


def _zipped(data: bytes) -> str | None:
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return "a damaged or incomplete ZIP or Office file; copy it or save it again"
    for start, kind in _BY_PART.items():
        if any(part.startswith(start) for part in parts):
            return kind
    # These formats store their media type first, and unpacked.
    media_type = data[:120] if parts[:1] == ["mimetype"] else b""
    found = (kind for name, kind in _BY_MEDIA_TYPE.items() if name in media_type)
    return next(found, "a ZIP archive; unpack it, and give the files that it holds")


def check_letters(path: Path, lines: Sequence[str]) -> list[str]:
    """Letters become `?` when text is saved in a code page that lacks them.

    A file in which many of these lines have lost whole words is refused. Doubts become notes.
    """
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
