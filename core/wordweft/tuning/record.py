"""What a model's folder says about its training. Nothing here imports torch."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from wordweft.encoder import models
from wordweft.errors import WordweftError
from wordweft.files import read_bytes, replacing, suits_windows
from wordweft.text.wording import counted
from wordweft.tuning.recipe import OBJECTIVES, Recipe

RECORD = "training.json"

Losses = dict[str, float]
"""By objective."""


@dataclass(frozen=True, slots=True)
class TrainingStep:
    done: int
    total: int
    losses: Losses


@dataclass(frozen=True, slots=True)
class Record:
    """Two records are equal when they are of the same training, however far each has come."""

    recipe: Recipe
    revision: str
    """Of the model that it starts from."""
    digest: str
    """Of the examples."""
    pairs: int
    supervised: int
    """How many of the pairs teach by their links."""
    steps: int
    origin: str = field(default="", compare=False)
    """Where the pairs came from, for people."""
    losses: tuple[Losses, ...] = field(default=(), compare=False)
    """Of each step that has been saved."""

    @property
    def summary(self) -> str:
        recipe = self.recipe
        pairs = counted(self.pairs, "tagged pair" if recipe.tagged else "pair")
        objectives = " + ".join(OBJECTIVES[name] for name in recipe.objectives)
        origin = f" of {self.origin}" if self.origin else ""
        text = f"{models.title(recipe.model)} with {objectives} on {pairs}{origin}."
        caution = f"It learns the links of {self.supervised:,} of them, so don't score it on those."
        return f"{text} {caution}" if self.supervised else text

    def write(self, folder: Path) -> None:
        with replacing(folder / RECORD, unnamed=True) as draft:
            draft.write_text(json.dumps(asdict(self)), encoding="utf-8")

    @classmethod
    def read(cls, folder: Path) -> "Record":
        try:
            fields = json.loads(read_bytes(folder / RECORD))
            values = {"recipe": Recipe(**fields["recipe"]), "losses": tuple(fields["losses"])}
            return cls(**fields | values)
        except (ValueError, TypeError, KeyError):
            raise WordweftError(f"{folder / RECORD} is damaged.") from None


def is_training(folder: Path) -> bool:
    """Whether a training was begun here. It is finished once the folder is a model."""
    return (folder / RECORD).is_file()


def trainings() -> list[Path]:
    """Those that are kept in the default place, finished or not."""
    return sorted(filter(is_training, models.tuned_home().glob("*")))


def named(name: str) -> Path:
    """The folder in the default place for a model of this name."""
    plain = name.isprintable() and suits_windows(name) and name == name.strip(". ")
    if not (plain and 0 < len(name.encode()) <= 200):
        raise WordweftError(f"“{name}” can't be a folder's name; choose another for the model.")
    if models.canonical(name) in models.KNOWN:
        raise WordweftError(f"{name} is the name of a published model; choose another.")
    return models.tuned_home() / name


def usual_name(model: str, text: Path, tagged: bool) -> str:
    name = f"{models.title(models.canonical(model))[:20]}-{text.stem[:30]}"
    return f"{name}-tagged" if tagged else name


def free_name(name: str) -> str:
    taken = {folder.name.casefold() for folder in trainings()}
    names = (name if n == 1 else f"{name}-{n}" for n in count(1))
    return next(each for each in names if each.casefold() not in taken)


@contextmanager
def writing(folder: Path) -> Iterator[None]:
    """Keeps any other training out of the folder. The system lifts the lock after a crash."""
    try:
        with FileLock(folder / ".lock", timeout=1):
            for draft in folder.glob(".*.part"):  # left by a crash, and as large as a model
                draft.unlink()
            yield
    except Timeout:
        raise WordweftError(f"{folder.name} is being trained already.") from None
    except BrokenPipeError:  # whoever was told of the progress has gone
        raise
    except OSError as error:
        raise WordweftError(f"{folder} can't be written ({error.strerror}).") from None


def delete(folder: Path) -> None:
    with writing(folder):
        (folder / RECORD).unlink()  # which fails for any other kind of folder
    shutil.rmtree(folder)
