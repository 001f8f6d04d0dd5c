"""The list of the features. This is the only place at which the shell names them."""

from importlib import import_module
from types import ModuleType

FEATURES = (
    *("browse", "annotate", "compare", "layers", "scores", "align", "finetune", "experiment"),
    *("import_export", "figures", "concordance", "lexicon", "report", "team", "models"),
    "projection",
    "languages",
    "sets",
)
"""Each has `feature.py`, with `feature(workspace, parent)`. Menus and tabs follow this order."""

WITHOUT_A_PROJECT = ("import_export", "models")
"""Each also has `start.py`, with `actions(parent, open_project)`, which imports only Qt."""

COMMANDS = {"figure": ("wordweft_app.features.figures.command", "Draw a pair for a paper.")}
"""The commands that need Qt, and so are not in core."""


def modules(features: tuple[str, ...], name: str) -> list[ModuleType]:
    return [import_module(f"wordweft_app.features.{feature}.{name}") for feature in features]
