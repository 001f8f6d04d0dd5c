"""Reading and writing JSON Lines.

Our own records hold everything about a pair. Other tools' flat records are read as a table.
"""

import json
import re
from collections.abc import Iterator, Sized
from dataclasses import asdict
from itertools import accumulate, chain, count, starmap
from json.encoder import encode_basestring as _quoted
from operator import add, eq
from typing import Any, TypeVar

from wordweft import limits
from wordweft.corpus import (
    Morpheme,
    Pair,
    Remark,
    Sentence,
    Span,
    Tags,
    WordAnalysis,
    packed_borders,
)
from wordweft.formats import table
from wordweft.formats.cells import TableLine
from wordweft.formats.choices import Choices, Tell
from wordweft.formats.rows import RawCorpus, RawPair
from wordweft.formats.text import TextFile
from wordweft.lazy import Memo
from wordweft.links import Alignment, Cut, Link, Side, Token, keyed_link
from wordweft.syllables import cut_places
from wordweft.text.layered_tags import ANALYSIS, FILE_SPANS, GLOSS, SPAN_ORIGINS

_START = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
_OURS = re.compile(r'"(?:source|target)"\s*:\s*\{')
_BIO = re.compile(r"[BI]-\S+|O?")
_LONGEST = 30 * limits.LONGEST_LINE  # spans and links take more room than the text does
_KEYS = 100
_BARE = {"text", "tokens", "spans", "language"}

T = TypeVar("T")
_NAMES = ("source", "target")


_json = json.JSONEncoder(ensure_ascii=False).encode
_SPANS = Memo[Span, str](_json)
_LINKS = Memo[int, str](lambda key: _json(keyed_link(key)))
_GAPS = Memo[int, str](lambda space: f"{space}], [{space + 1}, ")
"""For the place of a space, the end of one span and the start of the next."""


def matches(file: TextFile) -> bool:
    return bool(_START.match("".join(file.top[:3])))


def read(file: TextFile, choices: Choices, tell: Tell) -> RawCorpus:
    ours = _OURS.search("".join(file.top))
    rows, flat, languages = [], [], None
    for number, fields in _records(file):
        try:
            if ours:
                rows.append(_load(number, fields))
                languages = languages or _languages(fields)
            else:
                flat.append((number, dict(_cells(fields))))
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else error
            raise file.error(number, f"this is not a record of a pair ({cause})") from None
    if languages:
        return RawCorpus(rows, True, languages)
    keys = list(dict.fromkeys(key for _, cells in flat for key in cells))[:_KEYS]
    lines = [TableLine(number, [cells.get(key, "") for key in keys]) for number, cells in flat]
    return table.read(file, TableLine(0, keys), lines, choices, tell)


def _cells(fields: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Datasets often nest the sides, as in {"translation": {"en": …, "te": …}}."""
    for outer in fields.items():
        for key, value in outer[1].items() if isinstance(outer[1], dict) else [outer]:
            parts = value if isinstance(value, list) else [value]
            text = " ".join(str(part) for part in parts if part is not None)
            yield _checked(str, key), _checked(str, text.strip(" "))


def _records(file: TextFile) -> Iterator[tuple[int, dict[str, Any]]]:
    """One to a line, or all in one array, where they are numbered instead."""
    records: Iterator[tuple[int, Any]]
    if file.top[0].lstrip().startswith("["):
        array = _parsed(file, 1, file.data.decode())
        limits.check_count(file.path, len(array), "records")
        records = enumerate(array, 1)
    else:
        file.check_count()
        lines = file.numbered(_LONGEST)
        records = ((n, _parsed(file, n, line)) for n, line in lines if line.strip())
    for number, fields in records:
        limits.check_count(file.path, number, "or more records")
        if not isinstance(fields, dict):
            raise file.error(number, "this is not a JSON object")
        yield number, fields


def _parsed(file: TextFile, number: int, text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        line = number + getattr(error, "lineno", 1) - 1
        raise file.error(line, "this is not JSON with one record to a line") from None


def _languages(record: dict[str, Any]) -> tuple[str, str]:
    source, target = (_checked(str, record[side].get("language", "")) for side in _NAMES)
    return source, target


def _load(number: int, record: dict[str, Any]) -> RawPair:
    source, target = (_sentence(record[side]) for side in _NAMES)
    label, paragraph = (record.get(key) for key in ("id", "paragraph"))
    marks = (_checked(bool, record.get(key, False)) for key in ("flagged", "excluded"))
    links = record.get("links")
    return RawPair(
        *(number, source, target),
        None if links is None else _alignment(links, Pair(source, target)),
        None if label is None else _checked(str, str(label)),
        None if paragraph is None else _checked(str, str(paragraph)),
        Remark(_checked(str, record.get("note", "")), *marks),
    )


def _sentence(side: dict[str, Any]) -> Sentence:
    text, spans = _checked(str, side["text"]), side["spans"]
    packed = None if _is_at_spaces(text, side) else _packed_spans(text, side)
    if side.keys() <= _BARE:
        return Sentence.of_packed(text, packed)
    tags, glosses = _words(side.get("tags", []), spans), _words(side.get("glosses", []), spans)
    names = _checked(str, side.get("tagset", "")), _checked(str, side.get("tagged_by", "file"))
    if names[1] in (GLOSS, ANALYSIS, *SPAN_ORIGINS):
        raise ValueError(f"“{names[1]}” can't be the name of a tagger")
    analyses = tuple(map(_analysis, _checked(list, side.get("morphemes", []))))
    if analyses and len(analyses) != len(spans):
        raise ValueError("its morphemes are not one list for each word")
    labels = _words(side.get("labels", []), spans)
    if not all(map(_BIO.fullmatch, labels)):
        raise ValueError("its labels are not all like B-PER, I-PER or O")
    marks = [
        tuple([_index(place, len(spans)) for place in side.get(key, ())])
        for key in ("projected_tags", "projected_labels")
    ]
    return Sentence.of_packed(
        *(text, packed, Tags(tags, *names, marks[0]) if tags else None),
        *(glosses, analyses, Tags(labels, "", FILE_SPANS, marks[1]) if labels else None),
    )


def _is_at_spaces(text: str, side: dict[str, Any]) -> bool:
    """Tokenised text, which is much quicker to check and to work with."""
    if (tokens := text.split(" ")) != side.get("tokens") or "" in tokens:
        return False
    ends = map(add, accumulate(map(len, tokens)), count())
    spans = [[end - len(token), end] for token, end in zip(tokens, ends, strict=True)]
    return bool(side["spans"] == spans)


def _packed_spans(text: str, side: dict[str, Any]) -> bytes:
    spans = [(start, end) for start, end in side["spans"]]
    inner = [*chain.from_iterable(spans)]
    borders = [0, *inner, len(text)]
    in_order = {*map(type, borders)} == {int} and borders == sorted(borders)
    if not in_order or any(starmap(eq, spans)):
        raise ValueError("its spans don't fit its text")
    if "tokens" in side and side["tokens"] != [text[start:end] for start, end in spans]:
        raise ValueError("its tokens are not what its spans mark in its text")
    return packed_borders(inner)


def _analysis(morphemes: object) -> WordAnalysis:
    rows = ([m["form"], m.get("gloss", ""), m.get("class", "")] for m in _checked(list, morphemes))
    return tuple([Morpheme(*(_checked(str, text) for text in row)) for row in rows])


def _words(values: object, spans: Sized) -> tuple[str, ...]:
    if (listed := _checked(list, values)) and len(listed) != len(spans):
        raise ValueError("its tags or glosses are not one for each word")
    return tuple([_checked(str, value) for value in listed])


def _alignment(links: dict[str, Any], pair: Pair) -> Alignment:
    cuts, unaligned, sizes = set(), set(), []
    for side, name in zip(Side, _NAMES, strict=True):
        sentence = pair.side(side)
        for word, offset in links.get("cuts", {}).get(name, ()):
            start, end = sentence.spans[_index(word, len(sentence))]
            in_consonant = type(offset) is float and offset % 1 == 0.5
            if not (in_consonant and offset in cut_places(sentence.text[start:end])):
                _index(offset, end - start, least=1)
            cuts.add(Cut(side, word, offset))
        sizes.append(len(sentence) + sum(cut.side is side for cut in cuts))
        places = links.get("unaligned", {}).get(name, ())
        unaligned |= {Token(side, _index(place, sizes[side])) for place in places}
    sure, possible = (_inside(links.get(kind, ()), *sizes) for kind in ("sure", "possible"))
    if unaligned or cuts:
        return Alignment(sure, possible - sure, frozenset(unaligned), frozenset(cuts))
    return Alignment.compact(sure, possible - sure)


def _inside(listed: Any, rows: int, columns: int) -> frozenset[Link]:
    for i, j in listed:
        if not (type(i) is type(j) is int and 0 <= i < rows and 0 <= j < columns):
            _index(i, rows)
            _index(j, columns)
    return frozenset(map(tuple, listed))


def _index(value: object, size: int, least: int = 0) -> int:
    if type(value) is not int or not least <= value < size:
        raise ValueError(f"the index {value!r:.20} is outside the pair")
    return value


def _checked(kind: type[T], value: object) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"{value!r:.20} is not a {kind.__name__}")
    if isinstance(value, str) and (len(value) > limits.LONGEST_LINE or _is_damaged(value)):
        raise ValueError("a text is damaged or too long")
    return value


def _is_damaged(text: str) -> bool:
    """JSON can spell half a character."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return True
    return False


def dump(codes: tuple[str, str], number: int, pair: Pair, alignment: Alignment | None) -> str:
    """Tokens, spans and links are most of a record, and are spelled without making them."""
    label, paragraph, remark = pair.label, pair.paragraph, pair.remark
    marks = remark.note or remark.flagged or remark.excluded
    return (
        f'{{"id": {"null" if label is None else _json(label)}, '
        f'"paragraph": {"null" if paragraph is None else _json(paragraph)}, '
        f'"source": {_side(pair.source, codes[0])}, "target": {_side(pair.target, codes[1])}, '
        f'"links": {_links(alignment) if alignment else "null"}'
        f"{_more(_given(**asdict(remark))) if marks else ''}}}\n"
    )


def _side(sentence: Sentence, language: str) -> str:
    text = _quoted(sentence.text)
    if sentence.at_spaces:
        tokens = text.replace(" ", '", "')
        spaces = map(add, accumulate(map(len, sentence.text.split(" ")[:-1])), count())
        spans = f"[0, {''.join(map(_GAPS.__getitem__, spaces))}{len(sentence.text)}]"
    else:
        tokens = ", ".join(map(_quoted, sentence.tokens))
        spans = ", ".join(map(_SPANS.__getitem__, sentence.each_span()))
    analysed = sentence.tags or sentence.glosses or sentence.analyses or sentence.labels
    more = _analysed(sentence) if analysed else ""
    named = f', "language": {_quoted(language)}' if language else ""
    return f'{{"text": {text}, "tokens": [{tokens}], "spans": [{spans}]{more}{named}}}'


def _analysed(sentence: Sentence) -> str:
    tags, labels = sentence.tags, sentence.labels
    tagged: dict[str, object] = {}
    if tags:
        tagged = {"tags": tags.values, "tagset": tags.tagset, "tagged_by": tags.origin}
        tagged |= _given(projected_tags=tags.projected)
    morphemes = [list(map(_morpheme, analysis)) for analysis in sentence.analyses]
    if labels:
        tagged |= _given(labels=labels.values, projected_labels=labels.projected)
    return _more({**tagged, **_given(glosses=sentence.glosses, morphemes=morphemes)})


def _morpheme(morpheme: Morpheme) -> dict[str, object]:
    return {
        "form": morpheme.form,
        **_given(**{"gloss": morpheme.gloss, "class": morpheme.word_class}),
    }


def _links(alignment: Alignment) -> str:
    sure = ", ".join(map(_LINKS.__getitem__, alignment.sure_keys))
    possible = ", ".join(map(_LINKS.__getitem__, alignment.possible_keys))
    more = _marks(alignment) if alignment.unaligned or alignment.cuts else ""
    return f'{{"sure": [{sure}], "possible": [{possible}]{more}}}'


def _marks(alignment: Alignment) -> str:
    unaligned: dict[str, list[int]] = {}
    cuts: dict[str, list[tuple[int, float]]] = {}
    for token in sorted(alignment.unaligned):
        unaligned.setdefault(_NAMES[token.side], []).append(token.place)
    for cut in sorted(alignment.cuts):
        cuts.setdefault(_NAMES[cut.side], []).append((cut.word, cut.offset))
    return _more(_given(unaligned=unaligned, cuts=cuts))


def _more(fields: dict[str, object]) -> str:
    """The fields, as they follow others in an object."""
    return f", {_json(fields)[1:-1]}"


def _given(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}
