"""How long a training will take, found by timing a few of its steps on this computer."""

import time
from dataclasses import dataclass, replace

from wordweft.encoder import devices
from wordweft.text.wording import counted
from wordweft.tuning.examples import Tag, TrainingText, choose
from wordweft.tuning.recipe import Recipe

_SAMPLE = 200
_STEPS = 3


@dataclass(frozen=True, slots=True)
class Pace:
    """It holds for any number of epochs, and any size of sample."""

    usable: int
    """The pairs that may be trained on."""
    seconds: float
    """For one pair."""
    device: str

    def sentence(self, recipe: Recipe) -> str:
        pairs = min(self.usable, recipe.sample or self.usable)
        return (
            f"Training on {counted(pairs, 'pair')} will take "
            f"{_duration(pairs * recipe.epochs * self.seconds)} on this computer's "
            f"{'processor' if self.device == 'cpu' else 'GPU'}."
        )


def measure(
    material: TrainingText,
    recipe: Recipe,
    tag: Tag = lambda pairs: pairs,
    device: str | None = None,
) -> Pace:
    """Raises what the training itself would raise about the model or the text."""
    from wordweft.tuning.trainer import EncoderTrainer
    from wordweft.tuning.training import prepared

    recipe = replace(recipe.settled(), epochs=_STEPS)
    chosen = choose(material.pairs, recipe, material.gold, material.held_out)
    examples = prepared(chosen[:: max(len(chosen) // _SAMPLE, 1)], recipe, tag)

    def timed(where: str) -> Pace:
        trainer = EncoderTrainer(examples, recipe, where)
        trainer.step()  # the first also allocates memory and compiles kernels
        start = time.perf_counter()
        for _ in range(1, _STEPS):
            trainer.step()
        subwords = sum(len(example) for batch in trainer.batches[1:_STEPS] for example in batch)
        mean = sum(map(len, examples)) / len(examples)
        return Pace(len(chosen), (time.perf_counter() - start) / subwords * mean, where)

    return devices.choose(device).run(timed)


def _duration(seconds: float) -> str:
    if seconds < 90:
        return "a minute or less"
    if seconds < 90 * 60:
        return f"about {seconds / 60:.0f} minutes"
    return f"about {seconds / 3600:,.0f} hours"
