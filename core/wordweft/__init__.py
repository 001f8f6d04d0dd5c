"""Word alignment: read parallel text, align it, score it and write it out."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wordweft.corpus import Corpus, Pair, Sentence
from wordweft.errors import WordweftError
from wordweft.links import Alignment
from wordweft.scoring.agreement import Agreement
from wordweft.scoring.metrics import Counts

if TYPE_CHECKING:
    from wordweft.api import align, download_model, pair, read, score, tag, write
    from wordweft.studies.report import report
    from wordweft.studies.search import search
    from wordweft.team import adjudicate, agreement, merge, send

__all__ = [
    "Agreement",
    "Alignment",
    "Corpus",
    "Counts",
    "Pair",
    "Sentence",
    "WordweftError",
    "adjudicate",
    "agreement",
    "align",
    "download_model",
    "merge",
    "pair",
    "read",
    "report",
    "score",
    "search",
    "send",
    "tag",
    "write",
]


_HOMES = {
    "api": ("align", "download_model", "pair", "read", "score", "tag", "write"),
    "studies.search": ("search",),
    "studies.report": ("report",),
    "team": ("adjudicate", "agreement", "merge", "send"),
}


def __getattr__(name: str) -> Any:
    """The functions load on first use, so that the window and `--help` start without them."""
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"wordweft.{home}"), name)
    raise AttributeError(f"module 'wordweft' has no attribute '{name}'")
