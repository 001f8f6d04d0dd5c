"""Which other projects are in a project's set, and reading them without changing them.

A project lists its set in one setting. Each member has a path from the project's folder, so the
folder can move, and the member's id, which tells it from another file of the same name.
"""

import json
import os
import sqlite3
import struct
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path, PureWindowsPath

from wordweft.errors import WordweftError
from wordweft.project.database import Database, address
from wordweft.project.layers import Layer
from wordweft.project.project import SUFFIX, Project
from wordweft.project.versions import APPLICATION_ID
from wordweft.text import languages

SETTING = "set"
MOST_MEMBERS = 24
_PATIENCE = 5.0


@dataclass(frozen=True, slots=True)
class SetMember:
    path: Path
    id: str
    language: str
    """Of its translation, when it joined the set."""

    @classmethod
    def of(cls, project: Project) -> "SetMember":
        return cls(project.path.resolve(), project.setting("id", ""), project.languages[1])

    @property
    def name(self) -> str:
        return languages.name(self.language) or self.path.stem


class BusyMemberError(WordweftError):
    """Another window or command is saving to it just now."""


def listed(project: Project) -> list[SetMember]:
    """The whole set in its order, with the project itself. Without a set, that is all."""
    own = SetMember.of(project)
    found = [own if member.id == own.id else member for member in _stored(project)[0]]
    return found if own in found else [own, *found]


def others(project: Project) -> list[SetMember]:
    return [member for member in listed(project) if member.id != project.setting("id", "")]


def names(members: Sequence[SetMember]) -> list[str]:
    """Two translations into one language are told apart by their files."""
    for each in (
        [member.name for member in members],
        [f"{member.name} ({member.path.stem})" for member in members],
    ):
        if len(set(each)) == len(each):
            return each
    return [f"{member.name} {n}" for n, member in enumerate(members, 1)]


def names_by_id(project: Project) -> dict[str, str]:
    """Of the whole set, in its order."""
    everyone = listed(project)
    return dict(zip((member.id for member in everyone), names(everyone), strict=True))


def add(project: Project, members: Iterable[SetMember]) -> None:
    """One that is in the set already gets its new path."""
    known = {member.id: member for member in listed(project)}
    known |= {member.id: member for member in members}
    _store(project, list(known.values()), _stored(project)[1])


def remove(project: Project, member: SetMember) -> None:
    """From this project's list only. The member's file stays as it is."""
    kept = [each for each in listed(project) if each.id != member.id]
    _store(project, kept, [*_stored(project)[1], member.id])


def join(project: Project, members: Sequence[SetMember]) -> None:
    """Takes over the set from which the user has come, except for what was removed here."""
    own, removed = _stored(project)
    known = {member.id: member for member in members if member.id not in removed}
    for member in own:
        if known.setdefault(member.id, member).path != member.path and is_at(member, member.path):
            known[member.id] = member
    known[project.setting("id", "")] = SetMember.of(project)
    if list(known.values()) != own:
        _store(project, list(known.values()), removed)


def identify(path: Path) -> SetMember:
    """The project at a path, which may be of any format."""
    with _opened(path, path, _PATIENCE) as project:
        return SetMember.of(project)


def is_at(member: SetMember, path: Path) -> bool:
    with suppress(WordweftError):
        return identify(path).id == member.id
    return False


def look_for(member: SetMember, near: Path) -> Path | None:
    """Where it is now, if just one file has its id in its old folder, or in or just under `near`.

    Several are copies, between which only the user can choose.
    """
    places = (member.path.parent, "*"), (near, "*"), (near, "*/*")
    files = {path.resolve() for folder, start in places for path in folder.glob(start + SUFFIX)}
    found = [path for path in files if is_at(member, path)]
    return found[0] if len(found) == 1 else None


@contextmanager
def reading(
    member: SetMember, copy: Path | None = None, patience: float = _PATIENCE
) -> Iterator[Project]:
    """The member, or its `copy` in today's format. Nothing can be written to it.

    Whatever is wrong with the file raises a `WordweftError`. It waits for a writer for `patience`
    seconds.
    """
    with _opened(copy or member.path, member.path, patience) as project:
        if project.setting("id") != member.id:
            raise WordweftError(f"{member.path.name} has been replaced by another project.")
        yield project


def shown_layer(project: Project) -> Layer:
    """The layer that the project shows when it is opened."""
    if project.setting("blind"):
        return replace(project.own, base=None)
    return project.layers.get(project.setting("layer")) or project.own


@contextmanager
def blamed_on(path: Path) -> Iterator[None]:
    """Turns what goes wrong in reading a member into a sentence about that."""
    try:
        yield
    except (ValueError, TypeError, LookupError, struct.error) as error:  # a value makes no sense
        raise WordweftError(f"{path.name} is damaged.") from error
    except WordweftError as error:
        if not isinstance(error.__cause__, sqlite3.Error):
            raise
        code = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            raise BusyMemberError(f"{path.name} is being saved by another program.") from error
        cause = "can't be read" if code == sqlite3.SQLITE_CANTOPEN else "is damaged"
        raise WordweftError(f"{path.name} {cause}.") from error


class _ReadOnlyDatabase(Database):
    def __init__(self, path: Path, patience: float) -> None:
        self._patience = patience
        super().__init__(path)

    def _connect(self, where: str) -> sqlite3.Connection:
        """Not in SQLite's own read-only mode, which fails after a writer has crashed."""
        with self._explained():
            connection = sqlite3.connect(
                address(self.path), self._patience, isolation_level=None, uri=True
            )
            connection.executescript("PRAGMA query_only = ON; PRAGMA trusted_schema = OFF")
        return connection


@contextmanager
def _opened(path: Path, called: Path, patience: float) -> Iterator[Project]:
    """No file stays open, since on Windows nobody could then move or upgrade it."""
    if not os.path.isfile(path):  # noqa: PTH113, as Path.is_file raises in a forbidden folder
        raise WordweftError(f"{called.name} is missing; it was moved, renamed or deleted.")
    with blamed_on(called), closing(_ReadOnlyDatabase(path, patience)) as database:
        if database.value("PRAGMA application_id") != APPLICATION_ID:
            raise WordweftError(f"{called.name} is not a Wordweft project.")
        yield Project(database)


def _stored(project: Project) -> tuple[list[SetMember], list[str]]:
    """The members, and the ids of those that were removed."""
    folder = project.path.resolve().parent
    try:
        stored = json.loads(project.setting(SETTING, "{}"))
        members = [
            SetMember(Path(os.path.normpath(folder / path)), str(id_), str(language))
            for path, id_, language in stored["members"][:MOST_MEMBERS]
            if not PureWindowsPath(path).anchor  # such as a server, in a stranger's project
        ]
        return members, list(stored["removed"])
    except (ValueError, TypeError, LookupError):
        return [], []


def _store(project: Project, members: Sequence[SetMember], removed: Iterable[str]) -> None:
    if len(members) > MOST_MEMBERS:
        raise WordweftError(f"A set can hold up to {MOST_MEMBERS} projects.")
    folder = project.path.resolve().parent
    if far := next((each.path for each in members if each.path.drive != folder.drive), None):
        raise WordweftError(f"{far} is on another drive; keep the projects of a set on one.")
    rows = [(Path(os.path.relpath(x.path, folder)).as_posix(), x.id, x.language) for x in members]
    stored = {"members": rows, "removed": sorted({*removed} - {each.id for each in members})}
    project.remember(**{SETTING: json.dumps(stored)})
