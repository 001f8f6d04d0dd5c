"""Each family's settings. The command line and the settings form are generated from these."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeVar

from wordweft.errors import WordweftError

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class SettingOption:
    label: str
    help: str
    choices: tuple[str, ...] = ()
    limits: tuple[float, float] | None = None
    file: bool = False
    """Whether the value is a file's path, or "" for none."""
    shared: bool = False
    """Whether aligners that run together are given one value, so that they can share a pass."""


def option(default: T, *description: str, **details: Any) -> T:
    return field(default=default, metadata={SettingOption: SettingOption(*description, **details)})  # type: ignore[arg-type]


def _threshold(default: float, lowest: float = 0) -> float:
    return option(default, "Threshold", "a link's score must be above this", limits=(lowest, 1))


def extra_text() -> str:
    return option(
        "", "Extra text", "a file of more parallel text to train on", file=True, shared=True
    )


def word_list() -> str:
    description = "a CSV, TSV or XLSX file of words and their translations"
    return option("", "Word list", description, file=True, shared=True)


@dataclass(frozen=True, kw_only=True)
class Settings:
    threshold: float = 0
    """Offered to the user only by the families that redefine it as an option."""

    def __post_init__(self) -> None:
        for name, described in self.options():
            value = getattr(self, name)
            if described.choices and value not in described.choices:
                raise WordweftError(f"The {name} must be {' or '.join(described.choices)}.")
            if described.limits and not described.limits[0] <= value <= described.limits[1]:
                low, high = described.limits
                raise WordweftError(f"The {name} must be between {low:g} and {high:g}.")

    @classmethod
    def options(cls) -> Iterator[tuple[str, SettingOption]]:
        return ((f.name, f.metadata[SettingOption]) for f in fields(cls) if f.metadata)

    @property
    def lowest_threshold(self) -> float:
        """Candidates are kept down to this score, so a new threshold needs no new run."""
        described = dict(self.options()).get("threshold")
        return described.limits[0] if described and described.limits else 0


@dataclass(frozen=True, kw_only=True)
class NeuralSettings(Settings):
    model: str
    exact: bool = option(
        False,
        "Exact arithmetic",
        "compute with full precision, as the original tools do; slower",
        shared=True,
    )
    tagged: bool = option(
        False,
        "Tagged input",
        "let the model read each word followed by its part of speech",
        shared=True,
    )


@dataclass(frozen=True, kw_only=True)
class WeftSettings(NeuralSettings):
    model: str = "labse"
    threshold: float = _threshold(0.4, lowest=0.02)
    """Below a half, because AER gains from any link likelier than (1 - AER) / 2."""
    extra: str = extra_text()
    wordlist: str = word_list()


@dataclass(frozen=True, kw_only=True)
class VectorSettings(NeuralSettings):
    """For aligners that compare the vectors of one layer of any model."""

    model: str = option(
        "mbert", "Model", "mbert, xlmr, labse, a Hugging Face name or a folder", shared=True
    )
    layer: int = option(
        8, "Model layer", "the layer whose vectors are compared", limits=(0, 99), shared=True
    )
    level: str = option(
        "subword",
        *("Level", "compare subwords, or each word's mean vector"),
        choices=("subword", "word"),
        shared=True,
    )
    all_layers: bool = False


@dataclass(frozen=True, kw_only=True)
class SimAlignSettings(VectorSettings):
    all_layers: bool = option(
        False, "All layers", "for SimAlign, join the vectors of every layer", shared=True
    )
    distortion: float = option(
        0.0, "Distortion", "how much to favour links near the diagonal", limits=(0, 1)
    )
    threshold: float = _threshold(0.0)


@dataclass(frozen=True, kw_only=True)
class SoftmaxSettings(VectorSettings):
    threshold: float = _threshold(0.001, lowest=0.0001)


@dataclass(frozen=True, kw_only=True)
class EntmaxSettings(VectorSettings):
    threshold: float = _threshold(0.0)


@dataclass(frozen=True, kw_only=True)
class EmbeddingSettings(VectorSettings):
    tagged: bool = True
    level: str = "word"
    threshold: float = _threshold(0.0)


@dataclass(frozen=True, kw_only=True)
class CombinedSettings(Settings):
    sources: Sequence[tuple[int, float]] = ()
    """Each run's id and threshold."""
    of: str = ""
    """Their names, for people."""


@dataclass(frozen=True, kw_only=True)
class ImportedSettings(Settings):
    file: str = ""
    counted_from: Literal[0, 1] | None = None
    swap: bool = False
