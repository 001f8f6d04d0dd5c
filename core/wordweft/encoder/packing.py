"""Carrying models to a computer that is never online.

A packed folder has a folder for each model, under its short name, with the checksums of its files.
"""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from wordweft.encoder import download, models
from wordweft.errors import WordweftError

Progress = Callable[[int, int], None]
"""Is told the bytes copied so far, and their total."""

_SUMS = "SHA256SUMS"
_CHUNK = 1 << 24


def pack(folder: str | Path, names: Sequence[str], progress: Progress = lambda *_: None) -> None:
    """Copies known models, which must be on this computer, into a folder."""
    names = [models.canonical(name) for name in names]
    if unknown := [name for name in names if name not in models.KNOWN]:
        raise WordweftError(
            f"Only {', '.join(models.KNOWN)} can be packed; copy the folder of {unknown[0]} itself."
        )
    _copy({name: models.find(name) for name in names}, Path(folder), progress)


def unpack(folder: str | Path, progress: Progress = lambda *_: None) -> list[str]:
    """Copies packed models to this computer, where they are used from now on. Gives their names."""
    if not (found := packed(Path(folder))):
        raise WordweftError(f"{folder} holds no packed models.")
    home = platformdirs.user_data_path("wordweft") / "models"
    _copy(found, home, progress)
    for name in found:
        models.use_folder(name, str(home / name))
    return list(found)


def packed(folder: Path) -> dict[str, Path]:
    """The packed models in a folder, or the one that the folder itself is."""
    places = {name: folder if folder.name == name else folder / name for name in models.KNOWN}
    return {name: place for name, place in places.items() if os.path.isfile(place / _SUMS)}  # noqa: PTH113


def _copy(sources: Mapping[str, Path], folder: Path, progress: Progress) -> None:
    done = 0

    def add(count: int) -> None:
        nonlocal done
        progress(done := done + count, total)

    try:
        total = sum(file.stat().st_size for source in sources.values() for file in _files(source))
        _check_room(folder, list(sources), total)
        for name, source in sources.items():
            with _staged(folder / name) as draft:
                sums = [_copy_file(file, draft, add) for file in _files(source)]
                _check_sums(source, sums)
                models.check_is(name, source)
                (draft / _SUMS).write_bytes("".join(f"{line}\n" for line in sums).encode())
    except OSError as error:
        raise WordweftError(f"The models can't be copied to {folder} ({error.strerror}).") from None


def _files(model: Path) -> list[Path]:
    return sorted({file for pattern in download.FILES for file in model.glob(pattern)})


def _check_room(folder: Path, names: list[str], size: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for target in (folder / name for name in names):
        if target.exists() and not (target / _SUMS).exists() and any(target.iterdir()):
            raise WordweftError(f"{target} exists and is no packed model; choose another folder.")
    if (free := shutil.disk_usage(folder).free) < size:
        raise WordweftError(
            f"The models need {download.size_text(size)}, and {folder} has only "
            f"{download.size_text(free)} free."
        )


@contextmanager
def _staged(target: Path) -> Iterator[Path]:
    """Gives a folder to fill, whose files move to `target` once they are all there."""
    draft = target.with_name(f".{target.name}.part")
    shutil.rmtree(draft, ignore_errors=True)  # left by a copy that was killed
    draft.mkdir()
    try:
        yield draft
        target.mkdir(exist_ok=True)
        for file in sorted(draft.iterdir()):  # the checksums first, which mark the folder as ours
            file.replace(target / file.name)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _copy_file(file: Path, folder: Path, add: Callable[[int], None]) -> str:
    """Gives the file's line in the checksums, as `sha256sum` writes it."""
    digest = hashlib.sha256()
    with file.open("rb") as original, (folder / file.name).open("wb") as copy:
        while chunk := original.read(_CHUNK):
            digest.update(chunk)
            copy.write(chunk)
            copy.flush()
            os.fsync(copy.fileno())  # so that a memory stick can be pulled when the bar is full
            add(len(chunk))
    return f"{digest.hexdigest()}  {file.name}"


def _check_sums(source: Path, sums: list[str]) -> None:
    if (source / _SUMS).exists():
        expected = (source / _SUMS).read_text(encoding="utf-8", errors="replace").splitlines()
        if set(expected) != set(sums):
            raise WordweftError(f"The model in {source} is damaged or incomplete; pack it again.")
