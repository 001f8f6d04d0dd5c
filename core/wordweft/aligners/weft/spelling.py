"""How alike two words look and sound, which is what finds names, numbers and loan words."""

import re
import unicodedata
from array import array
from collections.abc import Sequence, Set
from functools import cache, lru_cache
from itertools import pairwise

import torch
from torch import Tensor

# Consonants that transliteration confuses become one, and vowels go.
_SOUNDS = str.maketrans("cqgxzjdbfw", "kkkssstppv", "aeiouhy")


def likeness(source: Sequence[str], target: Sequence[str]) -> Tensor:
    """3 x source x target, from 0 to 1: equal words, shared letters and shared consonants."""
    rows, columns = [_bigrams(word) for word in source], [_bigrams(word) for word in target]
    return torch.stack(
        [
            _shared([{word} for word in source], [{word} for word in target]),
            _dice([letters for letters, _ in rows], [letters for letters, _ in columns]),
            _dice([sounds for _, sounds in rows], [sounds for _, sounds in columns]),
        ]
    )


def consonants(word: str) -> str:
    """A rough romanisation of any alphabet: "London", "Лондон" and "లండన్" all give "lntn"."""
    return re.sub(r"(\D)\1+", r"\1", "".join(map(_sound, word)))


@cache
def _sound(character: str) -> str:
    """Unicode names a letter after its sound, as in TELUGU LETTER KA."""
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    name = unicodedata.name(character, "").lower()
    if "anusvara" in name:
        return "n"
    if " letter " not in name:
        return ""
    return name.partition(" with ")[0].split()[-1].translate(_SOUNDS)[:1]


@lru_cache(maxsize=4096)
def _bigrams(word: str) -> tuple[Set[str], Set[str]]:
    def of(text: str) -> Set[str]:
        return {a + b for a, b in pairwise(f" {text} ")} if text else set()

    return of(word), of(consonants(word))


def _dice(rows: Sequence[Set[str]], columns: Sequence[Set[str]]) -> Tensor:
    """Dice's coefficient, damped for short words, which match by chance."""
    heights, widths = (torch.tensor([len(items) + 1 for items in side]) for side in (rows, columns))
    return 2 * _shared(rows, columns) / (heights[:, None] + widths)


def _shared(rows: Sequence[Set[str]], columns: Sequence[Set[str]]) -> Tensor:
    counts = array("f", (len(row & column) for row in rows for column in columns))
    return torch.frombuffer(counts, dtype=torch.float32).view(len(rows), len(columns))
