"""Carrying models to a computer that is never online.

A packed folder has a folder for each model, under its short name, with the checksums of its files.
"""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from wordweft.encoder import checksums, download, integrity, models, small
from wordweft.errors import WordweftError
from wordweft.files import drafting, move_into_place, sweep
from wordweft.progress import Progress, ignore

if TYPE_CHECKING:
    from wordweft.encoder.shrinking import SmallWeights

NAMES = (small.NAME, *models.KNOWN)
_TITLES = {small.NAME: "the small LaBSE", small.MODEL: "the full LaBSE"}
_SUMS, _WEIGHTS = checksums.OF_PACK, "model.safetensors"
_CHUNK = 1 << 24


@dataclass(frozen=True, slots=True)
class _ModelCopy:
    name: str
    source: Path
    target: Path
    weights: "SmallWeights | None" = None
    """What is written in place of the source's own weights."""

    @property
    def size(self) -> int:
        sizes = {file.name: file.stat().st_size for file in _files(self.source)}
        return sum((sizes | {_WEIGHTS: self.weights.size} if self.weights else sizes).values())

    def chunks(self, file: Path) -> Iterator[bytes]:
        if self.weights and file.name == _WEIGHTS:
            yield from self.weights
            return
        with file.open("rb") as original:
            while chunk := original.read(_CHUNK):
                yield chunk


def usual() -> list[str]:
    """What is packed by default: the small LaBSE, and the other models that are here."""
    return [small.NAME, *(x for x in models.KNOWN if x != small.MODEL and models.is_here(x))]


def chosen(typed: Iterable[str]) -> list[str]:
    """Each name once, as in `NAMES`. The full LaBSE makes the small one needless."""
    names = [small.NAME if x.lower() == small.NAME else models.canonical(x) for x in typed]
    if unknown := [name for name in names if name not in NAMES]:
        raise WordweftError(
            f"Only {', '.join(NAMES)} can be packed; copy the folder of {unknown[0]} itself."
        )
    return [x for x in dict.fromkeys(names) if x != small.NAME or small.MODEL not in names]


def titles(names: Iterable[str]) -> str:
    return ", ".join(_TITLES.get(name) or models.title(name) for name in names)


def source_of(name: str) -> tuple[str, bool]:
    """The model that a name in `NAMES` is packed from, and whether that must be the full one."""
    return (small.MODEL, False) if name == small.NAME else (name, True)


def pack(
    folder: str | Path, names: Sequence[str], report: Callable[[Progress], None] = ignore
) -> list[str]:
    """Copies known models, which must be on this computer, into a folder. Gives their names.

    The small LaBSE and the full one both go into `labse`, where the small never replaces the full.
    """
    with _explained(folder):
        copies = [_planned(name, Path(folder)) for name in chosen(names)]
        _copy(copies, Path(folder), report)
    return [_kind(copy.name, copy.target) for copy in copies]


def unpack(folder: str | Path, report: Callable[[Progress], None] = ignore) -> list[str]:
    """Copies packed models to this computer, where they are used from now on. Gives their names."""
    if not (found := packed(Path(folder))):
        raise WordweftError(f"{folder} holds no packed models.")
    home = platformdirs.user_data_path("wordweft") / "models"
    copies = [_ModelCopy(name, place, home / _kind(name, place)) for name, place in found.items()]
    with _explained(home):
        _copy(copies, home, report)
    for copy in copies:
        models.use_folder(copy.name, str(copy.target))
    return list(found)


def packed(folder: Path) -> dict[str, Path]:
    """The packed models in a folder, or the one that the folder itself is."""
    places = {name: folder if folder.name == name else folder / name for name in models.KNOWN}
    return {name: place for name, place in places.items() if os.path.isfile(place / _SUMS)}  # noqa: PTH113


def _kind(model: str, folder: Path) -> str:
    return small.NAME if small.is_small(folder) else model


def _planned(name: str, folder: Path) -> _ModelCopy:
    model, full = source_of(name)
    copy = _ModelCopy(model, models.find(model, full=full), folder / model)
    if full:
        return copy
    if _holds_full_model(copy.target):
        return replace(copy, source=copy.target) if small.is_small(copy.source) else copy
    if small.is_small(source := models.checked(model)):
        return replace(copy, source=source)
    from wordweft.encoder.shrinking import SmallWeights, can_shrink  # which imports torch

    weights = SmallWeights(source) if can_shrink(source) else None
    return replace(copy, source=source, weights=weights)


def _holds_full_model(folder: Path) -> bool:
    is_full = models.is_model(folder) and not small.is_small(folder)
    return is_full and not integrity.fault(folder, None, checksums.remembered)


@contextmanager
def _explained(folder: str | Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WordweftError(f"The models can't be copied to {folder} ({error.strerror}).") from None


def _copy(copies: Sequence[_ModelCopy], folder: Path, report: Callable[[Progress], None]) -> None:
    done, total = 0, sum(copy.size for copy in copies)

    def add(count: int) -> None:
        nonlocal done
        report(Progress(done := done + count, total))

    _check_room(folder, [copy.target for copy in copies], total)
    for copy in copies:
        _copy_model(copy, add)


def _files(model: Path) -> list[Path]:
    return sorted({file for pattern in download.FILES for file in model.glob(pattern)})


def _check_room(folder: Path, targets: list[Path], size: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    sweep(folder)
    for target in targets:
        shutil.rmtree(folder / f".{target.name}.part", ignore_errors=True)  # Wordweft 0.1.0's draft
        if target.exists() and not (target / _SUMS).exists() and any(target.iterdir()):
            raise WordweftError(f"{target} exists and is no packed model; choose another folder.")
    if (free := shutil.disk_usage(folder).free) < size:
        raise WordweftError(
            f"The models need {download.size_text(size)}, and {folder} has only "
            f"{download.size_text(free)} free."
        )


def _copy_model(copy: _ModelCopy, add: Callable[[int], None]) -> None:
    """The files move to the target only once they are all copied and found to be right."""
    source, target = copy.source, copy.target
    with drafting(target.parent) as draft:
        sums = {x.name: _write(copy.chunks(x), draft / x.name, add) for x in _files(source)}
        read = sums | {_WEIGHTS: checksums.of(source / _WEIGHTS)} if copy.weights else sums
        if (source / _SUMS).exists() and checksums.listed(source) != read:
            raise WordweftError(f"The model in {source} is damaged or incomplete; pack it again.")
        models.check_is(copy.name, source, lambda file: read.get(file.name))
        lines = (checksums.line(digest, file) for file, digest in sums.items())
        (draft / _SUMS).write_bytes("".join(lines).encode())
        target.mkdir(exist_ok=True)
        move_into_place(draft / _SUMS, target / _SUMS)  # first, as it marks the folder as ours
        for file, digest in sums.items():
            move_into_place(draft / file, target / file)
            checksums.remember(target / file, digest)
        for earlier in _files(target):
            if earlier.name not in sums:
                earlier.unlink()


def _write(chunks: Iterable[bytes], path: Path, add: Callable[[int], None]) -> str:
    """Gives the file's SHA-256."""
    digest = hashlib.sha256()
    with path.open("wb") as file:
        for chunk in chunks:
            digest.update(chunk)
            file.write(chunk)
            file.flush()
            os.fsync(file.fileno())  # so that a memory stick can be pulled when the bar is full
            add(len(chunk))
    return digest.hexdigest()
