"""Finding languages by the start of a name, while it is typed."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

from wordweft.text import languages

_ACCENTS = re.compile("[\u0300-\u036f]")
_BETWEEN_WORDS = re.compile(r"[\s()'’-]+")
_SHORTEST_START = 2  # of another name; thousands start with any one letter


@dataclass(frozen=True, slots=True)
class FoundLanguage:
    code: str
    other_name: str = ""
    """The name that matched, if it is not the language's usual one."""


def search(text: str, most: int = 50) -> list[FoundLanguage]:
    """The best first: a whole name or code, then a name's start, then a later word's start."""
    if not (typed := _key(text)).strip():
        return []
    names = _keys()
    within = [code for code, key in names.items() if typed in key]
    starting = [code for code in within if names[code].startswith(typed)]
    whole = [code for code in starting if _key(languages.name(code).partition(" (")[0]) == typed]
    exact = languages.code(text)
    others = languages.other_names(text) if len(text.strip()) >= _SHORTEST_START else []
    others.sort(key=lambda other: (other[1] not in languages.NAMES, len(other[0])))

    usual = [code for code in starting if code in languages.NAMES]
    said = {code: name for name, code in reversed(others) if typed not in names[code]}
    codes = dict.fromkeys([*usual, *whole, exact, *starting, *within, *(c for _, c in others)])
    return [FoundLanguage(code, said.get(code, "")) for code in codes if code in names][:most]


@cache
def _keys() -> dict[str, str]:
    return {code: _key(name) for code, name in languages.listed().items()}


def _key(name: str) -> str:
    """Without case and accents, and with a space before each word."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFD", name.lower()))
    return f" {_BETWEEN_WORDS.sub(' ', plain).strip()}"
