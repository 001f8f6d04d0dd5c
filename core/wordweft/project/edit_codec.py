"""How a gesture's edits are written in the log. Changing any of it needs a new format version."""

import json
from dataclasses import asdict, replace
from typing import Any

from wordweft.codes import Code, CodedWords, Pedigree
from wordweft.corpus import Remark
from wordweft.edits import (
    Edit,
    Gesture,
    SetCodes,
    SetDefinition,
    SetLayer,
    SetPairs,
    SetRemark,
    SetTags,
    SetWork,
    Work,
    id_ranges,
)
from wordweft.errors import WordweftError
from wordweft.links import Side
from wordweft.project import codec

_VERSION = 1
_KINDS = {SetLayer: "layer", SetTags: "tags", SetRemark: "remark"}


def dump_edits(edits: tuple[Edit, ...]) -> str:
    """Decisions stand apart, each with the place of its edit, and only if there are any."""
    data = {"version": _VERSION, "edits": list(map(_from_edit, edits))}
    decisions = [
        [place, *states]
        for place, edit in enumerate(edits)
        if isinstance(edit, SetWork)
        if any(states := [codec.from_decisions(edit.before), codec.from_decisions(edit.after)])
    ]
    return codec.dump_json(data | {"decisions": decisions} if decisions else data)


def load_gesture(label: str, text: str) -> Gesture:
    data = json.loads(text)
    if data["version"] != _VERSION:
        raise WordweftError("That step was made by a newer Wordweft; upgrade to undo or redo it.")
    for place, *states in data.get("decisions", ()):
        data["edits"][place]["decisions"] = states
    return Gesture(label, tuple(map(_to_edit, data["edits"])))


def _from_edit(edit: Edit) -> dict[str, object]:
    match edit:
        case SetWork(layer, pair):
            before, after = (work and codec.from_work(work) for work in (edit.before, edit.after))
            return {"kind": "work", "layer": layer, "pair": pair, "before": before, "after": after}
        case SetPairs(position, old, new):
            ids = {"before": _from_ids(old), "after": _from_ids(new)}
            return {"kind": "pairs", "position": position, **ids}
        case SetCodes(column, words):
            codes = {"before": _from_codes(edit.before), "after": _from_codes(edit.after)}
            return {"kind": "codes", "column": column, "words": words, **codes}
        case SetDefinition():
            was, now = (x and codec.dump_definition(x) for x in (edit.before, edit.after))
            return {"kind": "definition", "before": was, "after": now}
        case _:
            return {"kind": _KINDS[type(edit)], **asdict(edit)}


def _to_edit(record: dict[str, Any]) -> Edit:
    kind, states = record.pop("kind"), (record["before"], record["after"])
    match kind:
        case "layer":
            return SetLayer(**record)
        case "pairs":
            return SetPairs(record["position"], *map(_to_ids, states))
        case "remark":
            return SetRemark(record["pair"], *(Remark(**state) for state in states))
        case "tags":
            return SetTags(record["pair"], Side(record["side"]), *map(codec.to_tags, states))
        case "codes":
            words = tuple(CodedWords(pair, Side(side), *at) for pair, side, *at in record["words"])
            return SetCodes(record["column"], words, *map(_to_codes, states))
        case "definition":
            return SetDefinition(*(state and codec.load_definition(*state) for state in states))
        case _:
            works = map(_to_work, states, record.get("decisions", (None, None)))
            return SetWork(record["layer"], record["pair"], *works)


def _from_ids(ids: tuple[int, ...]) -> list[object]:
    """More than two in a row are written as the first and their number."""
    found: list[object] = []
    for each in id_ranges(ids):
        found += [(each.start, len(each))] if len(each) > 2 else each
    return found


def _to_ids(data: list[Any]) -> tuple[int, ...]:
    ids: list[int] = []
    for each in data:
        ids += range(each[0], each[0] + each[1]) if isinstance(each, list) else [each]
    return tuple(ids)


def _from_codes(codes: tuple[Code | None, ...]) -> list[object]:
    return [x and (x.category, sorted(x.pedigree.marks), x.pedigree.own) for x in codes]


def _to_codes(data: list[Any]) -> tuple[Code | None, ...]:
    return tuple(x and Code(x[0], Pedigree(frozenset(x[1]), x[2])) for x in data)


def _to_work(data: list[Any] | None, decisions: list[Any] | None) -> Work | None:
    return replace(codec.to_work(data), decisions=codec.to_decisions(decisions)) if data else None
