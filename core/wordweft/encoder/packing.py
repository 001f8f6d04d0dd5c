"""Carrying models to a computer that is never online.

A packed folder has a folder for each model, under its short name, with the checksums of its files.
"""

import hashlib
import os
import shutil
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import platformdirs

from wordweft.encoder import checksums, download, models
from wordweft.errors import WordweftError
from wordweft.files import drafting, move_into_place, sweep
from wordweft.progress import Progress, ignore

_SUMS = checksums.OF_PACK
_CHUNK = 1 << 24


def pack(
    folder: str | Path, names: Sequence[str], report: Callable[[Progress], None] = ignore
) -> None:
    """Copies known models, which must be on this computer, into a folder."""
    names = [models.canonical(name) for name in names]
    if unknown := [name for name in names if name not in models.KNOWN]:
        raise WordweftError(
            f"Only {', '.join(models.KNOWN)} can be packed; copy the folder of {unknown[0]} itself."
        )
    _copy({name: models.find(name) for name in names}, Path(folder), report)


def unpack(folder: str | Path, report: Callable[[Progress], None] = ignore) -> list[str]:
    """Copies packed models to this computer, where they are used from now on. Gives their names."""
    if not (found := packed(Path(folder))):
        raise WordweftError(f"{folder} holds no packed models.")
    home = platformdirs.user_data_path("wordweft") / "models"
    _copy(found, home, report)
    for name in found:
        models.use_folder(name, str(home / name))
    return list(found)


def packed(folder: Path) -> dict[str, Path]:
    """The packed models in a folder, or the one that the folder itself is."""
    places = {name: folder if folder.name == name else folder / name for name in models.KNOWN}
    return {name: place for name, place in places.items() if os.path.isfile(place / _SUMS)}  # noqa: PTH113


def _copy(sources: Mapping[str, Path], folder: Path, report: Callable[[Progress], None]) -> None:
    done = 0

    def add(count: int) -> None:
        nonlocal done
        report(Progress(done := done + count, total))

    try:
        total = sum(file.stat().st_size for source in sources.values() for file in _files(source))
        _check_room(folder, list(sources), total)
        for name, source in sources.items():
            _copy_model(name, source, folder / name, add)
    except OSError as error:
        raise WordweftError(f"The models can't be copied to {folder} ({error.strerror}).") from None


def _files(model: Path) -> list[Path]:
    return sorted({file for pattern in download.FILES for file in model.glob(pattern)})


def _check_room(folder: Path, names: list[str], size: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    sweep(folder)
    for target in (folder / name for name in names):
        shutil.rmtree(folder / f".{target.name}.part", ignore_errors=True)  # Wordweft 0.1.0's draft
        if target.exists() and not (target / _SUMS).exists() and any(target.iterdir()):
            raise WordweftError(f"{target} exists and is no packed model; choose another folder.")
    if (free := shutil.disk_usage(folder).free) < size:
        raise WordweftError(
            f"The models need {download.size_text(size)}, and {folder} has only "
            f"{download.size_text(free)} free."
        )


def _copy_model(name: str, source: Path, target: Path, add: Callable[[int], None]) -> None:
    """The files move to `target` only once they are all copied and found to be right."""
    with drafting(target.parent) as draft:
        sums = {file.name: _copy_file(file, draft, add) for file in _files(source)}
        if (source / _SUMS).exists() and checksums.listed(source) != sums:
            raise WordweftError(f"The model in {source} is damaged or incomplete; pack it again.")
        models.check_is(name, source, lambda file: sums.get(file.name))
        lines = (checksums.line(digest, file) for file, digest in sums.items())
        (draft / _SUMS).write_bytes("".join(lines).encode())
        target.mkdir(exist_ok=True)
        move_into_place(draft / _SUMS, target / _SUMS)  # first, as it marks the folder as ours
        for file, digest in sums.items():
            move_into_place(draft / file, target / file)
            checksums.remember(target / file, digest)


def _copy_file(file: Path, folder: Path, add: Callable[[int], None]) -> str:
    """Gives the file's SHA-256."""
    digest = hashlib.sha256()
    with file.open("rb") as original, (folder / file.name).open("wb") as copy:
        while chunk := original.read(_CHUNK):
            digest.update(chunk)
            copy.write(chunk)
            copy.flush()
            os.fsync(copy.fileno())  # so that a memory stick can be pulled when the bar is full
            add(len(chunk))
    return digest.hexdigest()
