"""Signatures: what a score was computed from, in a line."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import PureWindowsPath

from wordweft.aligners.catalogue import ALIGNERS
from wordweft.corpus import Pair
from wordweft.links import Alignment
from wordweft.project.layers import Run

_DIGITS = 10
_PATHS = ("model", "extra", "wordlist", "file")


@dataclass(frozen=True, slots=True)
class DataDigests:
    gold: str
    """A digest of the tokens and links of the pairs that have gold."""
    text: str
    """A digest of every pair's tokens, which is what a statistical aligner is trained on."""
    tags: str
    """Who tagged the pairs that have gold."""

    @classmethod
    def of(cls, items: Iterable[tuple[Pair, Alignment | None]]) -> "DataDigests":
        gold, text, origins = hashlib.sha256(), hashlib.sha256(), set[str]()
        for pair, alignment in items:
            text.update(words := ("\t".join(pair.words) + "\n").encode(errors="replace"))
            if alignment:
                links = alignment.on_words()
                gold.update(words + repr((sorted(links.sure), sorted(links.possible))).encode())
                origins.update(s.tags.origin for s in (pair.source, pair.target) if s.tags)
        return cls(
            gold.hexdigest()[:_DIGITS], text.hexdigest()[:_DIGITS], "+".join(sorted(origins))
        )


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:_DIGITS]


def signature(
    run: Run, data: DataDigests, pairs: int, *, head: bytes | None, sure_only: bool
) -> str:
    settings = chosen_settings(run)
    fields = {
        "data": data.gold,
        "pairs": pairs,
        "possible": not sure_only,
        "aligner": run.aligner,
        **settings,
        "revision": run.model_revision,
        "head": digest(head) if head else "",
        "tags": data.tags if settings.get("tagged") else "",
        "text": data.text if is_statistical(run) else "",
        "version": version("wordweft"),
    }
    return "|".join(f"{k}:{_spelled(v)}" for k, v in fields.items() if v not in ("", None))


def chosen_settings(run: Run) -> dict[str, object]:
    """Files and folders go by name alone, since a signature gets published."""
    settings = {**run.settings, "threshold": run.threshold}
    settings.pop("sources", None)  # ids that mean nothing outside the project; "of" names them
    return {name: _name(value) if name in _PATHS else value for name, value in settings.items()}


def is_statistical(run: Run) -> bool:
    return run.aligner in ALIGNERS and ALIGNERS[run.aligner].is_statistical


def _name(path: object) -> str:
    return PureWindowsPath(str(path)).name  # which splits at either kind of slash


def _spelled(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) else " ".join(str(value).split())
