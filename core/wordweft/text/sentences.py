"""Cutting plain text into paragraphs, and a paragraph into sentences, in any script.

sentencex finds the ends of sentences. It is shown a copy of the paragraph, of the same length, in
which the marks that would mislead it are replaced.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import regex

from wordweft.text.abbreviations import SHORT_FORM
from wordweft.text.orthography import masked

_STOPS = r"\p{Sentence_Terminal}৷|།។៕…"
_ENDED = regex.compile(rf"[{_STOPS}][\s\p{{Pe}}\p{{Pi}}\p{{Pf}}\"']*$")
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}。、，"
_NO_SPACE = regex.compile(rf"(?<=\w-)\n|(?<=[{_UNSPACED}])\n(?=[{_UNSPACED}])")
_WIDEST_WRAP = 200

# sentencex never cuts inside a quotation, but a speech can be pages long.
_HIDDEN = str.maketrans(
    dict.fromkeys("\"'“”„‘’‚«»‹›「」『』\n\r\t\xa0", " ") | dict.fromkeys("৷|།។៕", "।")
)
_SHORT_FORM = regex.compile(
    r"(?<![\w.])(?!etc\.|I\.|(?:[A-Za-z]\.){2,})"  # these often end a sentence as well
    rf"(?:{SHORT_FORM}|(?=[\u0900-\u0d7f])\p{{L}}\p{{M}}*\.)+"
)
_CLOSING = regex.compile(r"(?:[\p{Pe}\p{Pf}\"']|\p{Pi}(?!\w)|\s[»”›](?!\w))*")
_QUOTATIVE = regex.compile(r"\s*(?:అని|అంటూ|అన్న|என்[றகப]|என\b|ಎಂದ|എന്ന|বলে|ବୋଲି|असे|と|って)")
_LONGEST_SPEECH_TAG = 3
"""Words, as in “Go.” the king said."""
_THAI_SENTENCE = regex.compile(r"(?<=[\p{Thai}\p{Lao}]{15}) (?=[\p{Thai}\p{Lao}]{15})")


def paragraphs(text: str) -> list[str]:
    """Each line is a paragraph, but lines that were broken only to fit a page are joined up."""
    lines = [line.rstrip() for line in text.splitlines()]
    width = _wrap_width(lines)
    punctuated = 5 * sum(bool(_ENDED.search(line)) for line in lines) > sum(map(bool, lines))
    found: list[list[str]] = []
    for before, line in pairwise(["", *lines]):
        if before and line and _goes_on(before, line, width, punctuated):
            found[-1].append(line.strip())
        elif line:
            found.append([line.strip()])
    return [_NO_SPACE.sub("", "\n".join(parts)).replace("\n", " ") for parts in found]


def _wrap_width(lines: Sequence[str]) -> int | None:
    """In wrapped text, most lines are about equally long and stop in the middle of a sentence."""
    followed = [(line, after) for line, after in pairwise(lines) if line and after]
    if not followed:
        return None
    width = sorted(map(len, filter(None, lines)))[-1 - len(followed) // 10]
    full = [line for line, after in followed if _is_full(line, after, width)]
    broken = sum(not _ENDED.search(line) for line in full)
    has_stops = any(map(_ENDED.search, lines))
    wrapped = has_stops and 2 * len(full) > len(followed) and 2 * broken > len(full)
    return width if wrapped and 20 <= width <= _WIDEST_WRAP else None


def _is_full(line: str, after: str, width: int) -> bool:
    """Letters differ in width, so a full line may have a fifth fewer than another."""
    return len(line) + 1 + min(len(after.split()[0]), width // 4) > 0.8 * width


def _goes_on(before: str, line: str, width: int | None, punctuated: bool) -> bool:
    ended = _ENDED.search(before)
    if (punctuated or width) and not ended and line.lstrip()[0].islower():
        return True
    indented = len(line) - len(line.lstrip()) > len(before) - len(before.lstrip())
    return width is not None and _is_full(before, line, width) and not (ended and indented)


def split(paragraph: str, language: str = "") -> list[str]:
    """The sentences, which together hold every character but the spaces between them."""
    starts = [0]
    for cut, after in pairwise([*_cuts(paragraph, language), len(paragraph)]):
        if _are_two(paragraph[starts[-1] : cut], paragraph[cut:after]):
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
