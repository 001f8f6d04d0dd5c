"""The one path for a person's changes: applied, logged, counted and committed together."""

import getpass
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import get_args, get_type_hints

from wordweft.edits import Edit, Gesture, SetLayer, SetPairs, SetRemark, SetTags, SetWork
from wordweft.errors import WordweftError
from wordweft.project import codec
from wordweft.project.database import Database
from wordweft.project.layers import Layers
from wordweft.project.pairs import Pairs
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

    def log(self) -> Iterator[Gesture]:
        """Every gesture that was ever made, undone ones too."""
        for label, edits in self._database.run("SELECT label, edits FROM gestures ORDER BY id"):
            yield Gesture(label, codec.load_edits(edits))

    @property
    def undo_label(self) -> str | None:
        return row[1] if (row := self._next("applied")) else None

    @property
    def redo_label(self) -> str | None:
        return row[1] if (row := self._next("undone")) else None

    def _next(self, state: str) -> tuple[int, str] | None:
        row: tuple[int, str] | None = self._database.row(
            "SELECT id, label FROM gestures"
            f" WHERE id = (SELECT {_NEXT[state]}(id) FROM gestures WHERE state = ?)",
            state,
        )
        return row

    def _step(self, state: str, new_state: str) -> Gesture | None:
        with self._database.transaction():
            if not (row := self._next(state)):
                return None
            edits = self._database.value("SELECT edits FROM gestures WHERE id = ?", row[0])
            gesture = Gesture(row[1], codec.load_edits(edits))
            gesture = gesture.reversed() if new_state == "undone" else gesture
            self._perform(gesture)
            self._database.run("UPDATE gestures SET state = ? WHERE id = ?", new_state, row[0])
        return gesture

    def _perform(self, gesture: Gesture) -> None:
        for edit in gesture.edits:
            self._write(edit)
        if work := gesture.work:
            self._tally.recount({edit.layer for edit in work}, {edit.pair for edit in work})
        rescored = [e for e in gesture.edits if isinstance(e, SetLayer) and e.field != "name"]
        if rescored:
            golds = {layer for (layer,) in self._database.run("SELECT id FROM layers WHERE gold")}
            new_gold = any(
                edit.field == "gold" or edit.layer in golds
                for edit in rescored
                if edit.field != "base"
            )
            self._tally.recount(None if new_gold else {edit.layer for edit in rescored})

    def _write(self, edit: Edit) -> None:
        pairs = Pairs(self._database)
        match edit:
            case SetWork():
                _expect(self._layers.work(edit.layer, edit.pair), edit.before)
                self._layers.store(edit.layer, {edit.pair: edit.after})
            case SetTags() if tags := edit.before or edit.after:
                key = edit.pair, edit.side, tags.origin
                self._database.run("DELETE FROM tags WHERE (pair, side, origin) = (?, ?, ?)", *key)
                pairs.store_tags(edit.side, [(edit.pair, edit.after)] if edit.after else [])
                pairs.index([(edit.pair, pairs.with_id(edit.pair).pair)])
            case SetRemark():
                _expect(pairs.with_id(edit.pair).pair.remark, edit.before)
                pairs.set_remark(edit.pair, edit.after)
                pairs.index([(edit.pair, pairs.with_id(edit.pair).pair)])
                self._tally.recount(None, [edit.pair])
            case SetPairs(position, before, after):
                _expect(pairs.ids(position, position + len(before)), list(before))
                pairs.swap(position, before, after)
                self._database.run("UPDATE backlog SET position = min(position, ?)", position)
                self._tally.recount(None, before + after)
            case SetLayer() if edit.field in _FIELDS:  # it names a column, and came from a file
                sql = f"UPDATE layers SET {edit.field} = ? WHERE id = ?"
                self._database.run(sql, edit.after, edit.layer)


def _expect(found: object, seen: object) -> None:
    if found != seen:
        raise WordweftError("That pair has changed meanwhile, so nothing was done; look again.")


def _author() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # an account without a name, as in many containers
        return ""
