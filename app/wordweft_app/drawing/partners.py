"""What interlinear text says of each word: how it is written, and which words it is linked to."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from wordweft.corpus import Sentence
from wordweft.links import Side
from wordweft.text.romanize import romanized
from wordweft_app.widgets.text import directed, is_right_to_left, visible
from wordweft_app.workspace.shown import Mark, Shown

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Partner(NamedTuple):
    """A word of the other side, as it is written under a word that is linked to it."""

    place: int
    text: str
    mark: Mark
    doubtful: bool = False


Partners = tuple[tuple[Partner, ...], ...]
"""A word's partners in each layer."""


@lru_cache(maxsize=256)
def subscripts(sentence: Sentence) -> list[str]:
    """A word that comes more than once is numbered, or a link to the wrong one would look right."""
    tokens, seen, numbers = sentence.tokens, Counter[str](), []
    times = Counter(tokens)
    for token in tokens:
        seen[token] += 1
        numbers.append(str(seen[token]).translate(_SUBSCRIPTS) if times[token] > 1 else "")
    return numbers


def spellings(shown: Shown, side: Side) -> list[str]:
    """The words of a side. A morpheme ends in a hyphen if its word goes on."""
    alignment, words = shown.alignment, list(map(visible, shown.pair.side(side).tokens))
    for word in {cut.word for cut in alignment.cuts if cut.side is side}:
        for place in alignment.places(side, word)[:-1]:
            words[place] = words[place].removesuffix("-") + "-"
    return words


def keyed(mark: Mark, text: str) -> str:
    """A possible partner is in brackets."""
    return f"({text})" if mark is Mark.POSSIBLE else text


def partners(layers: Sequence[Shown], side: Side, *, roman: bool) -> list[Partners]:
    """For each word of a side. Layers that are compared show only the links that they have."""
    pair, other, compared = layers[0].pair, side.other, len(layers) > 1
    sentence = pair.side(other)
    plain = [visible(romanized(word) if roman else word) for word in sentence.tokens]
    written = [word + number for word, number in zip(plain, subscripts(sentence), strict=True)]
    backwards = is_right_to_left(sentence.text) and not roman
    found: list[list[list[Partner]]] = [[[] for _ in layers] for _ in range(pair.shape[side])]
    for row, shown in enumerate(layers):
        for link, mark in sorted(shown.marks.items()):
            if compared and mark is Mark.MISSED:
                continue
            place, doubtful = link[other], not compared and link in shown.doubtful_links
            text = keyed(mark, f"{written[place]}?" if doubtful else written[place])
            text = directed(text, sentence.text) if backwards else text
            found[link[side]][row].append(Partner(place, text, mark, doubtful))
    return [tuple(map(tuple, rows)) for rows in found]


def agree(first: Sequence[Partner], second: Sequence[Partner]) -> bool:
    """Whether two layers give a word the same links, whatever the gold says of them."""
    return [partner.text for partner in first] == [partner.text for partner in second]
