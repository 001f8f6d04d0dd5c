"""Whether a model's files are whole, and whether they are the model that is asked for."""

from collections.abc import Callable
from pathlib import Path

from wordweft.encoder import checksums, small, tensors
from wordweft.encoder.published import KnownModel

WEIGHTS = "model*.safetensors"
Digest = Callable[[Path], str | None]
"""Gives a file's SHA-256, or None to leave the file unjudged."""

_MOST_CHANGED_SIGNS = tensors.SIGN_COUNT // 5


def fault(folder: Path, known: KnownModel | None, digest: Digest = checksums.of) -> str | None:
    """What is wrong with the first file that is damaged, or that differs from `known`'s own."""
    expected = {name: (x, "its checksum") for name, x in checksums.listed(folder).items()}
    if known:
        source = f"the published {known.title}"
        expected |= {name: (x.sha256 or "", source) for name, x in known.files.items()}
    for path in sorted(folder.glob(WEIGHTS)):
        if found := tensors.fault(path):
            return f"{path.name} {found}"
    if small.is_small(folder) and "model.safetensors" not in expected:
        return f"its {checksums.OF_PACK} is missing or incomplete"
    for name, (sha256, source) in expected.items():
        if (folder / name).is_file() and digest(folder / name) not in (sha256, None):
            return f"{name} doesn't match {source}"
    return None


def claims_to_be(known: KnownModel, folder: Path) -> bool:
    """Every tool that fine-tunes a model, or saves it again, writes a config.json of its own."""
    config = checksums.computed(folder / "config.json")
    return config == known.files["config.json"].sha256 and not small.is_small(folder)


def is_made_from(known: KnownModel, folder: Path) -> bool:
    """Whether the weights are the model's: as published, saved again, fine-tuned or made small."""
    found = (tensors.signs(path) for path in folder.glob(WEIGHTS))
    changed = ((signs ^ known.signs).bit_count() for signs in found if signs is not None)
    return any(count <= _MOST_CHANGED_SIGNS for count in changed)
