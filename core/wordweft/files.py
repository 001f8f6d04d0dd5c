"""Reading and writing whole files, with errors that name them.

An unfinished file lies in a hidden folder. Its writer holds a lock there, which the system lifts
however the writer ends, so the drafts of one that was killed can be cleared away.
"""

import codecs
import errno
import os
import platform
import re
import shutil
import sys
import time
import uuid
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from wordweft import limits
from wordweft.cores import meanwhile
from wordweft.errors import WordweftError

BOOK_ENDINGS = ".usfm", ".sfm", ".usf", ".ptx", ".txt"
"""Those of the files that are read when the input is a folder."""
_DRAFT = "draft.part"
_OPEN_FILES = Path("/proc/self/fd")

_LOCK = "lock"
_COMPUTER = f"{zlib.crc32(platform.node().encode(errors='replace')):08x}"
_FOLDER = re.compile(r"\.wordweft-[0-9a-f]{8}-[0-9a-f]{8,32}")
_UNLOCKED_FILE = re.compile(r"\.[0-9a-f]{32}\.part(-journal)?")
"""A draft of Wordweft 0.1.0."""
_IDLE_SECONDS = 3600
"""Where no lock can tell, a draft that has not changed for this long has no writer."""
_NOT_ON_WINDOWS = re.compile(
    r'.*[<>:"/\\|?*\x00-\x1f].*|.*[. ]|(CON|PRN|AUX|NUL|COM[1-9]|LPT[1-9]) *(\..*)?',
    re.IGNORECASE | re.DOTALL,
)
_IN_USE = "it is open in another program; close it there first"
_SECONDS_IN_USE = 2
"""A virus scanner or a sync client holds a file for a moment, which locks it on Windows."""


def read_bytes(path: Path, most: int = -1) -> bytes:
    try:
        limits.check_size(path, path.stat().st_size, limits.LARGEST_FILE)
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise WordweftError(f"{path} can't be read ({error.strerror}).") from None


def check_writable(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Finds out before the work, and not after it, that its result has nowhere to go."""
    if sys.platform == "win32" and not suits_windows(path.name):
        raise WordweftError(f"{path} can't be written (Windows does not allow this name).")
    own = [path, path.parent] if path.suffix.lower() in BOOK_ENDINGS else [path]
    if path.exists() and any(g.exists() and any(map(g.samefile, own)) for g in inputs):
        raise WordweftError(f"{path} is one of the inputs; choose another name for the output.")
    if path.exists() and not path.is_file():
        raise WordweftError(f"{path} can't be written (it is not an ordinary file).")
    if path.exists() and not os.access(path, os.W_OK):
        raise WordweftError(f"{path} can't be written (it is read-only).")
    folder = path.resolve().parent
    if not can_write_in(folder):
        raise WordweftError(f"{path} can't be written (its folder is missing or read-only).")
    if sys.platform == "win32" and path.exists():
        with _explained(path):
            _when_free(lambda: path.open("rb+").close())


def suits_windows(name: str) -> bool:
    """Whether a file there may have this name. Some names stand for devices."""
    return not _NOT_ON_WINDOWS.fullmatch(name)


def can_write_in(folder: Path) -> bool:
    if sys.platform == "win32":  # where `access` says yes to every folder
        with suppress(OSError):
            os.close(os.open(_hidden_path(folder), os.O_CREAT | os.O_EXCL | os.O_TEMPORARY))
            return True
        return False
    return folder.is_dir() and os.access(folder, os.W_OK)


def discard(path: Path) -> None:
    """For a file that may as well go later. Windows can't delete one that any program has open."""
    with suppress(OSError):
        path.unlink()


def _when_free(change: Callable[[], object]) -> None:
    """Windows refuses to change a file that is in use, with the error for a forbidden one."""
    deadline = time.monotonic() + _SECONDS_IN_USE
    while True:
        try:
            change()
        except PermissionError:
            if sys.platform != "win32":
                raise
            if time.monotonic() > deadline:
                raise PermissionError(errno.EACCES, _IN_USE) from None
            time.sleep(0.05)
        else:
            return


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WordweftError(f"{path} can't be written ({error.strerror}).") from None


@contextmanager
def replacing(path: Path, *, unnamed: bool = False) -> Iterator[Path]:
    """Gives a temporary path to write to, which becomes `path` whole or not at all.

    A draft that a kill leaves behind is removed by the next write to its folder. An `unnamed`
    draft leaves nothing even before that, where the system has such files. It is only for writers
    that open the path as it is: SQLite and safetensors look for the file's folder.
    """
    check_writable(path)
    final = path.resolve()
    with _explained(path), ExitStack() as stack:
        if unnamed and (descriptor := _unnamed_file(final.parent)) is not None:
            stack.callback(os.close, descriptor)
            yield (source := _OPEN_FILES / str(descriptor))
            os.fsync(descriptor)
            draft = stack.enter_context(drafting(final.parent)) / _DRAFT
            os.link(source, draft, src_dir_fd=descriptor)  # only then is `source` followed
        else:
            yield (draft := stack.enter_context(drafting(final.parent)) / _DRAFT)
        move_into_place(draft, final)


def write_lines(path: Path, lines: Iterable[str], encoding: str = "utf-8") -> None:
    """Writes them as they are, whole or not at all."""
    write_pieces(path, codecs.iterencode(_in_pieces(lines), encoding))


def write_pieces(path: Path, pieces: Iterable[bytes]) -> None:
    """Whole or not at all."""
    with replacing(path, unnamed=True) as draft, draft.open("wb") as file:
        meanwhile(file.write, pieces)


def _in_pieces(lines: Iterable[str], characters: int = 1 << 20) -> Iterator[str]:
    piece, size = [], 0
    for line in lines:
        piece.append(line)
        if (size := size + len(line)) >= characters:
            yield "".join(piece)
            piece, size = [], 0
    yield "".join(piece)


def move_into_place(draft: Path, final: Path) -> None:
    """Renames a finished file, so that a power cut leaves either the old file or the new one."""
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    if final.exists():
        shutil.copymode(final, draft)
    _when_free(lambda: draft.replace(final))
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
    home = _hidden_path(parent)
    home.mkdir()
    with ExitStack() as stack:
        stack.callback(shutil.rmtree, home, ignore_errors=True)
        with suppress(OSError, NotImplementedError):  # some network drives have no locks
            stack.enter_context(FileLock(home / _LOCK))
        (folder := home / _COMPUTER).mkdir()  # after the lock, so it shows that the lock was taken
        yield folder


def _hidden_path(parent: Path) -> Path:
    """A short one, since Windows allows a whole path only 259 characters."""
    return parent / f".wordweft-{_COMPUTER}-{uuid.uuid4().hex[:8]}"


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
