"""Which layers the user is comparing."""

from collections.abc import Sequence
from dataclasses import dataclass

from wordweft.project.layers import Layer, Run


@dataclass(frozen=True, slots=True)
class Comparison:
    hidden: frozenset[int] = frozenset()
    """Named this way round so that a new run joins in by itself."""
    a: int | None = None
    b: int | None = None
    mode: str = ""
    """Which tab of Compare is open, once it has been shown."""

    def shown(self, layers: Sequence[Layer]) -> list[Layer]:
        return [layer for layer in layers if layer.id not in self.hidden]

    def rivals(self, layers: Sequence[Layer]) -> tuple[Layer, Layer]:
        """Layers A and B: as chosen, or else the first two runs."""
        known = {layer.id: layer for layer in layers}
        likely = sorted(layers, key=lambda layer: not isinstance(layer, Run)) * 2
        return known.get(self.a or 0, likely[0]), known.get(self.b or 0, likely[1])
