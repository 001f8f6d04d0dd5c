"""Reading subtitles in SubRip, WebVTT, SubStation or YouTube's SBV."""

import html
import re
import warnings
from dataclasses import dataclass, field
from itertools import pairwise

from wordweft import limits
from wordweft.errors import WordweftError
from wordweft.formats.text import InputFile, TextFile

_TIME = r"(?:\d{1,2}:)?\d{1,2}:\d{1,2}[.,]\d{1,3}"
_TIMES = re.compile(rf"[ \t]*({_TIME})(?:[ \t]*--?>[ \t]*|,)({_TIME})(?:[ \t].*)?")
_EVENT = re.compile(r"\s*(?:Dialogue|Comment):")
_DAMAGED_TIMES = re.compile(r"\s*[\d:.,]{4,}\s*--> *[\d:.,]*")
_INNER_TIME = re.compile(rf"<{_TIME}>")
_TAG = re.compile(
    r"<rt>[^<]{0,200}</rt>|</?(?:[ibusvc]|font|lang|ruby|span|em|strong)\b[^<>]{0,200}>|\{\\[^{}]{0,200}\}",
    re.IGNORECASE,
)
_BREAK = re.compile(r"<br */?>|\\N|[ \t\n]", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Cue:
    start: int
    """In milliseconds."""
    end: int
    text: str
    line: int = field(compare=False)


def matches(file: InputFile) -> bool:
    if not isinstance(file, TextFile) or not file.top:
        return False
    is_named = file.top[0].lstrip().startswith(("WEBVTT", "[Script Info]"))
    return is_named or any(map(_TIMES.fullmatch, file.top[:5]))


def cues(file: TextFile) -> list[Cue]:
    """Those with text, in order of time."""
    from pysubs2 import SSAFile
    from pysubs2.exceptions import Pysubs2Error

    limits.check_size(file.path, len(file.data), limits.LARGEST_SUBTITLES)
    lines, is_substation = list(file.numbered()), "[Script Info]" in file.top[0]
    begins_cue = _EVENT.match if is_substation else _TIMES.fullmatch
    if len(starts := [number for number, line in lines if begins_cue(line)]) > limits.MOST_CUES:
        raise WordweftError(
            f"{file.path} has {len(starts):,} cues, and the limit is {limits.MOST_CUES:,}; "
            "split the file."
        )
    try:
        if is_substation:
            format = "ssa" if b"[V4 Styles]" in file.data else "ass"
            with warnings.catch_warnings(action="ignore"):  # about margins and styles
                events = SSAFile.from_string("\n".join(line for _, line in lines), format)
            texts = [event.plaintext if event.is_text else "" for event in events]
        else:
            events = SSAFile.from_string(_as_subrip(file, lines), "srt", keep_html_tags=True)
            texts = [html.unescape(_TAG.sub("", event.text)) for event in events]
        found = [
            Cue(event.start, max(event.start, event.end), _one_line(text), line)
            for event, text, line in zip(events, texts, starts, strict=True)
        ]
    except (Pysubs2Error, ValueError, TypeError, KeyError, IndexError) as error:
        raise WordweftError(f"{file.path} holds damaged subtitles ({error!s:.80}).") from None
    if long := next((cue for cue in found if len(cue.text) > limits.LONGEST_CUE), None):
        raise file.error(long.line, f"a cue passes the limit of {limits.LONGEST_CUE:,} characters")
    # SubStation may draw one text several times over, for an outline or a shadow.
    return sorted((cue for cue in dict.fromkeys(found) if cue.text), key=lambda cue: cue.start)


def _one_line(text: str) -> str:
    return " ".join(filter(None, _BREAK.split(text)))


def _as_subrip(file: TextFile, lines: list[tuple[int, str]]) -> str:
    """Only the cues, each ended by a number.

    pysubs2 would read WebVTT's names and comments as text, and drop a last line that is a number.
    """
    is_webvtt, in_cue, made = "WEBVTT" in file.top[0], False, list[str]()
    for (number, line), (_, after) in pairwise([*lines, (0, "")]):
        if times := _TIMES.fullmatch(line):
            start, end = (time if time.count(":") > 1 else f"0:{time}" for time in times.groups())
            made.append(f"\n0\n{start} --> {end}")
            in_cue = True
        elif _DAMAGED_TIMES.match(line):
            raise file.error(number, "these times are not like 00:01:02,500 --> 00:01:04,000")
        elif not line and is_webvtt:
            in_cue = False
        elif in_cue and not (line.strip().isdecimal() and _TIMES.fullmatch(after)):
            text = _INNER_TIME.sub("", line)
            made.append(text.replace(":", "&#58;"))  # so that no times are seen in it
    return "\n".join([*made, "\n0\n"])
