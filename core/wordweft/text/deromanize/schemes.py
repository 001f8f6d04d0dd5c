"""The ways of typing Indic text in Latin letters: which one a text uses, and what its letters mean.

Sounds are written in Devanagari here, whatever the language. A cost is a negative logarithm.
"""

import re
from collections import defaultdict
from collections.abc import Collection
from enum import Enum

from wordweft.corpus import normalized

Sounds = dict[str, dict[str, float]]
"""For each group of Latin letters, the cost of each sound that it may stand for."""


class Scheme(Enum):
    ISO = "ISO 15919"
    IAST = "IAST"
    ITRANS = "ITRANS"
    HK = "Harvard-Kyoto"
    ITRANS_DRAVIDIAN = "ITRANS with long E and O"
    HK_DRAVIDIAN = "Harvard-Kyoto with long E and O"
    INFORMAL = "informal spelling"

    @property
    def has_case(self) -> bool:
        """Whether a capital is another sound than its small letter."""
        return self not in (Scheme.ISO, Scheme.IAST, Scheme.INFORMAL)


_MARKED_SHARE = 0.15
_DIACRITIC = re.compile("[āīūēōṭḍṇṅṣśḷḻṟṁṃṛ]")
_INNER_CAPITAL = re.compile("[a-z][AIUEOTDNMSLRH]")
_LONG_E_OR_O = re.compile("[a-z][EO]")
_ONLY_ISO = re.compile("[ēōṁ\u0325]")
_ONLY_IAST = re.compile("[ṃèò]")
_ONLY_ITRANS = re.compile(r"[sS]h|Ch|chh|~[nN]|RRi|\^|aa|ii|uu|\.[nND]")
_ONLY_HK = re.compile("z(?!h)|c(?![ch])|.S(?!h)|.[GJ]")

# Each entry is the letters, then their sounds. A sound that costs something has its cost after it.
_INFORMAL = """
a अ आ1; aa आ; i इ ई1.5; ii ई; ee ई ए2 इ3; u उ ऊ1.5; uu ऊ; oo ऊ ओ2 उ3; e ऎ.5 ए.5; o ऒ.5 ओ.5;
ae ए1; ay ए3 ऐ3; ey ए2; ea ए3 ई4; oa ओ2; ai ऐ; ei ऐ2; au औ; ou औ1; ow औ2; ri ऋ2; ru ऋ2;
k क ख4; kh ख; g ग घ4; gh घ ग4; c च1 क3; ch च छ2; chh छ; cch च्छ2 च्च1; ck क1 क्क2;
j ज झ4; jh झ; z ज1 ज़1 श4 ऴ4; zh ऴ झ3; t त.5 ट.5 थ4 ठ4; th त.7 थ.7 ठ2; d द.5 ड.5 ध4 ड़2;
dh ध.7 द1 ढ2 ढ़2; tth त्त1; ddh द्द2; n न ण1 ं.5 ञ3 ङ3 ऩ; ng ङ2 ं4; nj ञ2; ny ञ3; gn ज्ञ2 ञ3; gy ज्ञ2;
dny ज्ञ1; p प फ4; ph फ; f फ फ़; b ब भ4; bh भ ब4; m म ं.5; y य इ4 ई4; r र ऱ1 ड़3 ऋ4; rh ढ़2;
l ल ळ1 ऴ2; v व; w व; s स श2 ष2.5; sh श.5 ष.5; shh ष; h ह ः4; q क क़; x क्ष1 क्स1
"""
_NORTHERN = """
n ँ2; m ँ3; ein एं1; e ऐ3 अ4 एं3; i ईं2; u अ2 ऊं3 उँ2; o औ3 ऑ2; a ऑ4; ye ए2; yi ई2; ah अ4; eh अह2; oo उ2
"""
_EASTERN = "o अ1; ou औ; oi ऐ1; v भ1; j य1; z य2; s छ3; sh स1; y य़; w ओय़2; e य़3; a ्या3; e ्या3"
_BY_SCRIPT = {
    "Tamil": "s च.5; sh च3; h क2; d ऱ3; t ऱ3; tr ऱ्ऱ1; ttr ऱ्ऱ1; dr ऱ1; nj ञ्च1; ng ङ्क1; gn ङ3",
    "Malayalam": "nj ञ्ञ1; ng ङ्ङ1; t ऱ्ऱ2 ऱ2; tt ऱ्ऱ1; d ट1; dh त3; nth न्त; u ्3; "
    "nn ञ्ञ2 ङ्ङ2; g क3; b प2",
    "Devanagari": _NORTHERN,
    "Gujarati": _NORTHERN,
    "Gurmukhi": _NORTHERN,
    "Bengali": f"{_NORTHERN}; {_EASTERN}; o अ; a आ.3",
    "Odia": f"{_NORTHERN}; {_EASTERN}; a आ.5",
}
_STRICT = """
ṃ ं म्6; ṁ ं म्6; ḵ ः; ṛ ऋ1 ड़1; ḷ ळ; ḻ ऴ1 ळ1; ṟ ऱ; ṉ ऩ; ē ए; ō ओ; è ऎ; ò ऒ; ẏ य़; y य़1; w व; æ ऍ; ǣ ऍ;
n ऩ1 ं5; m ं4; ṅ ं3; ñ ं3; ṇ ं6
"""
"""What writers of every strict scheme add to it, or take from one another."""
_WITH_CASE = "E ए; O ओ; R ऱ1; zh ऴ; M म्6"
_SLIP = 10
"""The further cost of an informal spelling in a text that has a strict scheme."""
_SOUND = re.compile(r"([^\d. ]+)([\d.]*)")


def scheme_of(words: Collection[str]) -> Scheme:
    def count(pattern: re.Pattern[str]) -> int:
        return sum(bool(pattern.search(word)) for word in words)

    if count(_DIACRITIC) > max(count(_INNER_CAPITAL), _MARKED_SHARE * len(words)):
        return Scheme.ISO if count(_ONLY_ISO) > count(_ONLY_IAST) else Scheme.IAST
    if count(_INNER_CAPITAL) > _MARKED_SHARE * len(words):
        dravidian = count(_LONG_E_OR_O) > count(_INNER_CAPITAL) / 10
        if count(_ONLY_HK) > count(_ONLY_ITRANS):
            return Scheme.HK_DRAVIDIAN if dravidian else Scheme.HK
        return Scheme.ITRANS_DRAVIDIAN if dravidian else Scheme.ITRANS
    return Scheme.INFORMAL


def sounds(scheme: Scheme, script: str) -> Sounds:
    found: Sounds = defaultdict(dict)
    informal = f"{_INFORMAL}; {_BY_SCRIPT.get(script, '')}"
    if scheme is Scheme.INFORMAL:
        _add(found, informal)
    else:
        _add(found, informal, _SLIP)
        _add(found, _published(scheme))
    _add(found, _STRICT)
    if scheme.has_case:
        _add(found, _WITH_CASE)
    if scheme in (Scheme.IAST, Scheme.ITRANS, Scheme.HK):  # Sanskrit has one e and one o
        _add(found, "e ऎ.5; o ऒ.5")
    return found


def _published(scheme: Scheme) -> str:
    from indic_transliteration.sanscript import SCHEMES

    table = SCHEMES[scheme.name.lower()]
    return ";".join(
        f"{normalized(letters)} {normalized(sound)}"
        for group in ("vowels", "yogavaahas", "consonants", "extra_consonants")
        for sound, usual in table[group].items()
        for letters in (usual, *table.get("alternates", {}).get(usual, ()))
    )


def _add(found: Sounds, entries: str, further_cost: float = 0) -> None:
    for letters, *choices in filter(None, map(str.split, entries.split(";"))):
        for sound, written in _SOUND.findall(" ".join(choices)):
            cost = float(written or 0) + further_cost
            own = found[letters]
            own[sound] = min(cost, own.get(sound, cost))
