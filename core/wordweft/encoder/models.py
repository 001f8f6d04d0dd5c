"""Where models are on this computer. Nothing here touches the network."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wordweft.errors import ModelMissingError, WordweftError


@dataclass(frozen=True, slots=True)
class KnownModel:
    title: str
    repository: str
    layer: int
    """The layer that aligns best."""


KNOWN = {
    "labse": KnownModel("LaBSE", "sentence-transformers/LaBSE", 6),
    "mbert": KnownModel("mBERT", "google-bert/bert-base-multilingual-cased", 8),
    "xlmr": KnownModel("XLM-R", "FacebookAI/xlm-roberta-base", 8),
}
_TOKENIZER_FILES = ("tokenizer.json", "vocab.txt", "sentencepiece.bpe.model", "vocab.json")


def canonical(model: str) -> str:
    """The short name of a known model however it was typed; any other name as it is."""
    for name, known in KNOWN.items():
        spellings = (name, known.title, known.repository, known.repository.partition("/")[2])
        if model.lower() in map(str.lower, spellings) and not is_model(Path(model)):
            return name
    return model


def title(model: str) -> str:
    return KNOWN[model].title if model in KNOWN else Path(model).name


def repository(model: str) -> str:
    return KNOWN[model].repository if model in KNOWN else model


def is_model(folder: Path) -> bool:
    return (
        (folder / "config.json").is_file()
        and any(folder.glob("model*.safetensors"))
        and any((folder / name).is_file() for name in _TOKENIZER_FILES)
    )


def find(model: str) -> Path:
    """The folder of a model, given as a folder, a known name or a Hugging Face name."""
    from huggingface_hub import try_to_load_from_cache
    from huggingface_hub.errors import HFValidationError

    if is_model(folder := Path(model).expanduser()):
        return folder.resolve()
    model = canonical(model)
    if model not in KNOWN and folder.is_dir():
        raise WordweftError(
            f"{model} is not a model folder: it needs config.json, model.safetensors and a "
            "tokenizer (weights in .bin files can run code, so they are not loaded)."
        )
    try:
        cached = try_to_load_from_cache(repository(model), "config.json")
    except HFValidationError:
        raise WordweftError(f"{model} is neither a folder nor the name of a model.") from None
    if isinstance(cached, str) and is_model(Path(cached).parent):
        return Path(cached).parent
    raise ModelMissingError(f"{title(model)} is not on this computer.")


def is_here(model: str) -> bool:
    try:
        find(model)
    except WordweftError:
        return False
    return True


def revision(folder: Path) -> str:
    """The commit of a downloaded model, or else the size of its weights."""
    if folder.parent.name == "snapshots":
        return folder.name
    return f"{sum(file.stat().st_size for file in folder.glob('model*.safetensors'))} bytes"


def config(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / "config.json").read_bytes()))
    except (ValueError, TypeError):
        raise WordweftError(f"{folder / 'config.json'} is damaged.") from None
