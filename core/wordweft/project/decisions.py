"""Keeping what a person has decided in an unfinished pair beside its links, and in the log.

Both are optional keys in the codec's JSON, so work without them reads as it always has.
"""

import json
from dataclasses import replace
from typing import Any

from wordweft.edits import Decisions, Edit, Gesture, SetWork, Work
from wordweft.links import Side, Token
from wordweft.project import codec

_KEY = "decisions"


def dump_links(work: Work) -> str:
    """The work's alignment, with its decisions."""
    text = codec.dump_alignment(work.alignment)
    return _added(text, _dump(work)) if work.decisions else text


def load_decisions(links: str) -> Decisions | None:
    return _load(_found(links))


def dump_edits(edits: tuple[Edit, ...]) -> str:
    states = [
        [place, _dump(edit.before), _dump(edit.after)]
        for place, edit in enumerate(edits)
        if isinstance(edit, SetWork) and (_dump(edit.before) or _dump(edit.after))
    ]
    text = codec.dump_edits(edits)
    return _added(text, states) if states else text


def load_gesture(label: str, text: str) -> Gesture:
    edits = list(codec.load_gesture(label, text).edits)
    for place, before, after in _found(text) or ():
        if isinstance(edit := edits[place], SetWork):
            edits[place] = replace(
                edit,
                before=edit.before and replace(edit.before, decisions=_load(before)),
                after=edit.after and replace(edit.after, decisions=_load(after)),
            )
    return Gesture(label, tuple(edits))


def _dump(work: Work | None) -> list[Any] | None:
    if not (work and work.decisions):
        return None
    return [
        sorted(work.decisions.links),
        sorted(work.decisions.words),
        sorted(work.decisions.offered),
    ]


def _load(data: list[Any] | None) -> Decisions | None:
    if not data:
        return None
    links, *words = data
    tokens = (frozenset(Token(Side(side), place) for side, place in each) for each in words)
    return Decisions(frozenset(map(tuple, links)), *tokens)


def _added(text: str, value: object) -> str:
    return json.dumps(json.loads(text) | {_KEY: value}, separators=(",", ":"), ensure_ascii=False)


def _found(text: str) -> Any:
    return json.loads(text).get(_KEY) if _KEY in text else None
