"""Handing a lexicon from one process to others, as files that each maps and none has to read."""

import json
import sys
from pathlib import Path
from typing import Any, Literal

import numpy as np

from wordweft.analysis.spans import IntArray
from wordweft.lexicon.bitext import Bitext, Text
from wordweft.lexicon.lexicon import TABLES, Lexicon
from wordweft.lexicon.table import EntryTable
from wordweft.links import Side

_TEXT = ("tokens", "bounds")
_BITEXT = ("links", "positions")
_TABLE = ("counts", "ranks", "lengths", "totals", "starts", "firsts")
_MAPPED: Literal["r"] | None = None if sys.platform == "win32" else "r"
"""Windows could not delete the files while they are mapped, so there they are read."""


def save(lexicon: Lexicon, folder: Path) -> None:
    def put(prefix: str, holder: object, names: tuple[str, ...]) -> None:
        for name in names:
            np.save(folder / f"{prefix}-{name}.npy", getattr(holder, name), allow_pickle=False)

    put("text", lexicon.text, _BITEXT)
    for side, text in zip(Side, lexicon.text.sides, strict=True):
        put(side.name, text, _TEXT)
        for name in ("keys", "spellings"):
            words = json.dumps(getattr(text, name), ensure_ascii=False)
            (folder / f"{side.name}-{name}.json").write_text(words, "utf-8")
    for name in TABLES:
        put(name, lexicon.table(name), _TABLE)
        del lexicon.counted[name]  # one table in memory at a time


def load(folder: Path) -> Lexicon:
    def get(prefix: str, names: tuple[str, ...]) -> list[IntArray]:
        return [np.asarray(np.load(folder / f"{prefix}-{name}.npy", _MAPPED)) for name in names]

    def words(side: Side, name: str) -> Any:
        return json.loads((folder / f"{side.name}-{name}.json").read_text("utf-8"))

    source, target = (
        Text(words(s, "keys"), words(s, "spellings"), *get(s.name, _TEXT)) for s in Side
    )
    text = Bitext((source, target), *get("text", _BITEXT))
    return Lexicon(text, counted={name: EntryTable(text, *get(name, _TABLE)) for name in TABLES})
