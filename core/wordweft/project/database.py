"""The connection to a project file."""

import json
import re
import secrets
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Literal

from wordweft.errors import DamagedProjectError, ReplacedProjectError, WordweftError

_UNWRITABLE = "it or its folder is read-only"
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: f"{_UNWRITABLE}, or can't be reached",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_BUSY: "another program is holding it",
}
_STAMP = "SELECT value FROM settings WHERE key = 'stamp'"


def new_id() -> int:
    return secrets.randbits(62)


def address(path: Path, mode: str = "rw") -> str:
    """SQLite takes a Windows share's server as a part of the path, not as a host."""
    return re.sub("^file://(?!/)", "file:////", f"{path.resolve().as_uri()}?mode={mode}")


class Database:
    """Belongs to the thread that opened it.

    It uses the rollback journal, not WAL, so that a copy of the one file is the whole project.
    """

    def __init__(self, path: Path, mode: Literal["rw", "rwc", "scratch"] = "rw") -> None:
        """A scratch database is a temporary one that stands in for the file."""
        self.path, self._scratch = path, mode == "scratch"
        with self._explained():
            where = "" if self._scratch else address(path, mode)
            self._connection = sqlite3.connect(where, uri=True, isolation_level=None)
        # REPLACE fires the delete triggers, which keep the totals, only with this on.
        self.run("PRAGMA recursive_triggers = ON")
        self.run("PRAGMA trusted_schema = OFF")
        self._seen: tuple[tuple[int, ...], object] | None = None

    def close(self) -> None:
        self._connection.close()

    @property
    def changes(self) -> int:
        return self._connection.total_changes

    def run(self, sql: str, *parameters: object) -> list[Any]:
        """All the rows at once, so that no lock on the file outlives the call."""
        with self._explained():
            return self._connection.execute(sql, parameters).fetchall()

    def among(self, sql: str, *parameters: Any) -> list[Any]:
        """For SQL that ends in a column, whose values are given by the last parameter."""
        *others, values = parameters
        wanted = json.dumps(list(values))
        return self.run(f"{sql} IN (SELECT value FROM json_each(?))", *others, wanted)

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with self._explained():
            self._connection.executemany(sql, rows)

    def run_script(self, sql: str, *functions: Callable[..., str]) -> None:
        for function in functions:
            self._connection.create_function(function.__name__, -1, function)
        with self._explained():
            self._connection.executescript(f"BEGIN; {sql}; COMMIT;")

    def row(self, sql: str, *parameters: object) -> Any:
        return next(iter(self.run(sql, *parameters)), None)

    def value(self, sql: str, *parameters: object) -> Any:
        return row[0] if (row := self.row(sql, *parameters)) else None

    def copy_to(self, path: Path, between: Callable[[], object] = lambda: None) -> None:
        """In short steps, so that edits can be saved meanwhile; the copy then starts over."""
        with self._explained(path), closing(sqlite3.connect(path)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            copy.execute("PRAGMA synchronous = OFF")
            self._connection.backup(copy, pages=1000, progress=lambda *_: between(), sleep=0.01)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commits all or nothing. One inside another joins the outer one."""
        if self._connection.in_transaction:
            yield
            return
        self.check_same()
        self.run("BEGIN IMMEDIATE")
        try:
            yield
            self.run("REPLACE INTO settings VALUES ('stamp', ?)", new_id())
            self.run("COMMIT")
        finally:
            self._connection.rollback()
        self.watch()

    def watch(self) -> None:
        """Takes the file as it is now to be the one that edits belong to."""
        if not self._scratch:
            self._seen = self._status(), self.value(_STAMP)

    def check_same(self) -> None:
        """A write to a file that a sync client has swapped would be lost, or would damage it."""
        if self._seen is None or (now := self._status()) == self._seen[0]:
            return
        if now[:1] == self._seen[0][:1]:  # perhaps only its date has changed
            with closing(Database(self.path)) as fresh:
                if fresh.value(_STAMP) == self._seen[1]:
                    self._seen = now, self._seen[1]
                    return
        fate = "changed or replaced by another program" if now else "moved or deleted"
        raise ReplacedProjectError(f"{self.path} was {fate}, so nothing more can be saved to it.")

    def _status(self) -> tuple[int, ...]:
        try:
            status = self.path.stat()
        except OSError:
            return ()
        return status.st_ino, status.st_size, status.st_mtime_ns

    @contextmanager
    def _explained(self, written: Path | None = None) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise  # our mistake, not the file's
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise DamagedProjectError(f"{self.path} is damaged, or is no project.") from error
            cause = _CAUSES.get(code, str(error))
            raise WordweftError(f"Nothing was saved to {written or self.path}: {cause}.") from error
