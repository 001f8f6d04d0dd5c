"""Reading and writing a pair as one record of our own JSON Lines, which holds everything."""

import json
import re
from itertools import chain
from typing import Any, TypeVar

from wordweft import limits
from wordweft.corpus import Pair, Remark, Sentence, Tags
from wordweft.formats.rows import RawPair
from wordweft.links import Alignment, Cut, Side, Token

T = TypeVar("T")
_NAMES = ("source", "target")
_SURROGATE = re.compile(r"[\ud800-\udfff]")  # JSON can spell half a character


def languages(record: dict[str, Any]) -> tuple[str, str]:
    source, target = (checked(str, record[side].get("language", "")) for side in _NAMES)
    return source, target


def load(number: int, record: dict[str, Any]) -> RawPair:
    source, target = (_sentence(record[side]) for side in _NAMES)
    label, paragraph = (record.get(key) for key in ("id", "paragraph"))
    marks = (checked(bool, record.get(key, False)) for key in ("flagged", "excluded"))
    links = record.get("links")
    return RawPair(
        *(number, source, target),
        None if links is None else _alignment(links, Pair(source, target)),
        None if label is None else checked(str, str(label)),
        None if paragraph is None else checked(str, str(paragraph)),
        Remark(checked(str, record.get("note", "")), *marks),
    )


def _sentence(side: dict[str, Any]) -> Sentence:
    text = checked(str, side["text"])
    spans = tuple([(start, end) for start, end in side["spans"]])
    borders = [0, *chain.from_iterable(spans), len(text)]
    in_order = {*map(type, borders)} == {int} and borders == sorted(borders)
    if not in_order or any(start == end for start, end in spans):
        raise ValueError("its spans don't fit its text")
    if "tokens" in side and side["tokens"] != [text[start:end] for start, end in spans]:
        raise ValueError("its tokens are not what its spans mark in its text")
    tags, glosses = _words(side.get("tags", []), spans), _words(side.get("glosses", []), spans)
    names = checked(str, side.get("tagset", "")), checked(str, side.get("tagged_by", "file"))
    return Sentence(text, spans, Tags(tags, *names) if tags else None, glosses)


def _words(values: object, spans: tuple[object, ...]) -> tuple[str, ...]:
    if (listed := checked(list, values)) and len(listed) != len(spans):
        raise ValueError("its tags or glosses are not one for each word")
    return tuple([checked(str, value) for value in listed])


def _alignment(links: dict[str, Any], pair: Pair) -> Alignment:
    cuts, unaligned = set(), set()
    for side, name in zip(Side, _NAMES, strict=True):
        spans = pair.side(side).spans
        for word, offset in links.get("cuts", {}).get(name, ()):
            start, end = spans[_index(word, len(spans))]
            cuts.add(Cut(side, word, _index(offset, end - start, least=1)))
    sizes = [pair.shape[side] + sum(cut.side is side for cut in cuts) for side in Side]
    for side, name in zip(Side, _NAMES, strict=True):
        places = links.get("unaligned", {}).get(name, ())
        unaligned |= {Token(side, _index(place, sizes[side])) for place in places}
    sure, possible = (
        frozenset([(_index(i, sizes[0]), _index(j, sizes[1])) for i, j in links.get(kind, ())])
        for kind in ("sure", "possible")
    )
    return Alignment(sure, possible - sure, frozenset(unaligned), frozenset(cuts))


def _index(value: object, size: int, least: int = 0) -> int:
    if type(value) is not int or not least <= value < size:
        raise ValueError(f"the index {value!r:.20} is outside the pair")
    return value


def checked(kind: type[T], value: object) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"{value!r:.20} is not a {kind.__name__}")
    if isinstance(value, str) and (len(value) > limits.LONGEST_LINE or _SURROGATE.search(value)):
        raise ValueError("a text is damaged or too long")
    return value


def dump(codes: tuple[str, str], number: int, pair: Pair, alignment: Alignment | None) -> str:
    remark = pair.remark
    record = {
        "id": pair.label,
        "paragraph": pair.paragraph,
        **{name: _side(pair.side(Side(n)), codes[n]) for n, name in enumerate(_NAMES)},
        "links": alignment and _links(alignment),
        **_given(note=remark.note, flagged=remark.flagged, excluded=remark.excluded),
    }
    return json.dumps(record, ensure_ascii=False) + "\n"


def _side(sentence: Sentence, language: str) -> dict[str, object]:
    tags = sentence.tags
    return {
        "text": sentence.text,
        "tokens": sentence.tokens,
        "spans": sentence.spans,
        **({"tags": tags.values, "tagset": tags.tagset, "tagged_by": tags.origin} if tags else {}),
        **_given(glosses=sentence.glosses, language=language),
    }


def _links(alignment: Alignment) -> dict[str, object]:
    unaligned: dict[str, list[int]] = {}
    cuts: dict[str, list[tuple[int, int]]] = {}
    for token in sorted(alignment.unaligned):
        unaligned.setdefault(_NAMES[token.side], []).append(token.place)
    for cut in sorted(alignment.cuts):
        cuts.setdefault(_NAMES[cut.side], []).append((cut.word, cut.offset))
    links = {"sure": sorted(alignment.sure), "possible": sorted(alignment.possible)}
    return {**links, **_given(unaligned=unaligned, cuts=cuts)}


def _given(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}
