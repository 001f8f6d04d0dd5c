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
    from wordweft.studies.choosing import find_pairs
    from wordweft.studies.coding import (
        code,
        codebook,
        crosstab,
        edit_codebook,
        import_codes,
        sample,
        save_query,
    )
    from wordweft.studies.export import export
    from wordweft.studies.projection import project_tags
    from wordweft.studies.report import report
    from wordweft.studies.search import search
    from wordweft.studies.sets import (
        align_set,
        link_set,
        make_set,
        renderings,
        set_members,
        side_by_side,
        unlink_set,
    )
    from wordweft.studies.tagging import tag_project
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
    "align_set",
    "code",
    "codebook",
    "crosstab",
    "download_model",
    "edit_codebook",
    "export",
    "find_pairs",
    "import_codes",
    "link_set",
    "make_set",
    "merge",
    "pair",
    "project_tags",
    "read",
    "renderings",
    "report",
    "sample",
    "save_query",
    "score",
    "search",
    "send",
    "set_members",
    "side_by_side",
    "tag",
    "tag_project",
    "unlink_set",
    "write",
]


_HOMES = {
    "api": ("align", "download_model", "pair", "read", "score", "tag", "write"),
    "studies.search": ("search",),
    "studies.report": ("report",),
    "studies.sets": (
        *("align_set", "link_set", "make_set", "renderings", "set_members", "side_by_side"),
        "unlink_set",
    ),
    "studies.choosing": ("find_pairs",),
    "studies.tagging": ("tag_project",),
    "studies.export": ("export",),
    "studies.projection": ("project_tags",),
    "studies.coding": (
        *("sample", "code", "import_codes", "crosstab"),
        *("codebook", "edit_codebook", "save_query"),
    ),
    "team": ("adjudicate", "agreement", "merge", "send"),
}


def __getattr__(name: str) -> Any:
    """The functions load on first use, so that the window and `--help` start without them."""
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"wordweft.{home}"), name)
    raise AttributeError(f"module 'wordweft' has no attribute '{name}'")
