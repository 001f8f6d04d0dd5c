"""What a fine-tuning does. Nothing here imports torch."""

from dataclasses import dataclass

from wordweft.errors import WordweftError

OBJECTIVES = {
    "mlm": "Masked words, in each sentence alone (MLM)",
    "tlm": "Masked words, with the translation in view (TLM)",
    "self-training": "Self-training on the model's own links",
    "supervised": "Supervised by the gold's links",
}
LIMITS = {"epochs": (1, 100), "learning_rate": (1e-7, 1e-2), "sample": (0, 10**8)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Recipe:
    model: str = "mbert"
    """The model to start from: a known name, a Hugging Face name or a folder."""
    tagged: bool = False
    """Whether the model reads each word followed by its tag."""
    objectives: tuple[str, ...] = ("mlm", "tlm")
    epochs: int = 1
    sample: int = 0
    """Train on at most this many pairs, drawn by the seed; 0 for all."""
    layer: int | None = None
    """The layer that will align; those above it are frozen. By default the model's best."""
    learning_rate: float = 1e-4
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

    @property
    def masks(self) -> bool:
        """Whether it predicts masked words, which takes every layer of the model."""
        return "mlm" in self.objectives or "tlm" in self.objectives
