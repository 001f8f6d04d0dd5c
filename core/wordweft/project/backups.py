"""Rolling backups of a project, kept apart from it so that a sync client never touches them."""

import hashlib
import shutil
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import accumulate, count
from pathlib import Path

from platformdirs import user_data_path

from wordweft.errors import WordweftError
from wordweft.files import discard, replacing
from wordweft.project import versions
from wordweft.project.database import Database, Pause, go_on

_TIME = "%Y%m%dT%H%M%S.%f"
_KEPT = {_TIME: 3, "%Y%m%d%H": 5, "%Y%m%d": 10}
"""The latest three, and the last one of each of the latest five hours and ten days of work."""
_MOST_BYTES = 2 << 30
_MOST_RESCUES = 10
_NAME = "????????T??????.??????"
_naming, _last_named = threading.Lock(), datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Backup:
    path: Path

    @property
    def name(self) -> str:
        """The project's."""
        folder = self.path.parent
        return (folder.parent if folder.match(_NAME) else folder).name.rpartition("-")[0]

    @property
    def rescued(self) -> bool:
        """Whether it is the project as it was when another program replaced the file."""
        return self.path == rescued_path(self.path.parent)

    @property
    def time(self) -> datetime:
        return datetime.strptime(self.path.stem, _TIME).replace(tzinfo=UTC).astimezone()


def usual_home() -> Path:
    return user_data_path("wordweft") / "backups"


def folder_of(project: Path, home: Path) -> Path:
    """By the project's path, which is known even when its file can't be read."""
    digest = hashlib.blake2b(bytes(project.resolve()), digest_size=5).hexdigest()
    return home / f"{project.stem[:50]}-{digest}"


def found_in(folder: Path) -> list[Backup]:
    """Newest first, in one project's folder or in the home of all."""
    paths = sorted(folder.rglob(f"{_NAME}.weft"), key=lambda p: p.name, reverse=True)
    return [Backup(path) for path in paths]


def current_in(folder: Path) -> list[Backup]:
    """Without those that were set aside."""
    return [backup for backup in found_in(folder) if backup.path.parent == folder]


def time_as_name() -> str:
    """Never the same twice, although Windows' clock stands still for 16 ms at a time."""
    global _last_named
    with _naming:
        _last_named = max(datetime.now(UTC), _last_named + timedelta.resolution)
        return f"{_last_named:{_TIME}}"


def new_path(folder: Path) -> Path:
    return folder / f"{time_as_name()}.weft"


def rescued_path(aside: Path) -> Path:
    return aside / f"{aside.name}.weft"


def is_due(project: Path, home: Path) -> bool:
    newest = current_in(folder_of(project, home))[:1]
    return not newest or newest[0].time.timestamp() < project.stat().st_mtime


def take(project: Path, home: Path, between: Pause = go_on) -> None:
    folder = folder_of(project, home)
    with closing(Database(project)) as database, copying(database, new_path(folder), between):
        pass
    thin_out(folder)


@contextmanager
def copying(database: Database, path: Path, between: Pause) -> Iterator[Database]:
    """Gives a copy, which becomes the backup at `path` unless it is damaged or the block raises."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise WordweftError(f"{path.parent} can't be made ({error.strerror}).") from None
    with replacing(path) as draft:
        database.copy_to(draft, between)
        with closing(Database(draft)) as copy:
            copy.run("PRAGMA journal_mode = OFF")  # a draft that fails is thrown away
            copy.path = database.path  # for the message
            yield copy
            versions.check(copy)


def set_aside(folder: Path) -> Path:
    """Moves a project's backups and log to where the next file at its path can't push them out."""
    aside = folder / time_as_name()
    try:
        aside.mkdir(mode=0o700, parents=True)
        for path in list(folder.glob(f"{_NAME}.*")):
            path.rename(aside / path.name)
    except OSError as error:
        raise WordweftError(f"{aside} can't be written ({error.strerror}).") from None
    return aside


def asides_in(folder: Path) -> list[Path]:
    """Newest first."""
    return sorted(folder.glob(_NAME), reverse=True)


def thin_out_asides(folder: Path) -> None:
    """Of all but the latest, only the rescued project stays."""
    rescued = [Backup(p) for p in map(rescued_path, asides_in(folder)) if p.exists()]
    kept = _fitting(rescued[:_MOST_RESCUES])
    for backup in rescued[1:]:
        if backup in kept:
            for other in set(found_in(backup.path.parent)) - {backup}:
                discard(other.path)
        else:
            shutil.rmtree(backup.path.parent, ignore_errors=True)


def thin_out(folder: Path) -> None:
    backups, wanted = current_in(folder), set[Backup]()
    for period, most in _KEPT.items():
        last = {f"{backup.time:{period}}": backup for backup in reversed(backups)}
        wanted.update(list(last.values())[-most:])
    kept = _fitting([backup for backup in backups if backup in wanted])
    for backup in set(backups) - set(kept):
        discard(backup.path)


def _fitting(backups: list[Backup]) -> list[Backup]:
    totals = accumulate(backup.path.stat().st_size for backup in backups)
    return backups[: max(sum(total <= _MOST_BYTES for total in totals), 2)]


def restored_path(backup: Backup, folder: Path) -> Path:
    name = f"{backup.name} rescued" if backup.rescued else backup.name
    stem = f"{name} {backup.time:%Y-%m-%d %H.%M}"
    paths = (folder / (f"{stem} ({n}).weft" if n > 1 else f"{stem}.weft") for n in count(1))
    return next(path for path in paths if not path.exists())


def restore(backup: Backup, path: Path) -> None:
    """Always as a new file: the project as it is now may hold later work."""
    if path.exists():
        raise WordweftError(f"{path} exists already; choose another name for the project.")
    with replacing(path) as draft:
        shutil.copyfile(backup.path, draft)
