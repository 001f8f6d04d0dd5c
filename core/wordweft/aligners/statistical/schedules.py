"""Which of Thot's models each aligner trains, in what order and for how long."""

from collections.abc import Callable
from math import sqrt
from typing import Any, NamedTuple

from thot import alignment as thot

from wordweft.aligners.statistical.settings import EflomalSettings, StatisticalSettings


class Stage(NamedTuple):
    make: Callable[..., thot.AlignmentModel]
    """Given the model of the stage before, if there is one."""
    iterations: int


_CHAINS: dict[str, tuple[Any, ...]] = {
    "ibm1": (thot.Ibm1AlignmentModel,),
    "ibm2": (thot.Ibm1AlignmentModel, thot.Ibm2AlignmentModel),
    "hmm": (thot.Ibm1AlignmentModel, thot.HmmAlignmentModel),
    "ibm4": (
        thot.Ibm1AlignmentModel,
        thot.HmmAlignmentModel,
        thot.Ibm3AlignmentModel,
        thot.Ibm4AlignmentModel,
    ),
    "fast-align": (thot.FastAlignModel,),
}


def stages(model: str, settings: StatisticalSettings, pairs: int) -> list[Stage]:
    if isinstance(settings, EflomalSettings):
        return [_eflomal(settings, pairs)]
    return [Stage(make, settings.iterations) for make in _CHAINS[model]]


def longest_side(model: str) -> int:
    """Thot passes over a longer pair without a word."""
    return 200 if model in ("hmm", "ibm4") else 1024


def _eflomal(settings: EflomalSettings, pairs: int) -> Stage:
    """Eflomal's own three stages are one model to Thot. A larger corpus needs fewer passes."""
    last = settings.iterations or min(max(round(2000 / sqrt(pairs)), 4), 100)
    early = max(last // 4, 2)

    def make() -> thot.AlignmentModel:
        model = thot.EflomalAlignmentModel()
        model.seed = settings.seed
        model.num_samplers = settings.samplers
        model.set_iterations(early, early, last)
        return model

    return Stage(make, 2 * early + last)
