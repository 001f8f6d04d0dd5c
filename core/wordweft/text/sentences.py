"""Cutting a paragraph into sentences, in any script.

sentencex finds the ends of sentences. It is shown a copy of the paragraph, of the same length, in
which the marks that would mislead it are replaced.
"""

from collections.abc import Iterator
from itertools import accumulate, pairwise

import regex

from wordweft.text.abbreviations import SHORT_FORM
from wordweft.text.orthography import masked

# sentencex never cuts inside a quotation, but a speech can be pages long.
_HIDDEN = str.maketrans(
    dict.fromkeys("\"'“”„‘’‚«»‹›「」『』\n\r\t\xa0", " ") | dict.fromkeys("৷|།។៕", "।")
)
_SHORT_FORM = regex.compile(
    r"(?<![\w.])(?!etc\.|I\.|(?:[A-Za-z]\.){2,})"  # these often end a sentence as well
    r"(?!(?<=\w-)\p{Lu}\.)"  # and so does “type-A.”
    rf"(?:{SHORT_FORM}|(?=[\u0900-\u0d7f])\p{{L}}\p{{M}}*\.)+"
)
_CLOSING = regex.compile(r"(?:[\p{Pe}\p{Pf}\"']|\p{Pi}(?!\w)|\s[»”›](?!\w))*")
_QUOTATIVE = regex.compile(r"\s*(?:అని|అంటూ|అన్న|என்[றகப]|என\b|ಎಂದ|എന്ന|বলে|ବୋଲି|असे|と|って)")
_LONGEST_SPEECH_TAG = 3
"""Words, as in “Go.” the king said."""
_LOOK_BACK = 200
_THAI_SENTENCE = regex.compile(r"(?<=[\p{Thai}\p{Lao}]{15}) (?=[\p{Thai}\p{Lao}]{15})")


def split(paragraph: str, language: str = "") -> list[str]:
    """The sentences, which together hold every character but the spaces between them."""
    starts = [0]
    for cut, after in pairwise([*_cuts(paragraph, language), len(paragraph)]):
        if _are_two(paragraph[max(starts[-1], cut - _LOOK_BACK) : cut], paragraph[cut:after]):
            starts.append(cut)
    pieces = (paragraph[start:end].strip() for start, end in pairwise([*starts, len(paragraph)]))
    return [part for piece in pieces if piece for part in _THAI_SENTENCE.split(piece)]


def _cuts(paragraph: str, language: str) -> Iterator[int]:
    """Where a sentence may end: after its stop, and after the marks that close with it."""
    from sentencex import segment

    shown = _SHORT_FORM.sub(lambda short: short[0].replace(".", "x"), masked(paragraph))
    shown = shown.translate(_HIDDEN).encode(errors="replace").decode()
    pieces = segment(language or "en", shown)[:-1]
    for piece, end in zip(pieces, accumulate(map(len, pieces)), strict=True):
        stop = end - len(piece) + len(piece.rstrip())
        yield closing.end() if (closing := _CLOSING.match(paragraph, stop)) else stop


def _are_two(first: str, second: str) -> bool:
    """A list's number belongs to its item, and “he said” to what he said."""
    letter = next(filter(str.isalnum, second), "")
    if not (letter and any(map(str.isalpha, first))):
        return False
    if not regex.match(r"[\p{Pi}\p{Pf}\"'」』]", first[-1]) or second.lstrip()[0] != letter:
        return True
    if letter.islower() or _QUOTATIVE.match(second):
        return False
    return letter.isupper() or not second[0].isspace() or len(second.split()) > _LONGEST_SPEECH_TAG
