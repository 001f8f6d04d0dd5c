"""Reading and writing whole files, with errors that name them."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from wordweft import limits
from wordweft.errors import WordweftError
from wordweft.unfinished import drafting

_DRAFT = "draft.part"
_OPEN_FILES = Path("/proc/self/fd")


def read_bytes(path: Path, most: int = -1) -> bytes:
    try:
        if (size := path.stat().st_size) > limits.LARGEST_FILE:
            raise WordweftError(
                f"{path} is {size // 10**6:,} MB, and the limit is "
                f"{limits.LARGEST_FILE // 10**6:,} MB; split the file."
            )
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise WordweftError(f"{path} can't be read ({error.strerror}).") from None


def check_writable(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Finds out before the work, and not after it, that its result has nowhere to go."""
    if path.exists() and any(given.exists() and path.samefile(given) for given in inputs):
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
