"""How values are written in a project file. Changing any of it needs a new format version."""

import json
import struct
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from itertools import chain
from typing import Any

from wordweft.corpus import Morpheme, Remark, Sentence, Span, Tags, WordAnalysis
from wordweft.edits import (
    Basis,
    Edit,
    Gesture,
    SetLayer,
    SetPairs,
    SetRemark,
    SetTags,
    SetWork,
    Work,
)
from wordweft.errors import WordweftError
from wordweft.links import Alignment, Cut, Link, Scores, Side, Token
from wordweft.predictions import Heatmap
from wordweft.text.traces import Trace

_SPAN = struct.Struct("<II")
_SCORE = struct.Struct("<HHf")
_HEATMAP = struct.Struct("<Iff")
_EDITS_VERSION = 1
_KINDS = {SetLayer: "layer", SetTags: "tags", SetRemark: "remark"}


_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


def dump_spans(sentence: Sentence) -> bytes | None:
    if sentence.text.split(" ") == list(sentence.tokens):
        return None
    return struct.pack(f"<{2 * len(sentence)}I", *chain.from_iterable(sentence.spans))


def load_spans(text: str, data: bytes | None) -> tuple[Span, ...]:
    return Sentence.tokenized(text).spans if data is None else tuple(_SPAN.iter_unpack(data))


def load_tokens(text: str, data: bytes | None) -> list[str]:
    if data is None:
        return text.split(" ")
    return [text[start:end] for start, end in _SPAN.iter_unpack(data)]


def load_tags(text: str | None) -> Tags | None:
    return _to_tags(json.loads(text)) if text else None


def dump_tags(tags: Tags) -> str:
    return _json(asdict(tags))


def _to_tags(data: dict[str, Any] | None) -> Tags | None:
    return Tags(tuple(data["values"]), data["tagset"], data["origin"]) if data else None


def dump_analysis(analysis: WordAnalysis) -> str:
    """A line for each morpheme, so the analyses of two words can be joined as text."""
    rows = ((morpheme.form, morpheme.gloss, morpheme.word_class) for morpheme in analysis)
    return "".join(f"{_json(row)}\n" for row in rows)


def load_analysis(text: str) -> WordAnalysis:
    return tuple([Morpheme(*json.loads(line)) for line in text.split("\n")[:-1]])


def dump_scores(scores: Scores) -> bytes:
    return b"".join(_SCORE.pack(*link, score) for link, score in scores.items())


def load_scores(data: bytes) -> Scores:
    return {(i, j): score for i, j, score in _SCORE.iter_unpack(data)}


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
    return _json(_from_alignment(alignment))


def load_alignment(text: str) -> Alignment:
    return _to_alignment(json.loads(text))


def _from_work(work: Work) -> list[Any]:
    basis = [_from_basis(work.basis)] if work.basis else []
    return [_from_alignment(work.alignment), work.done, work.origin, *basis]


def _to_work(data: list[Any]) -> Work:
    alignment, done, origin, *basis = data
    return Work(_to_alignment(alignment), done, origin, *map(_to_basis, basis))


def _from_basis(basis: Basis) -> list[Any]:
    works = _from_work(basis.first), _from_work(basis.second)
    return [*works, _from_alignment(basis.waiting), basis.by_rule]


def _to_basis(data: list[Any]) -> Basis:
    first, second, waiting, by_rule = data
    return Basis(_to_work(first), _to_work(second), _to_alignment(waiting), by_rule)


def dump_basis(basis: Basis | None) -> str | None:
    return _json(_from_basis(basis)) if basis else None


def load_basis(text: str | None) -> Basis | None:
    return _to_basis(json.loads(text)) if text else None


def dump_traces(traces: Sequence[Sequence[Trace]]) -> str:
    return _json(traces)


def load_traces(text: str) -> list[list[Trace]]:
    def trace(data: list[Any]) -> Trace:
        return tuple(((a, b), (c, d)) for (a, b), (c, d) in data)

    return [[trace(side) for side in parent] for parent in json.loads(text)]


def dump_edits(edits: tuple[Edit, ...]) -> str:
    def work(value: Work | None) -> object:
        return value and _from_work(value)

    def record(edit: Edit) -> dict[str, object]:
        if isinstance(edit, SetPairs):  # `asdict` would copy each of its many ids
            return {"kind": "pairs", **{name: getattr(edit, name) for name in edit.__slots__}}
        if not isinstance(edit, SetWork):
            return {"kind": _KINDS[type(edit)], **asdict(edit)}
        states = {"before": work(edit.before), "after": work(edit.after)}
        return {"kind": "work", "layer": edit.layer, "pair": edit.pair, **states}

    return _json({"version": _EDITS_VERSION, "edits": [record(edit) for edit in edits]})


def load_gesture(label: str, text: str) -> Gesture:
    def work(value: list[Any] | None) -> Work | None:
        return _to_work(value) if value else None

    def edit(record: dict[str, Any]) -> Edit:
        if (kind := record.pop("kind")) == "layer":
            return SetLayer(**record)
        if kind == "pairs":
            return SetPairs(record["position"], tuple(record["before"]), tuple(record["after"]))
        if kind == "remark":
            return SetRemark(record["pair"], Remark(**record["before"]), Remark(**record["after"]))
        if kind == "tags":
            states = _to_tags(record["before"]), _to_tags(record["after"])
            return SetTags(record["pair"], Side(record["side"]), *states)
        return SetWork(
            record["layer"], record["pair"], work(record["before"]), work(record["after"])
        )

    data = json.loads(text)
    if data["version"] != _EDITS_VERSION:
        raise WordweftError("That step was made by a newer Wordweft; upgrade to undo or redo it.")
    return Gesture(label, tuple(map(edit, data["edits"])))
