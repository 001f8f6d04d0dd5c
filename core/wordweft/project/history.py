"""The one path for a person's changes: applied, logged, counted and committed together."""

import getpass
import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Literal, get_args, get_type_hints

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
)
from wordweft.errors import WordweftError
from wordweft.project import edit_codec
from wordweft.project.codebook import Codebook
from wordweft.project.database import Database
from wordweft.project.layers import Annotation, Layers
from wordweft.project.pairs import Pairs
from wordweft.project.tally import Tally
from wordweft.scoring import verdicts

_FIELDS = get_args(get_type_hints(SetLayer)["field"])
_SCORED = ("deleted", "gold", "base", "threshold")
_PER_PAIR, PER_CODE, PER_EDIT = 5, 20, 50
"""Writing one takes as long as giving so many pairs other positions."""
_LONG_TEXT = 50_000
_NEXT = {"applied": "max", "undone": "min"}


@dataclass(frozen=True, slots=True)
class LoggedStep:
    """A gesture as the log has it."""

    time: str
    state: str
    label: str
    edits: str

    @property
    def applied(self) -> bool:
        return self.state == "applied"

    @property
    def mark(self) -> str:
        """The same in every copy of the project that has this step."""
        return hashlib.blake2b((self.time + self.edits).encode(), digest_size=8).hexdigest()

    @property
    def gesture(self) -> Gesture:
        return edit_codec.load_gesture(self.label, self.edits)


class History:
    def __init__(self, database: Database, layers: Layers, tally: Tally) -> None:
        self._database, self._layers, self._tally = database, layers, tally

    def apply(self, gesture: Gesture) -> Gesture:
        """Returns it with the edits by which adjudications have followed it."""
        with self._database.transaction():
            self._perform(gesture)
            for layer in self._layers.annotations:
                if following := tuple(self._following(layer, gesture)):
                    self._perform(Gesture(gesture.label, following))
                    gesture = Gesture(gesture.label, gesture.edits + following)
            self._database.run("UPDATE gestures SET state = 'abandoned' WHERE state = 'undone'")
            self._database.run(
                "INSERT INTO gestures VALUES (NULL, ?, ?, 'applied', ?, ?)",
                *(datetime.now(UTC).isoformat(timespec="microseconds"), _author()),
                *(gesture.label, edit_codec.dump_edits(gesture.edits)),
            )
        return gesture

    def undo(self) -> Gesture | None:
        """Returns what was changed, or None if there was nothing to undo."""
        return self._step("applied", "undone")

    def redo(self) -> Gesture | None:
        return self._step("undone", "applied")

    def steps(self, naming: int | None = None) -> Iterator[LoggedStep]:
        """Every gesture that was ever made, undone ones too; or those that name this layer."""
        sql = "SELECT time, state, label, edits FROM gestures WHERE instr(edits, ?) ORDER BY id"
        return (LoggedStep(*row) for row in self._database.run(sql, str(naming or "")))

    @property
    def mark(self) -> str | None:
        """That of the last gesture that was made."""
        sql = "SELECT time, state, label, edits FROM gestures ORDER BY id DESC LIMIT 1"
        return LoggedStep(*row).mark if (row := self._database.row(sql)) else None

    @property
    def undo_label(self) -> str | None:
        return row[1] if (row := self._next("applied")) else None

    @property
    def redo_label(self) -> str | None:
        return row[1] if (row := self._next("undone")) else None

    def size(self, edits: Iterable[Edit]) -> int:
        """How long they take, in pairs that could be given other positions in that time."""
        total = 0
        for edit in edits:
            if isinstance(edit, SetPairs):
                total += _PER_PAIR * (len(edit.before) + len(edit.after))
                if len(edit.before) != len(edit.after):
                    total += len(Pairs(self._database)) - edit.position
            else:
                total += PER_CODE * len(edit.words) if isinstance(edit, SetCodes) else PER_EDIT
        return total

    def size_of_next(self, state: Literal["applied", "undone"]) -> int:
        """That of the next Undo or Redo. A long text is not parsed, since that takes long too."""
        if not (row := self._next(state)):
            return 0
        sql = "SELECT substr(edits, 1, ?) FROM gestures WHERE id = ?"
        if len(text := self._database.value(sql, _LONG_TEXT, row[0])) == _LONG_TEXT:
            return _LONG_TEXT
        return self.size(edit_codec.load_gesture(row[1], text).edits)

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
            gesture = edit_codec.load_gesture(row[1], edits)
            gesture = gesture.reversed() if new_state == "undone" else gesture
            self._perform(gesture)
            self._database.run("UPDATE gestures SET state = ? WHERE id = ?", new_state, row[0])
        return gesture

    def _following(self, layer: Annotation, gesture: Gesture) -> Iterator[SetWork]:
        """Keeps an adjudication in step with its two annotations, whoever has changed them."""
        if not layer.sources or not all(map(self._layers.get, layer.sources)):
            return
        touched = {edit.pair for edit in gesture.work if edit.layer in (layer.id, *layer.sources)}
        touched.update(*(Pairs(self._database).worked_on(swap.after) for swap in gesture.swaps))
        rewritten = {edit.pair for edit in gesture.work if edit.layer == layer.id}
        held, ours, theirs = (self._layers.works(x, touched) for x in (layer.id, *layer.sources))
        for pair in held | ours:
            before = verdict = held.get(pair)
            first, second = ours.get(pair), theirs.get(pair)
            if verdict and not verdict.basis and pair in rewritten:
                verdict = verdicts.decided_afresh(verdict, first, second)
            if (after := verdicts.followed(verdict, first, second)) != before:
                yield SetWork(layer.id, pair, before, after)

    def _perform(self, gesture: Gesture) -> None:
        for edit in gesture.edits:
            self._write(edit)
        if work := gesture.work:
            self._tally.recount({edit.layer for edit in work}, {edit.pair for edit in work})
        rescored = [e for e in gesture.edits if isinstance(e, SetLayer) and e.field in _SCORED]
        if rescored:
            golds = {layer for (layer,) in self._database.run("SELECT id FROM layers WHERE gold")}
            new_gold = any(
                edit.field == "gold" or edit.layer in golds
                for edit in rescored
                if edit.field != "base"
            )
            self._tally.recount(None if new_gold else {edit.layer for edit in rescored})

    def _write(self, edit: Edit) -> None:
        pairs, codebook = Pairs(self._database), Codebook(self._database)
        match edit:
            case SetWork():
                after = _changed_work(self._layers.work(edit.layer, edit.pair), edit)
                self._layers.store(edit.layer, {edit.pair: after})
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
                _expect(pairs.stand_at(position, before), True)
                pairs.swap(position, before, after)
                self._database.run("UPDATE backlog SET position = min(position, ?)", position)
                self._tally.recount(None, pairs.worked_on(before + after))
            case SetDefinition() if definition := edit.before or edit.after:
                _expect(codebook.definitions().get(definition.id), edit.before, "A name")
                codebook.define(definition.id, edit.after)
            case SetCodes(column, words):
                _expect(codebook.held(column, words), edit.before, "A code")
                codebook.store(column, dict(zip(words, edit.after, strict=True)))
            case SetLayer() if edit.field in _FIELDS:  # it names a column, and came from a file
                sql = f"UPDATE layers SET {edit.field} = ? WHERE id = ?"
                self._database.run(sql, edit.after, edit.layer)


def _changed_work(held: Work | None, edit: SetWork) -> Work | None:
    """The steps of format 2 lack the basis that an upgrade gives a verdict, so that one is kept."""
    seen, after = edit.before, edit.after
    if held and seen and bool(held.basis) != bool(seen.basis):
        seen = replace(seen, basis=held.basis)
        after = after and replace(after, basis=after.basis or held.basis)
    _expect(held, seen)
    return after


def _expect(found: object, seen: object, what: str = "That pair") -> None:
    if found != seen:
        raise WordweftError(f"{what} has changed meanwhile, so nothing was done; look again.")


def _author() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # an account without a name, as in many containers
        return ""
