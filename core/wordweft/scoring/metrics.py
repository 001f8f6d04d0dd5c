"""Precision, recall, F1 and alignment error rate."""

from collections.abc import Set
from dataclasses import dataclass, replace

from wordweft.links import Alignment, Link


@dataclass(frozen=True, slots=True)
class Counts:
    """Link counts that add up over pairs (Och and Ney, 2003). An undefined figure is None."""

    predicted: int = 0
    sure: int = 0
    sure_hits: int = 0
    possible_hits: int = 0  # includes the sure hits
    pairs: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.predicted + other.predicted,
            self.sure + other.sure,
            self.sure_hits + other.sure_hits,
            self.possible_hits + other.possible_hits,
            self.pairs + other.pairs,
        )

    def sure_only(self) -> "Counts":
        """The counts as they would be if the gold had no possible links."""
        return replace(self, possible_hits=self.sure_hits)

    @property
    def precision(self) -> float | None:
        return self.possible_hits / self.predicted if self.predicted else None

    @property
    def recall(self) -> float | None:
        return self.sure_hits / self.sure if self.sure else None

    @property
    def f1(self) -> float | None:
        precision, recall = self.precision, self.recall
        if precision == 0 or recall == 0:
            return 0.0
        if precision is None or recall is None:
            return None
        return 2 * precision * recall / (precision + recall)

    @property
    def aer(self) -> float | None:
        total = self.predicted + self.sure
        return 1 - (self.sure_hits + self.possible_hits) / total if total else None


def count(predicted: Set[Link], gold: Alignment) -> Counts:
    """The counts for one pair's links between words."""
    gold = gold.on_words()
    hits = len(predicted & gold.sure)
    return Counts(len(predicted), len(gold.sure), hits, hits + len(predicted & gold.possible), 1)


def percent(figure: float | None) -> str:
    return "–" if figure is None else f"{100 * figure:.1f}"
