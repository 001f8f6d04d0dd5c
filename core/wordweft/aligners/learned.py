"""What came of an aligner's learning from linked pairs."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from wordweft.predictions import Prediction
from wordweft.scoring.metrics import Counts, percent

FEWEST = 10
"""The least number of different pairs from which it can be told whether learning helps."""
FEWEST_FOR_ENCODER = 30


@dataclass(frozen=True, slots=True)
class LearningResult:
    before: Counts
    """The shipped head's counts on the examples."""
    after: Counts
    """The cross-validated counts."""
    gain: tuple[float, float] | None = None
    """The 95% interval of the fall in AER."""
    in_encoder: bool = False
    """Whether the encoder's adapter learned too."""
    head: bytes | None = None
    """None when it should not be used."""
    held_out: Mapping[tuple[str, str], Prediction] = field(default_factory=dict)
    """By `Pair.words`: for each example, the prediction of a head that never saw it."""

    @property
    def outcome(self) -> str:
        pairs = self.before.pairs
        if self._too_few:
            return f"{pairs:,} pairs are too few to learn from; {FEWEST} different ones are needed."
        if not self.head:
            return f"Learning from {pairs:,} pairs brought no gain, so nothing changes."
        who = "Weft and its encoder" if self.in_encoder else "Weft"
        return f"{who} learned from {pairs:,} pairs."

    @property
    def summary(self) -> str:
        """The outcome, and what was measured."""
        measured = claim(self.before.aer or 0, self.after.aer or 0, self.gain)
        return self.outcome if self._too_few else f"{self.outcome} {measured}"

    @property
    def _too_few(self) -> bool:
        return self.before == self.after and not self.head


def claim(before: float, after: float, gain: tuple[float, float] | None) -> str:
    """What was measured, on which pairs, and how sure it is."""
    interval = (
        f" (95% interval of the gain: {percent(gain[0])} to {percent(gain[1])})" if gain else ""
    )
    return (
        f"On those pairs, each held out in turn, AER goes from {percent(before)} to "
        f"{percent(after)}{interval}. Other pairs were not measured, and may gain less."
    )
