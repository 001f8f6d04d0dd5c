"""Formats that Wordweft doesn't read, recognised so that they are never taken for sentences."""

import re

from wordweft.errors import WordweftError
from wordweft.formats.text import TextFile

_BEGINNINGS = {
    "XML or HTML": r"(?i:<\?xml |<!doctype |<html[ >])",
    "RTF": r"\{\\rtf",
    "subtitles": r"WEBVTT|\d+\n[\d:,]+ --> ",
    "gettext": r'(?:#.*\n|\n)*msgid "',
}


def refuse(file: TextFile) -> None:
    top = "".join(f"{line[:1000]}\n" for line in file.top).lstrip()
    for name, beginning in _BEGINNINGS.items():
        if re.match(beginning, top):
            raise WordweftError(
                f"{file.path} is in a format that Wordweft doesn't read ({name}); "
                "save it as TMX, as a table or as plain sentences."
            )
