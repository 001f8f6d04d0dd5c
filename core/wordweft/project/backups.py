"""Rolling backups of a project, kept apart from it so that a sync client never touches them."""

import hashlib
import shutil
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import accumulate, count
from pathlib import Path

from wordweft.errors import WordweftError
from wordweft.files import replacing
from wordweft.project import versions
from wordweft.project.database import Database

_TIME = "%Y%m%dT%H%M%S.%f"
_KEPT = {_TIME: 3, "%Y%m%d%H": 5, "%Y%m%d": 10}
"""The latest three, and the last one of each of the latest five hours and ten days of work."""
_MOST_BYTES = 2 << 30


@dataclass(frozen=True, slots=True)
class Backup:
    path: Path

    @property
    def name(self) -> str:
        """The project's."""
        return self.path.parent.name.rpartition("-")[0]

    @property
    def time(self) -> datetime:
        return datetime.strptime(self.path.stem, _TIME).replace(tzinfo=UTC).astimezone()


def folder_of(project: Path, home: Path) -> Path:
    """By the project's path, which is known even when its file can't be read."""
    digest = hashlib.blake2b(bytes(project.resolve()), digest_size=5).hexdigest()
    return home / f"{project.stem[:50]}-{digest}"


def found_in(folder: Path) -> list[Backup]:
    """Newest first, in one project's folder or in the home of all."""
    paths = sorted(folder.rglob("????????T??????.??????.weft"), key=lambda p: p.name, reverse=True)
    return [Backup(path) for path in paths]


def is_due(project: Path, home: Path) -> bool:
    newest = found_in(folder_of(project, home))[:1]
    return not newest or newest[0].time.timestamp() < project.stat().st_mtime


def take(project: Path, home: Path, between: Callable[[], object] = lambda: None) -> None:
    with closing(Database(project)) as database:
        keep(database, home, between)


def keep(database: Database, home: Path, between: Callable[[], object] = lambda: None) -> None:
    """A damaged project raises, so that it never pushes a sound backup out."""
    folder, now = folder_of(database.path, home), datetime.now(UTC)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise WordweftError(f"{folder} can't be made ({error.strerror}).") from None
    for unfinished in folder.glob(".*.part"):
        unfinished.unlink(missing_ok=True)
    with replacing(folder / f"{now:{_TIME}}.weft") as draft:
        database.copy_to(draft, between)
        with closing(Database(draft)) as copy:
            copy.path = database.path  # for the message
            versions.check(copy)
    _thin_out(found_in(folder))


def _thin_out(backups: list[Backup]) -> None:
    wanted: set[Backup] = set()
    for period, most in _KEPT.items():
        last = {f"{backup.time:{period}}": backup for backup in reversed(backups)}
        wanted.update(list(last.values())[-most:])
    kept = [backup for backup in backups if backup in wanted]
    totals = accumulate(backup.path.stat().st_size for backup in kept)
    fitting = max(sum(total <= _MOST_BYTES for total in totals), 2)
    for backup in set(backups) - set(kept[:fitting]):
        backup.path.unlink(missing_ok=True)


def restored_path(backup: Backup, folder: Path) -> Path:
    stem = f"{backup.name} {backup.time:%Y-%m-%d %H.%M}"
    paths = (folder / f"{stem}{f' ({n})' * (n > 1)}.weft" for n in count(1))
    return next(path for path in paths if not path.exists())


def restore(backup: Backup, path: Path) -> None:
    """Always as a new file: the project as it is now may hold later work."""
    if path.exists():
        raise WordweftError(f"{path} exists already; choose another name for the project.")
    with replacing(path) as draft:
        shutil.copyfile(backup.path, draft)
