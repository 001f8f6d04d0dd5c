"""How values are written in a project file. Changing any of it needs a new format version."""

import json
import struct
import zlib
from collections.abc import Sequence
from typing import Any

from wordweft.codes import Definition, DefinitionKind, Pedigree
from wordweft.corpus import Morpheme, Sentence, Tags, WordAnalysis
from wordweft.edits import Basis, Decisions, Work
from wordweft.lazy import Memo
from wordweft.links import (
    Alignment,
    Cut,
    Link,
    Side,
    Token,
    keyed_link,
)
from wordweft.predictions import Heatmap
from wordweft.text.traces import Trace

_SPAN = struct.Struct("<II")
_SCORE = struct.Struct("<HHf")
_HEATMAP = struct.Struct("<Iff")

_VALUES = '{"values":["'
dump_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode
_LINKS = Memo[int, str](lambda key: dump_json(keyed_link(key)))


def dump_spans(sentence: Sentence) -> bytes | None:
    """None where single spaces alone part the tokens."""
    text = sentence.text
    if sentence.at_spaces:
        return None
    if text.count(" ") + 1 == len(sentence) and text.split(" ") == list(sentence.tokens):
        return None
    return sentence.packed_spans


def load_tokens(text: str, data: bytes | None) -> list[str]:
    if data is None:
        return text.split(" ")
    return [text[start:end] for start, end in _SPAN.iter_unpack(data)]


def load_tags(text: str | None) -> Tags | None:
    return to_tags(json.loads(text)) if text else None


def spaced_tags(text: str) -> str:
    """The values with spaces between them, taken from the JSON as text. "" if they can't be."""
    values = text[len(_VALUES) : text.rfind('"],"tagset":')] if text.startswith(_VALUES) else ""
    return "" if " " in values or "\\" in values else values.replace('","', " ")


def dump_tags(tags: Tags) -> str:
    return dump_json({"values": tags.values, "tagset": tags.tagset, "origin": tags.origin})


def to_tags(data: dict[str, Any] | None) -> Tags | None:
    return Tags(tuple(data["values"]), data["tagset"], data["origin"]) if data else None


def dump_analysis(analysis: WordAnalysis) -> str:
    """A line for each morpheme, so the analyses of two words can be joined as text."""
    rows = ((morpheme.form, morpheme.gloss, morpheme.word_class) for morpheme in analysis)
    return "".join(f"{dump_json(row)}\n" for row in rows)


def load_analysis(text: str) -> WordAnalysis:
    return tuple([Morpheme(*json.loads(line)) for line in text.split("\n")[:-1]])


def load_links(data: bytes, threshold: float) -> frozenset[Link]:
    return frozenset([(i, j) for i, j, score in _SCORE.iter_unpack(data) if score > threshold])


def dump_heatmap(heatmap: Heatmap) -> bytes:
    return _HEATMAP.pack(heatmap.columns, heatmap.low, heatmap.high) + zlib.compress(heatmap.cells)


def load_heatmap(data: bytes) -> Heatmap:
    columns, low, high = _HEATMAP.unpack_from(data)
    return Heatmap(columns, low, high, zlib.decompress(data[_HEATMAP.size :]))


def _from_alignment(alignment: Alignment) -> dict[str, Any]:
    names = ("sure", "possible", "unaligned", "cuts")
    return {name: sorted(items) for name in names if (items := getattr(alignment, name))}


def _to_alignment(data: dict[str, Any]) -> Alignment:
    return Alignment(
        frozenset(map(tuple, data.get("sure", ()))),
        frozenset(map(tuple, data.get("possible", ()))),
        frozenset(Token(Side(side), place) for side, place in data.get("unaligned", ())),
        frozenset(Cut(Side(side), word, offset) for side, word, offset in data.get("cuts", ())),
    )


def dump_alignment(alignment: Alignment) -> str:
    if alignment.unaligned or alignment.cuts:
        return dump_json(_from_alignment(alignment))
    kinds = ("sure", alignment.sure_keys), ("possible", alignment.possible_keys)
    spell = _LINKS.__getitem__
    parts = [f'"{name}":[{",".join(map(spell, keys))}]' for name, keys in kinds if keys]
    return f"{{{','.join(parts)}}}"


def load_alignment(text: str) -> Alignment:
    return _to_alignment(json.loads(text))


def from_decisions(work: Work | None) -> list[Any] | None:
    if not (work and (decisions := work.decisions)):
        return None
    return [sorted(decisions.links), sorted(decisions.words), sorted(decisions.offered)]


def to_decisions(data: list[Any] | None) -> Decisions | None:
    if not data:
        return None
    links, *words = data
    tokens = (frozenset(Token(Side(side), place) for side, place in each) for each in words)
    return Decisions(frozenset(map(tuple, links)), *tokens)


def dump_work(work: Work) -> tuple[bool, int | None, str, str | None]:
    """The columns `done`, `origin`, `alignment` and `basis`. Decisions go with the alignment."""
    links = dump_alignment(work.alignment)
    if work.decisions:
        links = dump_json(json.loads(links) | {"decisions": from_decisions(work)})
    basis = dump_json(_from_basis(work.basis)) if work.basis else None
    return work.done, work.origin, links, basis


def load_work(done: int, origin: int | None, alignment: str, basis: str | None) -> Work:
    links = json.loads(alignment)
    return Work(
        *(_to_alignment(links), bool(done), origin, load_basis(basis)),
        decisions=to_decisions(links.get("decisions")),
    )


def load_basis(text: str | None) -> Basis | None:
    return _to_basis(json.loads(text)) if text else None


def from_work(work: Work) -> list[Any]:
    basis = [_from_basis(work.basis)] if work.basis else []
    return [_from_alignment(work.alignment), work.done, work.origin, *basis]


def to_work(data: list[Any]) -> Work:
    alignment, done, origin, *basis = data
    return Work(_to_alignment(alignment), done, origin, *map(_to_basis, basis))


def _from_basis(basis: Basis) -> list[Any]:
    works = from_work(basis.first), from_work(basis.second)
    return [*works, _from_alignment(basis.waiting), basis.by_rule]


def _to_basis(data: list[Any]) -> Basis:
    first, second, waiting, by_rule = data
    return Basis(to_work(first), to_work(second), _to_alignment(waiting), by_rule)


def dump_pedigree(pedigree: Pedigree) -> tuple[str, bool]:
    """The columns `marks` and `own`."""
    return dump_json(sorted(pedigree.marks)), pedigree.own


def load_pedigree(marks: str, own: int) -> Pedigree:
    return Pedigree(frozenset(json.loads(marks)), bool(own))


def dump_definition(value: Definition) -> tuple[object, ...]:
    """A row of `definitions`."""
    about = value.name, value.position, value.column, value.query, value.deleted
    return value.id, value.kind.value, *about, *dump_pedigree(value.pedigree)


def load_definition(id_: int, kind: str, *rest: Any) -> Definition:
    name, position, column, query, deleted, marks, own = rest
    about = name, position, column, query, bool(deleted)
    return Definition(id_, DefinitionKind(kind), *about, load_pedigree(marks, own))


def dump_traces(traces: Sequence[Sequence[Trace]]) -> str:
    return dump_json(traces)


def load_traces(text: str) -> list[list[Trace]]:
    def trace(data: list[Any]) -> Trace:
        return tuple(((a, b), (c, d)) for (a, b), (c, d) in data)

    return [[trace(side) for side in parent] for parent in json.loads(text)]
