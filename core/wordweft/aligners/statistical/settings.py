"""The statistical aligners' settings."""

from dataclasses import dataclass

from wordweft.aligners.settings import Settings, extra_text, option
from wordweft.aligners.statistical.symmetrize import METHODS

FEW_PAIRS = 200
"""With fewer than this, even Eflomal gets a third of its links wrong, or more."""


def _iterations(default: int, note: str = "") -> int:
    description = f"passes over the corpus in each stage of training{note}"
    return option(default, "Training passes", description, limits=(min(default, 1), 1000))


@dataclass(frozen=True, kw_only=True)
class StatisticalSettings(Settings):
    symmetrize: str = option(
        "intersection",
        *("Combine by", "how the links of the two directions are combined (symmetrization)"),
        choices=tuple(METHODS),
        shared=True,
    )
    lowercase: bool = option(
        True, "Ignore capitals", "treat “The” and “the” as one word", shared=True
    )
    stem: int = option(
        3,
        *(
            "Letters compared",
            "words that begin with this many of the same letters "
            "count as one word; 0 compares whole words",
        ),
        limits=(0, 20),
        shared=True,
    )
    seed: int = 1
    """An option only for Eflomal, since the others draw nothing at random."""
    extra: str = extra_text()
    iterations: int = _iterations(5)


@dataclass(frozen=True, kw_only=True)
class EflomalSettings(StatisticalSettings):
    iterations: int = _iterations(0, "; with 0, Eflomal chooses by the corpus's size")
    seed: int = option(
        1, "Random seed", "another number gives slightly different links", limits=(0, 2**31 - 1)
    )
    samplers: int = option(
        2, "Samplers", "how many separate trainings are averaged; more are slower", limits=(1, 16)
    )


DEFAULTS = {
    "ibm1": StatisticalSettings(),
    "ibm2": StatisticalSettings(),
    "hmm": StatisticalSettings(),
    "ibm4": StatisticalSettings(),
    "fast-align": StatisticalSettings(),
    "eflomal": EflomalSettings(),
}
"""By aligner id."""
