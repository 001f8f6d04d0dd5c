"""The clues that fill in around links: word groups, and the nearest aligned neighbours.

A group is a noun with its adpositions, or a verb with its auxiliaries.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from wordweft.aligners.dictionary.words import symbol, word
from wordweft.corpus import Tags, is_punctuation
from wordweft.links import Link
from wordweft.text import languages

_BOTH_SIDES = 0.4
_ONE_SIDE = 0.3
_NEIGHBOUR = 0.2
_WIDEST_GAP = 4


class Leaning(NamedTuple):
    kind: str
    step: int
    """Towards the head: -1 for a word that follows it, 1 for one that comes before."""


def _listed(*languages: str) -> frozenset[str]:
    return frozenset(map(word, " ".join(languages).split()))


# Short, model-written lists of the words that lean on a noun or a verb.
_POSTPOSITIONS = _listed(
    "లో లోని కి కు తో నుండి నుంచి కోసం కొరకు వల్ల వలన ద్వారా పై పైన మీద కింద వరకు గురించి యొక్క కంటే",
    "చేత దగ్గర వద్ద దగ్గరికి వైపు లాగా",
    "இருந்து உடன் பற்றி மூலம் வரை மீது மேல் கீழ் போல போன்ற விட ஆக இல் இன் க்கு நோக்கி குறித்து",
    "থেকে হতে জন্য জন্যে সাথে সঙ্গে দ্বারা কাছে মধ্যে উপর উপরে ওপর পর্যন্ত চেয়ে দিকে প্রতি সম্পর্কে",
    "ରେ ରୁ କୁ ର ଠାରୁ ଠାରେ ପାଇଁ ସହ ସହିତ ଦ୍ୱାରା ଦ୍ଵାରା ମଧ୍ୟରେ ଉପରେ ପର୍ଯ୍ୟନ୍ତ ନିକଟରେ ପ୍ରତି ନିମନ୍ତେ ବିଷୟରେ",
    "ने को से का की के में पर तक लिए लिये साथ द्वारा पास बारे",
)
_AUXILIARIES_AFTER = _listed(
    "ఉంది ఉన్నది ఉన్నాడు ఉన్నారు ఉన్నాయి ఉన్నాను ఉన్నాము ఉంటుంది ఉంటారు ఉంటాడు",
    "வேண்டும் முடியும் உள்ளது உள்ளன இருக்கிறது இருந்தது இருந்தார் இருக்கும் வருகிறது விட்டது",
    "আছে আছেন ছিল ছিলেন হয় হয়েছে হয়েছিল হবে হচ্ছে পারে পারেন থাকে গেছে গেল",
    "ଅଛି ଅଛନ୍ତି ଥିଲା ଥିଲେ ଥାଏ ହୁଏ ହେଲା ହେବ ହୋଇଛି ହୋଇଥିଲା ପାରେ ପାରିବ ଗଲା",
    "है हैं हूँ हूं हो था थी थे थीं रहा रही रहे गया गई गए गयी गये सकता सकती सकते चुका चुकी चुके",
    "जाता जाती जाते जाएगा जाएगी जाएंगे",
)
_PREPOSITIONS = _listed("of in on at to for from with by into about through upon")
_DETERMINERS = _listed("the a an my our your his its their")
_AUXILIARIES_BEFORE = _listed(
    "am is are was were be been being has have had do does did",
    "will would shall should can could may might must",
)
ENGLISH = (
    _PREPOSITIONS
    | _DETERMINERS
    | _AUXILIARIES_BEFORE
    | _listed(
        "and but or not no if so as than then that this these those there which who whom what when",
        "where while i me we us you he him she her it they them",
    )
)
"""Common words, whose likeness to a word of another language is chance."""
_LISTED = {
    **dict.fromkeys(_POSTPOSITIONS, Leaning("adposition", -1)),
    **dict.fromkeys(_AUXILIARIES_AFTER, Leaning("auxiliary", -1)),
    **dict.fromkeys(_PREPOSITIONS, Leaning("adposition", 1)),
    **dict.fromkeys(_AUXILIARIES_BEFORE, Leaning("auxiliary", 1)),
}
# UPOS, BIS, ILMT and Penn
_KINDS = dict.fromkeys(("ADP", "PSP", "PREP", "IN", "TO"), "adposition") | dict.fromkeys(
    ("AUX", "V_VAUX", "VAUX", "MD"), "auxiliary"
)
_BETWEEN = {
    "adposition": _DETERMINERS | {"DET", "ADJ", "NUM", "DT", "JJ", "CD", "PRP$"},
    "auxiliary": {"not", "n't", "ADV", "RB"},
}
"""The words and tags that can stand between a word and the head after it."""
_HEAD_FIRST = {"Latin", "Cyrillic", "Greek", "Hebrew"}

WordGroups = dict[int, list[tuple[int, str]]]
"""For each head, the words that lean on it and their kinds."""


def groups(words: Sequence[str], tags: Tags | None) -> WordGroups:
    given = tags.values if tags and tags.tagset else ("",) * len(words)
    leanings = list(map(_leaning, words, given))
    found: WordGroups = defaultdict(list)
    for place, leaning in enumerate(leanings):
        if leaning is None:
            continue
        between = _BETWEEN[leaning.kind] if leaning.step > 0 else set()
        for head in range(place, len(words) if leaning.step > 0 else -1, leaning.step):
            if leanings[head] != leaning and between.isdisjoint((words[head], given[head])):
                if not leanings[head] and _can_head(words[head], leaning):
                    found[head].append((place, leaning.kind))
                break
    return found


def _can_head(word: str, leaning: Leaning) -> bool:
    """In “is the” and “has it” there is no verb to help, though “to them” is a group."""
    return not is_punctuation(word) and not (leaning.kind == "auxiliary" and word in ENGLISH)


def within_groups(
    links: Mapping[Link, float], source: WordGroups, target: WordGroups
) -> dict[Link, float]:
    """Links for the unlinked members of linked heads' groups.

    A member goes to those of its kind in the other group, or else to the other head, which is
    taken to have it as an ending.
    """
    rows, columns = {row for row, _ in links}, {column for _, column in links}
    new: dict[Link, float] = {}
    for row, column in links:
        ours = [(n, kind) for n, kind in source.get(row, ()) if n not in rows]
        theirs = [(n, kind) for n, kind in target.get(column, ()) if n not in columns]
        for n, kind in ours:
            alike = {(n, m): _BOTH_SIDES for m, other in theirs if other == kind}
            new |= alike or {(n, column): _ONE_SIDE}
        kinds = {kind for _, kind in ours}
        new |= {(row, m): _ONE_SIDE for m, kind in theirs if kind not in kinds}
    return new


@lru_cache(maxsize=1 << 17)
def _leaning(word: str, tag: str) -> Leaning | None:
    """A tag overrules the lists."""
    if not tag:
        return _LISTED.get(word)
    if kind := _KINDS.get("_".join(tag.split("_")[:2])):
        return Leaning(kind, 1 if languages.script(word) in _HEAD_FIRST else -1)
    return None


def between_neighbours(
    links: Mapping[Link, float], source: Sequence[str], target: Sequence[str]
) -> dict[Link, float]:
    """Pairs off a run of unlinked words with one as long between the same two links."""
    if not links:
        return {}
    columns = {column for _, column in links}
    new: dict[Link, float] = {}
    posts = [(-1, -1), *sorted(links), (len(source), len(target))]
    for (top, left), (bottom, right) in pairwise(posts):
        width = bottom - top - 1
        if 0 < width <= _WIDEST_GAP and right - left - 1 == width:
            gap = [(top + n, left + n) for n in range(1, width + 1)]
            if not any(m in columns or symbol(source[n]) or symbol(target[m]) for n, m in gap):
                new |= dict.fromkeys(gap, _NEIGHBOUR)
                columns.update(column for _, column in gap)
    return new
