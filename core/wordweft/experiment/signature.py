"""Signatures: what a score was computed from, in a line."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib.metadata import version
from itertools import compress, pairwise
from pathlib import PureWindowsPath

from wordweft.aligners.catalogue import ALIGNERS
from wordweft.corpus import Pair, Tags, normalized
from wordweft.errors import WordweftError
from wordweft.link_arrays import LinkColumns
from wordweft.links import Alignment, Side
from wordweft.progress import Report, reporting
from wordweft.project.bulk import BLOCK, PairBlock, blocks
from wordweft.project.layers import Run
from wordweft.project.project import Project

_DIGITS = 10
_PATHS = ("model", "extra", "wordlist", "file")
_DigestBatch = tuple[Sequence[str], LinkColumns, Iterable[Tags | None]]
"""Some pairs' words, their gold, and the tags of those that have gold."""


@dataclass(frozen=True, slots=True)
class DataDigests:
    gold: str
    """A digest of the tokens and links of the pairs that have gold."""
    text: str
    """A digest of every pair's tokens, which is what a statistical aligner is trained on."""
    tags: str
    """Who tagged the pairs that have gold."""

    @classmethod
    def of(cls, pairs: Sequence[Pair], gold: Sequence[Alignment | None]) -> "DataDigests":
        sentences = (p.side(s) for p, links in zip(pairs, gold, strict=True) if links for s in Side)
        lines = ["\t".join(pair.words) for pair in pairs]
        return cls._of([(lines, LinkColumns.of(gold), (each.tags for each in sentences))])

    @classmethod
    def of_project(cls, project: Project, runs: Sequence[Run], report: Report) -> "DataDigests":
        """Reads only what the signatures of these runs need."""
        if not (gold := project.layers.gold):
            raise WordweftError(f"{project.path} has no gold.")
        trained = any(map(is_statistical, runs))
        tagged = any(run.settings.get("tagged") for run in runs)
        positions = range(len(project.pairs)) if trained else project.layers.touched(gold.id)

        def batch(block: PairBlock) -> _DigestBatch:
            sides = (map(normalized, block.spaced(side)) for side in Side)
            links = block.links(gold, suggestions=False)
            scored = list(compress(block.ids, links.given)) if tagged else []
            tags = (tags for side in Side for tags in project.pairs.tags(scored, side))
            return list(map("\t".join, zip(*sides, strict=True))), links, tags

        found = reporting(blocks(project.database, positions), report, len(positions) // BLOCK + 1)
        return cls._of(map(batch, found))

    @classmethod
    def _of(cls, batches: Iterable[_DigestBatch]) -> "DataDigests":
        gold, text, origins = hashlib.sha256(), hashlib.sha256(), set[str]()
        for lines, links, tags in batches:
            kinds = (_listed(links.only(chosen)) for chosen in (links.sure, ~links.sure))
            for line, given, sure, possible in zip(lines, links.given, *kinds, strict=True):
                text.update(words := f"{line}\n".encode(errors="replace"))
                if given:
                    gold.update(words + f"([{sure}], [{possible}])".encode())
            origins.update(each.origin for each in tags if each)
        return cls(
            gold.hexdigest()[:_DIGITS], text.hexdigest()[:_DIGITS], "+".join(sorted(origins))
        )


def _listed(links: LinkColumns) -> list[str]:
    """Each pair's links, as in `(0, 0), (1, 2)`. Published signatures rest on this spelling."""
    spelled = list(map(_spelled_link, links.source.tolist(), links.target.tolist()))
    return [", ".join(spelled[start:end]) for start, end in pairwise(links.bounds.tolist())]


@lru_cache(maxsize=1 << 16)
def _spelled_link(source: int, target: int) -> str:
    return f"({source}, {target})"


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
