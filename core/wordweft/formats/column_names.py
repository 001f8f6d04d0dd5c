"""What one cell of a table's header says that its column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from wordweft.corpus import normalized
from wordweft.text import languages

_NAMES = {
    "paragraph": "paragraph paragraphs para par",
    "id": "id # no number index",
    "note": "note notes comment comments remark remarks",
    "links": "links link alignment alignments gold",
    "reference": "reference ref citation book chapter verse verses line lines page pages "
    "date year time timestamp start end duration speaker",
    "source": "source src original input मूल మూలం மூலம் মূল ମୂଳ",
    "target": "target tgt trg translation output traduction traducción tradução traduzione "
    "übersetzung перевод अनुवाद అనువాదం மொழிபெயர்ப்பு অনুবাদ ଅନୁବାଦ",
    "text": "text sentence sentences sent utterance transcription vernacular dialect "
    "phrase frase satz texte texto वाक्य వాక్యం வாக்கியம் বাক্য ବାକ୍ୟ",
}
_ROLES = {normalized(name): role for role, names in _NAMES.items() for name in names.split()}
SIDES = ("source", "language", "target")
"""The roles of a column that holds one side's text."""
_FILLER = {"tokens", "pair", "word", "language", "free", "s", "sl"}
# These are ordinary words too, so they show a header only beside other evidence.
_HINTS = {"prompt", "stimulus", "response", "elicited", "example", "gloss", "meaning"}
CODE = re.compile(r"[a-z]{2,3}")
_LOCALE = re.compile(r"[a-z]{2,3}[-_](?:[A-Z]{2}|[A-Z][a-z]{3})")  # te-IN, tel_Telu
_OURS = re.compile(r"(source|target) tokens \((.+)\)")
_ANOTHER_LANGUAGE = re.compile(r"from \w+|\w+ (?:script|letters|alphabet)")
_LONGEST = 100


@dataclass(frozen=True, slots=True)
class Heading:
    role: str | None = None
    """A key of `_NAMES`, or "language" for a column that is headed by that alone."""
    language: str = ""


def heading(cell: str | None) -> Heading:
    """What a cell says, if every word of it is a column's name or a language's."""
    if not cell or len(cell) > _LONGEST:
        return Heading()
    if _LOCALE.fullmatch(cell):
        return Heading("language", languages.code(cell))
    if (ours := _OURS.fullmatch(cell)) and len(ours[2]) <= languages.LONGEST_NAME:
        return Heading(ours[1], languages.given(ours[2]))
    words = [word for word in dict.fromkeys(_words(cell)) if word not in _FILLER]
    named = {_ROLES[word] for word in words if word in _ROLES}
    rest = " ".join(word for word in words if word not in _ROLES)
    code = languages.recognized(rest) if rest else ""
    if rest and (not code or (len(rest) == 3 and cell.endswith(f" {rest}"))):  # “Original sin”
        return Heading()
    if code or named & {"source", "target"}:
        named -= {"paragraph", "text"}  # “English paragraph” is the text itself
    return Heading(next((r for r in _NAMES if r in named), "language" if code else None), code)


def language(cell: str, expected: Sequence[str] = ()) -> str:
    """The one language that a heading names, even among other words: “Spoken Tamil”.

    Many ordinary words are a small language's name, so those count only if they are `expected`.
    """
    if expected and len(cell) <= languages.LONGEST_NAME:
        said = languages.given(cell).casefold()
        if matching := [each for each in expected if each.casefold() == said]:
            return matching[0]
    codes = named_languages(cell)
    return codes.pop() if len(codes) == 1 else ""


def language_codes(source: str, target: str) -> tuple[str, str]:
    """Beside a language that we know, the other may be any: “en” and “tvk”, “Telugu” and “Koya”."""
    both = source, target
    if not (all(map(CODE.fullmatch, both)) and any(map(languages.recognized, both))):
        first, second = language(source), language(target)
        return _beside(source, second) or first, _beside(target, first) or second
    codes = ["" if heading(x).role in ("source", "target") else languages.code(x) for x in both]
    return codes[0], codes[1]


def _beside(cell: str, other: str) -> str:
    return languages.by_name(cell) if other and heading(cell) == Heading() else ""


def named_languages(cell: str) -> set[str]:
    if code := heading(cell).language:
        return {code}
    words = _words(_ANOTHER_LANGUAGE.sub(" ", cell[:_LONGEST].lower()))
    return {languages.recognized(word) for word in words if len(word) > 3} - {""}


def mentions(cell: str) -> frozenset[str]:
    """The languages, the roles of a column of text and the hints that a cell has a word for."""
    words = set(_words(cell))
    roles = {_ROLES.get(word, "") for word in words} & {"source", "target", "text"}
    return frozenset(roles | named_languages(cell) | (words & _HINTS))


def _words(cell: str) -> list[str]:
    return re.findall(r'[^\s_.:"()\[\]/,-]+', normalized(cell.lower()))
