"""Formats that Wordweft doesn't read, recognised so that they are never taken for sentences."""

import re

from wordweft.errors import WordweftError
from wordweft.formats.text import TextFile

_BEGINNINGS = {
    "TMX": r"(?s:<\?xml.*)?<tmx[ >]",
    "SSF": r"<(?:Corpora|Sentence id)\b",
    "NAACL text": r"<s snum=",
    "XML or HTML": r"(?i:<\?xml |<!doctype |<html[ >])",
    "RTF": r"\{\\rtf",
    "JSON": r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*\[\s*"',
    "CoNLL-U": r"(?:#.*\n)*1(?:-\d+)?(?:\t[^\t\n]+){9}\n\d",
    "NAACL links": r"(?:\d+[ \t]\d+[ \t]\d+(?:[ \t][SP])?(?:[ \t][\d.]+)? *\n){2}",
    "GIZA++": r"#.*\n.*\nNULL \(\{",
    "subtitles": r"WEBVTT|\d+\n[\d:,]+ --> ",
    "gettext": r'(?:#.*\n|\n)*msgid "',
    "tagged columns": r"(?:[^\t\n ]+\t[A-Z][A-Z_$]+\n){5}",
}


def refuse(file: TextFile) -> None:
    top = "".join(f"{line[:1000]}\n" for line in file.lines[:100]).lstrip()
    for name, beginning in _BEGINNINGS.items():
        if re.match(beginning, top):
            raise WordweftError(
                f"{file.path} is in a format that Wordweft doesn't read ({name}); "
                "give plain sentences, and any links as i-j."
            )
