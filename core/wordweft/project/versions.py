"""Making a project file, and opening one of any format version."""

import os
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

from wordweft.errors import DamagedProjectError, WordweftError
from wordweft.files import can_write_in, replacing
from wordweft.project import inference
from wordweft.project.database import Database, address
from wordweft.project.layers import Layers
from wordweft.project.search import indexed_text
from wordweft.project.tally import Tally

APPLICATION_ID = int.from_bytes(b"Weft")
FORMAT_VERSION = 4
_PARTS = "SELECT type, name FROM sqlite_schema WHERE name NOT LIKE 'sqlite%' ORDER BY name"


def lay_out(database: Database) -> None:
    marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};"
    database.run_script(marks + _script("schema"))


def connect(path: Path, *, upgrade: bool) -> Database:
    """A file of an older version is replaced with `upgrade`, and is otherwise read by a copy."""
    if not path.is_file():
        raise WordweftError(f"{path} does not exist.")
    database = Database(path)
    try:
        if database.value("PRAGMA application_id") != APPLICATION_ID:
            raise DamagedProjectError(f"{path} is not a Wordweft project.")
        if (version := database.value("PRAGMA user_version")) > FORMAT_VERSION:
            raise WordweftError(f"{path} was saved by a newer Wordweft; upgrade to open it.")
        if version == FORMAT_VERSION and database.run(_PARTS) == _expected_parts():
            database.watch()
            return database
        if version not in range(1, FORMAT_VERSION):
            raise DamagedProjectError(f"{path} is damaged, or another program has altered it.")
        check(database)
    except WordweftError:
        database.close()
        raise
    database.close()
    copy = _upgraded(path, version)
    if not (upgrade and os.access(path, os.W_OK) and can_write_in(path.resolve().parent)):
        copy.run("PRAGMA query_only = ON")
        return copy
    with closing(copy), replacing(path) as draft:
        copy.copy_to(draft)
    return connect(path, upgrade=False)


def is_old(path: Path) -> bool:
    with closing(Database(path)) as database:
        return database.value("PRAGMA user_version") in range(1, FORMAT_VERSION)


def check(database: Database) -> None:
    """Reads the whole file."""
    if database.value("PRAGMA quick_check(1)") != "ok":
        raise DamagedProjectError(f"{database.path} is damaged.")


def _upgraded(path: Path, version: int) -> Database:
    copy = Database(path, "scratch")
    lay_out(copy)
    copy.run("ATTACH ? AS old", address(path, "ro"))
    copy.run_script(_script(f"from-version-{version}"), indexed_text)
    copy.run("DETACH old")
    if version < 3:
        inference.fill_in(copy)
    Tally(copy, Layers(copy)).recount(None)
    return copy


def _script(name: str) -> str:
    return Path(__file__).with_name(f"{name}.sql").read_text(encoding="utf-8")


@cache
def _expected_parts() -> list[tuple[str, str]]:
    with closing(sqlite3.connect(":memory:")) as model:
        return model.executescript(_script("schema")).execute(_PARTS).fetchall()
