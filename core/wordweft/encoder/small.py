"""The small LaBSE: its embeddings and first layers, which are all that Weft and the tagger read.

It is LaBSE's folder with another model.safetensors, which `shrinking` makes. Its config.json is
unchanged, so whatever wants all the layers asks for one that is missing, and is refused.
"""

from pathlib import Path

from wordweft.encoder import tensors

MODEL = "labse"
NAME = "labse-small"
"""Its name among the models to pack. Everywhere else it goes by `MODEL`."""
LAYERS = 6
SOURCE = "wordweft_small_copy_of"
"""A key in the metadata of the weights. Its value is the revision of the full model."""
REMEDY = (
    f"run “wordweft models download {MODEL}”, or pack the full LaBSE on another computer, "
    f"with File > Offline models or “wordweft models pack FOLDER {MODEL}”"
)


def source_revision(folder: Path) -> str | None:
    """None unless the folder holds a small copy."""
    try:
        return tensors.metadata(folder / "model.safetensors").get(SOURCE)
    except (OSError, ValueError, TypeError, AttributeError):  # `integrity` names the damage
        return None


def is_small(folder: Path) -> bool:
    return source_revision(folder) is not None
