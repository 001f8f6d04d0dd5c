"""What a model's folder says about its training. Nothing here imports torch."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from wordweft.errors import WordweftError
from wordweft.files import read_bytes, replacing
from wordweft.tuning.recipe import Recipe

RECORD = "training.json"

Losses = dict[str, float]
"""By objective."""


@dataclass(frozen=True, slots=True)
class Step:
    done: int
    total: int
    losses: Losses


@dataclass(frozen=True, slots=True)
class Record:
    recipe: Recipe
    revision: str
    """Of the model that it starts from."""
    digest: str
    """Of the examples."""
    pairs: int
    steps: int
    losses: tuple[Losses, ...] = ()
    """Of each step that has been saved."""
    finished: bool = False

    def write(self, folder: Path) -> None:
        with replacing(folder / RECORD) as draft:
            draft.write_text(json.dumps(asdict(self)), encoding="utf-8")

    @classmethod
    def read(cls, folder: Path) -> "Record":
        try:
            fields = json.loads(read_bytes(folder / RECORD))
            values = {"recipe": Recipe(**fields["recipe"]), "losses": tuple(fields["losses"])}
            return cls(**fields | values)
        except (ValueError, TypeError, KeyError):
            raise WordweftError(f"{folder / RECORD} is damaged.") from None
