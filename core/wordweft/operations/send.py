"""Saving a copy of a project that is small enough to e-mail."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from wordweft.errors import WordweftError
from wordweft.files import replacing
from wordweft.project.database import Database
from wordweft.project.project import Project

_WITHOUT_RUNS = """
    DELETE FROM results;
    DELETE FROM heads;
    UPDATE layers SET deleted = 1 WHERE aligner IS NOT NULL;
    UPDATE layers SET base = NULL"""
# Nobody can undo another's steps, so nothing that only Undo could bring back is needed.
_SMALL = """
    UPDATE gestures SET state = 'abandoned';
    DELETE FROM heatmaps;
    DELETE FROM results WHERE layer IN (SELECT id FROM layers WHERE deleted);
    DELETE FROM work WHERE layer IN (SELECT id FROM layers WHERE deleted);
    DELETE FROM settings WHERE key IN ('inputs', 'layer', 'annotation', 'position', 'set')"""


@dataclass(frozen=True, slots=True)
class CopyChoices:
    annotator: str = ""
    """The annotation that whoever opens the copy works in. It is made if there is none."""
    blind: bool = False
    runs: bool = True


def save_copy(path: Path, to: Path, choices: CopyChoices) -> None:
    if to.exists():
        raise WordweftError(f"{to} exists already; choose another name for the copy.")
    with Project.open(path) as original, replacing(to) as draft:
        original.database.copy_to(draft)
        with closing(Database(draft)) as database:
            database.run_script(_SMALL if choices.runs else f"{_WITHOUT_RUNS}; {_SMALL}")
            copy = Project(database)
            with copy.transaction():
                sql = "UPDATE layers SET edition = ? WHERE id = ?"
                database.run(sql, copy.history.mark, copy.own.id)
                if choices.annotator:
                    _hand_over(copy, choices)
                copy.tally.recount(None)
            database.run("VACUUM")


def _hand_over(copy: Project, choices: CopyChoices) -> None:
    sender, name = copy.own, choices.annotator
    known = (x.id for x in copy.layers.annotations if x.name.casefold() == name.casefold())
    own = next(known, None) or copy.layers.add(name, base=sender.base)
    if sender.gold:  # only because there is no other; the colleague is not to be scored by it
        copy.database.run("UPDATE layers SET gold = id = ?", own)
    for table in ("definitions", "codes"):
        copy.database.run(f"UPDATE {table} SET own = 0")
    if choices.blind:
        copy.database.run("DELETE FROM codes")
    copy.remember(own=own, blind=choices.blind)
