"""What came of an aligner's learning from linked pairs."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from wordweft.predictions import Prediction
from wordweft.scoring.metrics import Counts, percent

FEWEST = 10
"""The least number of different pairs from which it can be told whether learning helps."""


@dataclass(frozen=True, slots=True)
class LearningResult:
    before: Counts
    """The shipped head's counts on the examples."""
    after: Counts
    """The cross-validated counts."""
    head: bytes | None = None
    """None when it should not be used."""
    held_out: Mapping[tuple[str, str], Prediction] = field(default_factory=dict)
    """By `Pair.words`: for each example, the prediction of a head that never saw it."""

    @property
    def summary(self) -> str:
        pairs = self.before.pairs
        if self.before == self.after and not self.head:
            return f"{pairs:,} pairs are too few to learn from; {FEWEST} different ones are needed."
        change = f"AER {percent(self.before.aer)} to {percent(self.after.aer)}, cross-validated"
        if self.head:
            return f"Weft learned from {pairs:,} pairs: {change}."
        return f"Learning from {pairs:,} pairs brought no gain ({change}), so nothing changes."
