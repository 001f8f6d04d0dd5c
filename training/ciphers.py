"""Languages that no model knows, made from real ones by swapping their letters.

A cipher keeps a language's grammar and its gold links, and so shows how an aligner does on a
language that the encoder never saw.
"""

import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable
from random import Random

from wordweft.corpus import Sentence

Cipher = Callable[[Sentence], Sentence]

_UNREADABLE = range(0xA500, 0xA60C)  # Vai, which is not in LaBSE's vocabulary


def cipher(
    sentences: Iterable[Sentence], seed: str, *, kept: float = 0, readable: bool = True
) -> Cipher:
    """Permutes the letters within each script and class, and keeps digits and punctuation.

    A share `kept` of the words stays as it is, like loans, or a language that is half known.
    Without `readable`, the letters become those of a script that the encoder lacks.
    """
    classes = defaultdict(list)
    for letter in sorted({letter for each in sentences for letter in each.text.lower()}):
        if (category := unicodedata.category(letter))[0] in "LM":
            script = unicodedata.name(letter, "?").split()[0]
            classes[script, category, letter in "aeiou"].append(letter)
    random, key = Random(seed), dict[str, str]()
    for letters in classes.values():
        key |= zip(letters, random.sample(letters, len(letters)), strict=True)
    if not readable:
        key = {letter: chr(_UNREADABLE[n % len(_UNREADABLE)]) for n, letter in enumerate(key)}
    table = str.maketrans(key)

    def word(token: str) -> str:
        if zlib.crc32(f"{seed} {token.lower()}".encode()) < kept * 2**32:
            return token
        swapped = token.lower().translate(table)
        return swapped.capitalize() if token[0].isupper() else swapped

    return lambda sentence: Sentence.tokenized(" ".join(map(word, sentence.tokens)))
