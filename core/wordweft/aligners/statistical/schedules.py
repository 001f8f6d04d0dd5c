"""Which of Thot's models each aligner trains, in what order and for how long."""

from collections.abc import Callable
from math import sqrt
from typing import NamedTuple

from thot import alignment as thot

from wordweft.aligners.statistical.settings import EflomalSettings, StatisticalSettings


class Stage(NamedTuple):
    make: Callable[..., thot.AlignmentModel]
    """Given the model of the stage before, if there is one."""
    iterations: int


_LEXICAL_PRIOR = 0.003  # three times Eflomal's own, so that the samplers settle in fewer passes
_CHAINS: dict[str, tuple[Callable[..., thot.AlignmentModel], ...]] = {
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
    passes = settings.iterations or min(max(round(1200 / sqrt(pairs)), 4), 60)

    def make() -> thot.AlignmentModel:
        model = thot.EflomalAlignmentModel()
        model.emit_training_alignments = True
        model.seed = settings.seed
        model.num_samplers = settings.samplers
        model.alpha_lex = _LEXICAL_PRIOR
        model.set_iterations(passes, passes, passes)
        return model

    return Stage(make, 3 * passes)
