"""Recognising text that was typed for a pre-Unicode font.

Such a font draws Indic letters in the places of Latin ones. Without the font, the text is a jumble
of Latin letters and signs, in which the language's commonest letters and words still show.
"""

from collections.abc import Iterable
from itertools import islice

import regex

_MOST_WORDS = 400
_FEWEST_WORDS = 3
_SIGN = r"[[\p{S}§¶†‡«»¿¡¼½¾‰]--[\p{ASCII}\p{Sk}\p{Extended_Pictographic}°]]"
_FONTS = (
    # A doubled consonant or a nasal and its stop, where the semicolon is the dot above.
    ("Bamini", 0.12, r"(?i:([fjglrywzdk]);[in]?\1|e;[in]?j|q;[in]?f|d;[in]?w|z;[in]?l|k;[in]?g)"),
    # के है में की और को से का कि पर भी नहीं, and the letters भ थ ख ध ो ं.
    (
        "Kruti Dev",
        0.15,
        r"^(?:ds|gSa?A?|esa|dh|vkSj|dks|ls|dk|fd|ij|ugha|bl|fy,|,d|;g|vkgs|vkf\.k)$"
        r"|Hk(?!h)|Hkh$|Fk|\[k|[a-z];k|ksa$|dks$|[k;]Z",
    ),
    # The signs of e and i, which stand before their consonants, and that of ā.
    ("Bijoy", 0.3, r"[†‡][A-Z]|[a-zA-Z]‡[a-z]|w[A-Z]|[A-Z]v(?![aeiou])|^Ges$"),
    # Consonants with the signs of ā, i and e, all in the upper half of the code page.
    ("TSCII", 0.25, r"^(?=[^a-zA-Z]+$).*?(?:[¦§¨][¸-É]|[¸-É][¡¢£])"),
    # Signs or accented capitals inside words. UTF-8 that is read as Latin-1 has another cause.
    (
        "Anu, Shree-Lipi or the like",
        0.4,
        rf"^(?!.*(?:à[¤-·]|[ÃÐÑ][\x80-¿]))(?=.*\p{{Latin}})"
        rf".+?(?:{_SIGN}[^.,;:?!]|(?<=[a-zà-ÿ])[À-Þ])",
    ),
)
"""Each font, the least share of words that must look like it, and what such a word has in it."""
_PATTERNS = [(name, share, regex.compile(pattern, regex.V1)) for name, share, pattern in _FONTS]


def legacy_font(texts: Iterable[str]) -> str:
    """The name of the font that the texts were typed for, or "" if they are ordinary text."""
    words = list(islice((word[:40] for text in texts for word in text.split()), _MOST_WORDS))
    for name, share, pattern in _PATTERNS:
        found = list(filter(pattern.search, words))
        if len(set(found)) >= _FEWEST_WORDS and len(found) >= share * len(words):
            return name
    return ""
