"""Hidden folders for unfinished files, and clearing away those whose writer was killed.

A writer holds a lock in its folder, which the system lifts however the writer ends.
"""

import platform
import re
import shutil
import time
import uuid
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_LOCK = "lock"
_COMPUTER = f"{zlib.crc32(platform.node().encode(errors='replace')):08x}"
_FOLDER = re.compile(r"\.wordweft-[0-9a-f]{8}-[0-9a-f]{32}")
_UNLOCKED_FILE = re.compile(r"\.[0-9a-f]{32}\.part(-journal)?")
"""A draft of Wordweft 0.1.0."""
_IDLE_SECONDS = 3600
"""Where no lock can tell, a draft that has not changed for this long has no writer."""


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
