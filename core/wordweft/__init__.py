"""Word alignment: read parallel text, align it, score it and write it out."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wordweft.corpus import Corpus, Pair, Sentence
from wordweft.errors import WordweftError
from wordweft.links import Alignment
from wordweft.scoring.metrics import Counts

if TYPE_CHECKING:
    from wordweft.api import align, download_model, read, score, tag, write

__all__ = [
    "Alignment",
    "Corpus",
    "Counts",
    "Pair",
    "Sentence",
    "WordweftError",
    "align",
    "download_model",
    "read",
    "score",
    "tag",
    "write",
]


def __getattr__(name: str) -> Any:
    """The functions load on first use, so that the window and `--help` start without them."""
    if name in __all__:
        return getattr(import_module("wordweft.api"), name)
    raise AttributeError(f"module 'wordweft' has no attribute '{name}'")
