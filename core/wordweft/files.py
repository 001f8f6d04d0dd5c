"""Reading and writing whole files, with errors that name them.

An unfinished file lies in a hidden folder. Its writer holds a lock there, which the system lifts
however the writer ends, so the drafts of one that was killed can be cleared away.
"""

import os
import platform
import re
import shutil
import sys
import time
import uuid
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from wordweft import limits
from wordweft.errors import WordweftError

BOOK_ENDINGS = ".usfm", ".sfm", ".usf", ".ptx", ".txt"
"""Those of the files that are read when the input is a folder."""
_DRAFT = "draft.part"
_OPEN_FILES = Path("/proc/self/fd")

_LOCK = "lock"
_COMPUTER = f"{zlib.crc32(platform.node().encode(errors='replace')):08x}"
_FOLDER = re.compile(r"\.wordweft-[0-9a-f]{8}-[0-9a-f]{32}")
_UNLOCKED_FILE = re.compile(r"\.[0-9a-f]{32}\.part(-journal)?")
"""A draft of Wordweft 0.1.0."""
_IDLE_SECONDS = 3600
"""Where no lock can tell, a draft that has not changed for this long has no writer."""


def read_bytes(path: Path, most: int = -1) -> bytes:
    try:
        limits.check_size(path, path.stat().st_size, limits.LARGEST_FILE)
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise WordweftError(f"{path} can't be read ({error.strerror}).") from None


def check_writable(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Finds out before the work, and not after it, that its result has nowhere to go."""
    own = [path, path.parent] if path.suffix.lower() in BOOK_ENDINGS else [path]
    if path.exists() and any(g.exists() and any(map(g.samefile, own)) for g in inputs):
        raise WordweftError(f"{path} is one of the inputs; choose another name for the output.")
    if path.exists() and not path.is_file():
        raise WordweftError(f"{path} can't be written (it is not an ordinary file).")
    if path.exists() and not os.access(path, os.W_OK):
        raise WordweftError(f"{path} can't be written (it is read-only).")
    folder = path.resolve().parent
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise WordweftError(f"{path} can't be written (its folder is missing or read-only).")


@contextmanager
def replacing(path: Path, *, unnamed: bool = False) -> Iterator[Path]:
    """Gives a temporary path to write to, which becomes `path` whole or not at all.

    A draft that a kill leaves behind is removed by the next write to its folder. An `unnamed`
    draft leaves nothing even before that, where the system has such files. It is only for writers
    that open the path as it is: SQLite and safetensors look for the file's folder.
    """
    check_writable(path)
    final = path.resolve()
    try:
        with ExitStack() as stack:
            if unnamed and (descriptor := _unnamed_file(final.parent)) is not None:
                stack.callback(os.close, descriptor)
                yield (source := _OPEN_FILES / str(descriptor))
                os.fsync(descriptor)
                draft = stack.enter_context(drafting(final.parent)) / _DRAFT
                os.link(source, draft, src_dir_fd=descriptor)  # only then is `source` followed
            else:
                yield (draft := stack.enter_context(drafting(final.parent)) / _DRAFT)
            move_into_place(draft, final)
    except OSError as error:
        raise WordweftError(f"{path} can't be written ({error.strerror}).") from None


def write_lines(path: Path, lines: Iterable[str], encoding: str = "utf-8") -> None:
    """Writes them as they are, whole or not at all."""
    with (
        replacing(path, unnamed=True) as draft,
        draft.open("w", encoding=encoding, newline="") as file,
    ):
        file.writelines(lines)


def move_into_place(draft: Path, final: Path) -> None:
    """Renames a finished file, so that a power cut leaves either the old file or the new one."""
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    if final.exists():
        shutil.copymode(final, draft)
    draft.replace(final)
    with suppress(OSError):  # Windows and some network drives can't flush a folder
        descriptor = os.open(final.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _unnamed_file(folder: Path) -> int | None:
    if sys.platform == "linux" and _OPEN_FILES.is_dir():
        with suppress(OSError):  # not every kind of disk has them
            return os.open(folder, os.O_TMPFILE | os.O_RDWR, 0o666)
    return None


@contextmanager
def drafting(parent: Path) -> Iterator[Path]:
    """Gives a new folder in `parent`, which is removed afterwards with all that is still in it."""
    from filelock import FileLock  # which is slow to import

    sweep(parent)
    home = parent / f".wordweft-{_COMPUTER}-{uuid.uuid4().hex}"
    home.mkdir()
    with ExitStack() as stack:
        stack.callback(shutil.rmtree, home, ignore_errors=True)
        with suppress(OSError, NotImplementedError):  # some network drives have no locks
            stack.enter_context(FileLock(home / _LOCK))
        (folder := home / _COMPUTER).mkdir()  # after the lock, so it shows that the lock was taken
        yield folder


def sweep(parent: Path) -> None:
    """Removes the drafts in a folder that nobody is writing any more."""
    for path in parent.glob(".*"):
        with suppress(OSError, NotImplementedError):  # a lock that is held raises TimeoutError
            if _UNLOCKED_FILE.fullmatch(path.name) and _is_idle(path):
                path.unlink()
            elif _FOLDER.fullmatch(path.name):
                _remove_if_abandoned(path)


def _remove_if_abandoned(home: Path) -> None:
    from filelock import FileLock

    # A sync client may bring another computer's draft here, but it can't bring the lock.
    if not home.is_symlink() and ((home / _COMPUTER).is_dir() or _is_idle(home)):
        with FileLock(home / _LOCK, blocking=False):
            pass
        shutil.rmtree(home)


def _is_idle(path: Path) -> bool:
    changed = max(each.stat().st_mtime for each in (path, *path.rglob("*")))
    return time.time() - changed > _IDLE_SECONDS
