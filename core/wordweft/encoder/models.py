"""Where models are on this computer. Nothing here touches the network."""

import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

from wordweft.encoder import checksums, integrity, small
from wordweft.encoder.published import KNOWN as KNOWN
from wordweft.errors import ModelMissingError, WordweftError
from wordweft.files import write_lines
from wordweft_resources import MODELS

TUNED_LAYER = "alignment_layer"
"""A key in a fine-tuned model's config.json."""
_REVISION_SAMPLES = 64
_TOKENIZER_FILES = ("tokenizer.json", "vocab.txt", "sentencepiece.bpe.model", "vocab.json")


class UnusableModelError(ModelMissingError):
    """The files are here, but they are damaged or another model's."""


class SmallModelError(ModelMissingError):
    """The full model is needed, and only its small copy is here."""


def canonical(model: str) -> str:
    """The short name of a known model however it was typed; a folder's full path."""
    for name, known in KNOWN.items():
        spellings = (name, known.title, known.repository, known.repository.partition("/")[2])
        if model.lower() in map(str.lower, spellings) and not is_model(Path(model)):
            return name
    return str(folder.resolve()) if model and is_model(folder := _as_path(model)) else model


def _as_path(model: str) -> Path:
    if not is_model(Path(model)) and is_model(own := tuned_home() / model):
        return own
    with suppress(RuntimeError):  # ~ before a name that is no user's
        return Path(model).expanduser()
    return Path(model)


def title(model: str) -> str:
    return KNOWN[model].title if model in KNOWN else Path(model).name


def repository(model: str) -> str:
    return KNOWN[model].repository if model in KNOWN else model


def is_model(folder: Path) -> bool:
    return (
        os.path.isdir(folder)  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        and (folder / "config.json").is_file()
        and any(folder.glob(integrity.WEIGHTS))
        and any((folder / name).is_file() for name in _TOKENIZER_FILES)
    )


def find(model: str, *, full: bool = False) -> Path:
    """The folder of a model, given as a folder, a known name or a Hugging Face name.

    It is quick, because it reads no file in full. To load the model, use `checked`.
    The small LaBSE stands in for a LaBSE that is not here, unless the `full` one is asked for.
    """
    return _find(model, checksums.remembered, full=full)


def checked(model: str, *, full: bool = False) -> Path:
    """The folder of a model whose files are whole. The first time, that takes some seconds."""
    check_is(canonical(model), folder := _find(model, checksums.of, full=full))
    return folder


def _find(model: str, digest: integrity.Digest, *, full: bool) -> Path:
    if not model:
        raise WordweftError("No model was named.")
    if is_model(folder := _as_path(model)):
        if full and small.is_small(folder):
            raise WordweftError(f"This needs the full LaBSE, and {model} holds the small one.")
        return folder.resolve()
    model = canonical(model)
    if model not in KNOWN and os.path.isdir(folder):  # noqa: PTH112
        raise WordweftError(
            f"{model} is not a model folder: it needs config.json, model.safetensors and a "
            "tokenizer (weights in .bin files can run code, so they are not loaded)."
        )
    damage = None
    for place in _places(model):
        if full and small.is_small(place):
            raise damage or SmallModelError(
                f"This needs the full LaBSE, and only the small one is here: {small.REMEDY}."
            )
        try:
            check_is(model, place, digest)
        except UnusableModelError as error:
            damage = damage or error
        else:
            return place
    raise damage or ModelMissingError(
        f"The model {title(model) if model in KNOWN else model} is not on this computer: "
        f"run “wordweft models download {model}”, or give the folder that holds it."
    )


def _places(model: str) -> list[Path]:
    """The user's choice, a download, and the bundle's own; but a full model before a small one."""
    names = [model, small.NAME] if model == small.MODEL else [model]
    pointers = [_pointer(name) for name in names if model in KNOWN]
    chosen = [Path(x.read_text(encoding="utf-8")) for x in pointers if x.is_file()]
    bundled = [MODELS / model] if model in KNOWN else []
    return sorted(filter(is_model, [*chosen, *_downloads(model), *bundled]), key=small.is_small)


def _downloads(model: str) -> list[Path]:
    """In the hub's cache. Its latest revision may well have the same files as the pinned one."""
    from huggingface_hub import try_to_load_from_cache
    from huggingface_hub.errors import HFValidationError

    revisions = [KNOWN[model].revision, "main"] if model in KNOWN else ["main"]
    try:
        found = [
            try_to_load_from_cache(repository(model), "config.json", revision=x) for x in revisions
        ]
    except HFValidationError:
        raise WordweftError(f"{model} is neither a folder nor the name of a model.") from None
    return [Path(path).parent for path in found if isinstance(path, str)]


def check_is(model: str, folder: Path, digest: integrity.Digest = checksums.of) -> None:
    """Raises unless the folder is whole and, for a known name, is that model or made from it."""
    known = KNOWN.get(model)
    try:
        exact = known and (integrity.claims_to_be(known, folder) or folder in _downloads(model))
        if fault := integrity.fault(folder, known if exact else None, digest):
            remedy = "copy it again"
            if known or not is_model(Path(model)):
                remedy += f", or run “wordweft models download {model}”"
            raise UnusableModelError(f"The model in {folder} is damaged: {fault}; {remedy}.")
        if known and not exact and not integrity.is_made_from(known, folder):
            raise UnusableModelError(
                f"The model in {folder} is not {known.title}, which is needed here."
            )
    except OSError as error:
        raise WordweftError(f"The model in {folder} can't be read ({error.strerror}).") from None


def check_name(model: str) -> None:
    """Raises unless the model is here, or has a name under which it could be downloaded."""
    with suppress(ModelMissingError):
        find(model)


def use_folder(model: str, folder: str) -> None:
    """Remembers that a known model is in a folder that the user brought."""
    check_is(model, found := find(folder))
    pointer = _pointer(small.NAME if small.is_small(found) else model)
    pointer.parent.mkdir(parents=True, exist_ok=True)
    write_lines(pointer, [str(found)])


def _pointer(model: str) -> Path:
    return platformdirs.user_config_path("wordweft") / f"{model}-folder.txt"


def is_here(model: str, look: Callable[..., Path] = find, *, full: bool = False) -> bool:
    try:
        look(model, full=full)
    except WordweftError:
        return False
    return True


def is_whole(model: str) -> bool:
    """Whether it is here, once its files have been checked in full."""
    return is_here(model, checked)


def tuned_home() -> Path:
    """Where fine-tuned models are kept by default. One in here is known by its folder's name."""
    return platformdirs.user_data_path("wordweft") / "fine-tuned"


def tuned() -> list[str]:
    return sorted(folder.name for folder in tuned_home().glob("*") if is_model(folder))


def best_layer(model: str) -> int | None:
    """The layer to align by: a known model's best, or the one that a model was fine-tuned for."""
    if (model := canonical(model)) in KNOWN:
        return KNOWN[model].layer
    layer = config(Path(model)).get(TUNED_LAYER) if model and is_model(Path(model)) else None
    return layer if isinstance(layer, int) else None


def revision(folder: Path) -> str:
    """A digest of samples from all over the weights: the same for a download and a copy of it.

    A small copy has the revision of the model that it was made from, so either goes on with a run.
    """
    if source := small.source_revision(folder):
        return source
    digest = hashlib.blake2b(digest_size=8)
    for path in sorted(folder.glob(integrity.WEIGHTS)):
        size = path.stat().st_size
        with path.open("rb") as file:
            for part in range(_REVISION_SAMPLES):
                file.seek(size * part // _REVISION_SAMPLES)
                digest.update(file.read(1024))
    return digest.hexdigest()


def config(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / "config.json").read_bytes()))
    except (ValueError, TypeError):
        raise WordweftError(f"{folder / 'config.json'} is damaged.") from None
