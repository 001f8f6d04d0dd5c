"""Reading and writing whole files, with errors that name them."""

import os
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from wordweft import limits
from wordweft.errors import WordweftError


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
def replacing(path: Path) -> Iterator[Path]:
    """Gives a temporary path to write to, which becomes `path` whole or not at all."""
    check_writable(path)
    final = path.resolve()
    draft = final.with_name(f".{uuid.uuid4().hex}.part")
    try:
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if final.exists():
            shutil.copymode(final, draft)
        draft.replace(final)
    except OSError as error:
        raise WordweftError(f"{path} can't be written ({error.strerror}).") from None
    finally:
        draft.unlink(missing_ok=True)
