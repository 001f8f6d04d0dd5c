import random

import pytest

from wordweft import Pair, Sentence
from wordweft.analysis import token_numbers
from wordweft.analysis.token_numbers import PackedText, TokenNumbers
from wordweft.tokenize import tokenize

# Texts like these two have the same polynomial, whatever its base (Thue and Morse).
TWINS = ["".join(x[n.bit_count() % 2] for n in range(2048)) for x in ("ab", "ba")]


@pytest.mark.parametrize("slot_bits", [3, 21])
def test_tokens_are_numbered_as_a_dict_would_number_them(slot_bits, monkeypatch):
    monkeypatch.setattr(token_numbers, "_SLOT_BITS", slot_bits)
    draw, numbering, expected = random.Random(0), TokenNumbers(), {}
    pieces = [*"ab ,  \0\tఇ్\u200c😀\ud800", "a" * 64, *TWINS]
    for size in (0, 1, 50, 3, 400, 0, 50):
        texts = ("".join(draw.choices(pieces, k=draw.randrange(12))) for _ in range(size))
        sentences = [draw.choice([tokenize, Sentence.tokenized])(text) for text in texts]
        source, _ = PackedText.of_pairs([Pair(sentence, sentence) for sentence in sentences])
        numbers, sizes = numbering.number(source)
        tokens = [token for sentence in sentences for token in sentence.tokens]
        assert numbers.tolist() == [expected.setdefault(token, len(expected)) for token in tokens]
        assert sizes.tolist() == list(map(len, sentences))
    assert numbering.tokens == list(expected)
