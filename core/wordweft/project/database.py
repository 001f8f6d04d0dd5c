"""The connection to a project file."""

import secrets
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from wordweft.errors import WordweftError

APPLICATION_ID = int.from_bytes(b"Weft")
FORMAT_VERSION = 1


def new_id() -> int:
    return secrets.randbits(62)


class Database:
    """Belongs to the thread that opened it.

    It uses the rollback journal, not WAL, so that a copy of the one file is the whole project.
    """

    def __init__(self, path: Path, mode: str = "rw") -> None:
        self.path = path
        with self._explained():
            self._connection = sqlite3.connect(
                f"{path.resolve().as_uri()}?mode={mode}", uri=True, isolation_level=None
            )
        # REPLACE fires the delete triggers, which keep the totals, only with this on.
        self.run("PRAGMA recursive_triggers = ON")
        self.run("PRAGMA trusted_schema = OFF")

    @classmethod
    def create(cls, path: Path) -> "Database":
        database = cls(path, "rwc")
        schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
        with database._explained():
            database._connection.executescript(
                f"BEGIN; PRAGMA application_id = {APPLICATION_ID};"
                f"PRAGMA user_version = {FORMAT_VERSION}; {schema} COMMIT;"
            )
        return database

    @classmethod
    def open(cls, path: Path) -> "Database":
        if not path.is_file():
            raise WordweftError(f"{path} does not exist.")
        database = cls(path)
        try:
            if database.value("PRAGMA application_id") != APPLICATION_ID:
                raise WordweftError(f"{path} is not a Wordweft project.")
            if database.value("PRAGMA user_version") > FORMAT_VERSION:
                raise WordweftError(f"{path} was saved by a newer Wordweft; upgrade to open it.")
        except WordweftError:
            database.close()
            raise
        return database

    def close(self) -> None:
        self._connection.close()

    def run(self, sql: str, *parameters: object) -> list[Any]:
        """All the rows at once, so that no lock on the file outlives the call."""
        with self._explained():
            return self._connection.execute(sql, parameters).fetchall()

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with self._explained():
            self._connection.executemany(sql, rows)

    def row(self, sql: str, *parameters: object) -> Any:
        return next(iter(self.run(sql, *parameters)), None)

    def value(self, sql: str, *parameters: object) -> Any:
        return row[0] if (row := self.row(sql, *parameters)) else None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commits all or nothing. One inside another joins the outer one."""
        if self._connection.in_transaction:
            yield
            return
        self.run("BEGIN IMMEDIATE")
        try:
            yield
            self.run("COMMIT")
        finally:
            self._connection.rollback()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise  # our mistake, not the file's
        except sqlite3.DatabaseError as error:
            raise WordweftError(f"The project {self.path} can't be used: {error}.") from error
