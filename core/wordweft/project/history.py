"""The one path for a person's changes: applied, logged, counted and committed together."""

import getpass
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import get_args, get_type_hints

from wordweft.edits import Gesture, SetLayer, SetTags, SetWork, Work
from wordweft.errors import WordweftError
from wordweft.project import codec
from wordweft.project.database import Database
from wordweft.project.layers import Layers
from wordweft.project.pairs import PERSON, Pairs
from wordweft.project.tally import Tally

_FIELDS = get_args(get_type_hints(SetLayer)["field"])
_NEXT = {"applied": "max", "undone": "min"}


class History:
    def __init__(self, database: Database, layers: Layers, tally: Tally) -> None:
        self._database, self._layers, self._tally = database, layers, tally

    def apply(self, gesture: Gesture) -> Gesture:
        with self._database.transaction():
            self._perform(gesture)
            self._database.run("UPDATE gestures SET state = 'abandoned' WHERE state = 'undone'")
            self._database.run(
                "INSERT INTO gestures VALUES (NULL, ?, ?, 'applied', ?, ?)",
                *(datetime.now(UTC).isoformat(timespec="seconds"), _author()),
                *(gesture.label, codec.dump_edits(gesture.edits)),
            )
        return gesture

    def undo(self) -> Gesture | None:
        """Returns what was changed, or None if there was nothing to undo."""
        return self._step("applied", "undone")

    def redo(self) -> Gesture | None:
        return self._step("undone", "applied")

    @property
    def undo_label(self) -> str | None:
        return row[1] if (row := self._next("applied")) else None

    @property
    def redo_label(self) -> str | None:
        return row[1] if (row := self._next("undone")) else None

    def _next(self, state: str) -> tuple[int, str, str] | None:
        row: tuple[int, str, str] | None = self._database.row(
            "SELECT id, label, edits FROM gestures"
            f" WHERE id = (SELECT {_NEXT[state]}(id) FROM gestures WHERE state = ?)",
            state,
        )
        return row

    def _step(self, state: str, new_state: str) -> Gesture | None:
        with self._database.transaction():
            if not (row := self._next(state)):
                return None
            gesture = Gesture(row[1], codec.load_edits(row[2]))
            gesture = gesture.reversed() if new_state == "undone" else gesture
            self._perform(gesture)
            self._database.run("UPDATE gestures SET state = ? WHERE id = ?", new_state, row[0])
        return gesture

    def _perform(self, gesture: Gesture) -> None:
        for edit in gesture.edits:
            if isinstance(edit, SetWork):
                if self._layers.work(edit.layer, edit.pair) != edit.before:
                    raise WordweftError("This pair was changed in another window; look again.")
                write_work(self._database, edit.layer, [(edit.pair, edit.after)])
                self._tally.recount({edit.layer}, [edit.pair])
            elif isinstance(edit, SetTags):
                key = edit.pair, edit.side, PERSON
                self._database.run("DELETE FROM tags WHERE (pair, side, origin) = (?, ?, ?)", *key)
                Pairs(self._database).store_tags(
                    edit.side, [(edit.pair, edit.after)] if edit.after else []
                )
            elif edit.field in _FIELDS:  # the log is read from a file, and this names a column
                self._database.run(
                    f"UPDATE layers SET {edit.field} = ? WHERE id = ?", edit.after, edit.layer
                )
        rescored = [e for e in gesture.edits if isinstance(e, SetLayer) and e.field != "name"]
        if rescored:
            golds = {layer for (layer,) in self._database.run("SELECT id FROM layers WHERE gold")}
            new_gold = any(
                edit.field == "gold" or edit.layer in golds
                for edit in rescored
                if edit.field != "base"
            )
            self._tally.recount(None if new_gold else {edit.layer for edit in rescored})


def write_work(database: Database, layer: int, items: Iterable[tuple[int, Work | None]]) -> None:
    for pair, work in items:
        if work is None:
            database.run("DELETE FROM work WHERE layer = ? AND pair = ?", layer, pair)
        else:
            database.run(
                "REPLACE INTO work VALUES (?, ?, ?, ?, ?)",
                *(layer, pair, work.done, work.origin, codec.dump_alignment(work.alignment)),
            )


def _author() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # an account without a name, as in many containers
        return ""
