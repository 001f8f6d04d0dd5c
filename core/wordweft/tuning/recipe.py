"""What a fine-tuning does. Nothing here imports torch."""

from dataclasses import dataclass, replace

from wordweft.encoder import models
from wordweft.errors import WordweftError

OBJECTIVES = {
    "mlm": "MLM",
    "tlm": "TLM",
    "self-training": "Self-training",
    "supervised": "Supervised",
}
PAPER_OBJECTIVES = ("mlm", "tlm")
"""Those of James and Krishnamurthy's paper."""
LIMITS = {"epochs": (1, 100), "learning_rate": (1e-7, 1e-2), "sample": (0, 10**8)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Recipe:
    model: str = "mbert"
    """The model to start from: a known name, a Hugging Face name or a folder."""
    tagged: bool = False
    """Whether the model reads each word followed by its tag."""
    objectives: tuple[str, ...] = (*PAPER_OBJECTIVES, "self-training")
    epochs: int = 1
    sample: int = 0
    """Train on at most this many pairs, drawn by the seed; 0 for all."""
    layer: int | None = None
    """The layer that will align; those above it are frozen. By default the model's best."""
    learning_rate: float = 2e-5
    seed: int = 0

    def __post_init__(self) -> None:
        if not self.objectives or not set(self.objectives) <= OBJECTIVES.keys():
            raise WordweftError(f"Choose one or more objectives from {', '.join(OBJECTIVES)}.")
        object.__setattr__(self, "objectives", tuple(o for o in OBJECTIVES if o in self.objectives))
        for name, (low, high) in LIMITS.items():
            if not low <= getattr(self, name) <= high:
                raise WordweftError(
                    f"The {name.replace('_', ' ')} must be between {low:,} and {high:,}."
                )

    def settled(self) -> "Recipe":
        """With one spelling of the model, which must be on this computer, and a layer."""
        depth = models.config(models.find(self.model, full=True)).get("num_hidden_layers", 12)
        layer = (
            (models.best_layer(self.model) or min(depth, 8)) if self.layer is None else self.layer
        )
        if not 1 <= layer <= depth:
            raise WordweftError(f"The layer must be between 1 and {depth} for this model.")
        return replace(self, model=models.canonical(self.model), layer=layer)
