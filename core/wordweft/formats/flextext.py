"""Reading the interlinear texts that FieldWorks exports as `.flextext`."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

import regex

from wordweft.corpus import Morpheme
from wordweft.formats import tiers, xml_tree
from wordweft.formats.choices import Choices, Tell
from wordweft.formats.interlinear import NO_VALUE, GlossedWord
from wordweft.formats.rows import RawCorpus
from wordweft.formats.text import TextFile
from wordweft.formats.tier_names import TierRole
from wordweft.formats.tiers import Tier, Utterance, tidy

_ROLES = {"txt": TierRole.TEXT, "gls": TierRole.TRANSLATION, "lit": TierRole.TRANSLATION}
_OPENING = regex.compile(r"[\p{Ps}\p{Pi}¿¡]+")
_SPACED = regex.compile(r"\p{L}|\p{N}|[—–\p{S}&]")
_MARKS = {
    "prefix": "{}-", "suffix": "-{}", "infix": "-{}-", "proclitic": "{}=", "enclitic": "={}",
}  # fmt: skip

Items = dict[tuple[str, str], list[str]]
"""An element's texts, by their type and their writing system."""


@dataclass(frozen=True, slots=True)
class _Phrase:
    element: Element
    items: Items
    words: list[tuple[Element, Items]]
    label: str
    paragraph: str
    notes: list[str]
    """Those on the whole text, if this is its first phrase."""


def matches(file: TextFile) -> bool:
    return xml_tree.has_element(file, "interlinear-text")


def read(file: TextFile, choices: Choices, tell: Tell) -> RawCorpus:
    phrases = list(_phrases(xml_tree.parse(file, ("phrase", "word"))))
    offered = _tiers(phrases)
    chosen = tiers.choose(file, list(offered.values()), choices, tell)
    keys = [key for tier in chosen for key in offered if offered[key] is tier]
    utterances = [_utterance(phrase, *keys) for phrase in phrases]
    left_out = [tier.name for key, tier in offered.items() if key not in keys]
    found = tiers.corpus(file, "FieldWorks text", utterances, chosen, left_out, choices)
    twice = (u.line for u in utterances for word in u.words[0] if word.gloss not in word.full_gloss)
    finding = "a word's morphemes have glosses, which were read in place of the word's own"
    return replace(found, notes=(*found.notes, *file.note_on(list(Counter(twice)), finding)))


def _items(element: Element) -> Items:
    found: Items = {}
    for item in element:
        if item.tag == "item" and (text := tidy("".join(item.itertext()))):
            found.setdefault((item.get("type", ""), item.get("lang", "")), []).append(text)
    return found


def _value(items: Items, kind: str, system: str = "") -> str:
    """In this writing system if it has one, and otherwise in the first."""
    texts = items.get((kind, system)) or next((v for k, v in items.items() if k[0] == kind), [""])
    return "" if texts[0] in NO_VALUE else texts[0]


def _phrases(root: Element) -> Iterator[_Phrase]:
    texts = list(root.iter("interlinear-text"))
    for number, text in enumerate(texts, 1):
        about = _items(text)
        title = _value(about, "title-abbreviation") or _value(about, "title") or f"Text {number}"
        prefix = f"{title[:100]} " if len(texts) > 1 else ""
        notes = [
            f"{kind.capitalize()}: {value}"
            for (kind, _), values in about.items()
            if kind in ("title", "source", "comment", "description")
            for value in values
        ]
        for place, paragraph in enumerate(text.iterfind("paragraphs/paragraph"), 1):
            # Older versions call a phrase a word.
            found = [e for e in paragraph.iterfind("phrases/*") if e.tag in ("phrase", "word")]
            for n, phrase in enumerate(found, 1):
                items = _items(phrase)
                words = [(word, _items(word)) for word in phrase.iterfind("words/word")]
                if items or words:
                    label = _value(items, "segnum") or f"{place}.{n}"
                    yield _Phrase(phrase, items, words, prefix + label, f"{prefix}{place}", notes)
                    notes = []


def _tiers(phrases: list[_Phrase]) -> dict[tuple[str, str], Tier]:
    """The text in each of its writing systems, and then the translations."""
    texts = defaultdict[tuple[str, str], list[str]](list)
    for phrase in phrases:
        keys = [
            *(key for _, items in phrase.words for key in items if key[0] == "txt"),
            *phrase.items,
        ]
        for key in dict.fromkeys(keys):
            if key[0] not in ("segnum", "note"):
                texts[key].append(_text(phrase, key))
    several = sum(kind == "txt" for kind, _ in texts) > 1
    return {
        (kind, system): Tier(
            f"{kind}-{system}" if system and (several or kind != "txt") else kind,
            *(_ROLES.get(kind, TierRole.OTHER), texts[kind, system], system),
        )
        for kind, system in sorted(texts, key=lambda key: key[0] != "txt")
    }


def _text(phrase: _Phrase, key: tuple[str, str]) -> str:
    """Only newer versions give a sentence as it was typed. Otherwise its words are joined up."""
    if key in phrase.items or key[0] != "txt":
        return phrase.items.get(key, [""])[0]
    text, joins_next = "", True
    for _, items in phrase.words:
        word = _value(items, "txt", key[1])
        if not (piece := word or _value(items, "punct", key[1])):
            continue
        opens_quotation = piece == '"' and text.count('"') % 2 == 0
        opens = not word and (opens_quotation or bool(_OPENING.fullmatch(piece)))
        is_hyphen = not word and piece == "-"
        spaced = word or opens or _SPACED.match(piece)
        text += f" {piece}" if spaced and not joins_next else piece
        joins_next = opens or is_hyphen
    return text


def _utterance(phrase: _Phrase, *keys: tuple[str, str]) -> Utterance:
    ours, theirs = keys
    start, end = (phrase.element.get(f"{edge}-time-offset", "") for edge in ("begin", "end"))
    times = (int(time) if time.isdecimal() and len(time) < 15 else None for time in (start, end))
    notes = [*phrase.notes, *tiers.occasion(tidy(phrase.element.get("speaker")), *times)]
    notes += [note for (kind, _), said in phrase.items.items() if kind == "note" for note in said]
    notes += [f"Another translation: {text}" for k in keys for text in phrase.items.get(k, [])[1:]]
    texts = _text(phrase, ours), _text(phrase, theirs)
    words = _words(phrase, ours, theirs[1]), _words(phrase, theirs, ours[1])
    line = xml_tree.line(phrase.element)
    return Utterance(line, texts, words, phrase.label, phrase.paragraph, notes)


def _words(phrase: _Phrase, key: tuple[str, str], gloss_system: str) -> list[GlossedWord]:
    """Their glosses are in the language of the other side, where they have that."""
    kind, system = key
    return [
        GlossedWord(
            *(form, _value(items, "gls", gloss_system), _value(items, "pos", gloss_system)),
            tuple(
                [
                    m
                    for e in word.iterfind("morphemes/morph")
                    if (m := _morpheme(e, system, gloss_system))
                ]
            ),
            exact=True,
        )
        for word, items in phrase.words
        if kind == "txt" and (form := _value(items, "txt", system))
    ]


def _morpheme(element: Element, system: str, gloss_system: str) -> Morpheme | None:
    items = _items(element)
    form = _value(items, "txt", system) or _value(items, "cf", system)
    if form[:1].isalnum() and form[-1] not in "-=~":
        form = _MARKS.get(element.get("type", ""), "{}").format(form)
    gloss = "".join(
        _value(items, kind, gloss_system) for kind in ("glsPrepend", "gls", "glsAppend")
    )
    return Morpheme(form, gloss, _value(items, "msa", gloss_system)) if form or gloss else None
