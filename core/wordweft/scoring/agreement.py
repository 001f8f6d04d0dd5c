"""How far two annotators agree: link F1 and Cohen's kappa."""

from collections.abc import Iterable
from dataclasses import dataclass

from wordweft.corpus import Pair
from wordweft.links import Alignment


@dataclass(frozen=True, slots=True)
class Agreement:
    """Links between whole words, sure and possible alike, in the pairs that both have done."""

    pairs: int = 0
    cells: int = 0
    """Every source word with every target word, or 0 if the text is not known."""
    first: int = 0
    second: int = 0
    shared: int = 0

    @classmethod
    def of(cls, items: Iterable[tuple[Pair | None, Alignment, Alignment]]) -> "Agreement":
        rows = []
        for pair, first, second in items:
            a, b = first.on_words().links, second.on_words().links
            cells = len(pair.source) * len(pair.target) if pair else 0
            rows.append((1, cells, len(a), len(b), len(a & b)))
        return cls(*map(sum, zip(*rows, strict=True)))

    @property
    def f1(self) -> float | None:
        drawn = self.first + self.second
        return 2 * self.shared / drawn if drawn else None

    @property
    def kappa(self) -> float | None:
        """Cohen's, with each cell as an item that is linked or is not."""
        drawn = self.first + self.second
        differing = drawn - 2 * self.shared
        by_chance = drawn * self.cells - 2 * self.first * self.second
        return 1 - differing * self.cells / by_chance if by_chance > 0 else None
