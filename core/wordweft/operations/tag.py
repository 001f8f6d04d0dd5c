"""Tagging a project's pairs. Like a run, it only reads the project and reports what it finds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from wordweft.corpus import Tags
from wordweft.links import Side
from wordweft.operations.changes import Changes
from wordweft.operations.runs import StoredPairs
from wordweft.progress import Progress, Report
from wordweft.project.project import Project
from wordweft.tagging import trankit
from wordweft.tagging.catalogue import tag
from wordweft.tagging.trankit.packs import pack_name

_BATCH = 50


@dataclass(frozen=True, slots=True)
class TagBatch:
    side: Side
    tags: Sequence[tuple[int, Tags]]
    """By pair id."""


def store(project: Project, batch: TagBatch) -> Changes:
    project.pairs.store_tags(batch.side, batch.tags)
    return Changes(pairs=frozenset(pair for pair, _ in batch.tags))


def has_gaps(project: Project) -> bool:
    return any(project.pairs.untagged(side) for side in Side)


def fill(
    path: Path,
    tagger: str,
    packs: Mapping[Side, Path],
    report: Report,
    *,
    gaps_only: bool = False,
    sides: Sequence[Side] = tuple(Side),
    device: str | None = None,
) -> None:
    """Tags what this tagger hasn't yet or, with `gaps_only`, what has no tags from anyone."""
    from wordweft.encoder.reading import Reading

    with Project.open(path) as project:
        reading = Reading.of(StoredPairs(project), project.languages)
        lacking = {s: project.pairs.untagged(s, None if gaps_only else tagger) for s in sides}
        done, total = 0, sum(map(len, lacking.values()))
        for side, ids in lacking.items():
            if ids and tagger == "trankit":
                _get_trankit(project.languages[side], side in packs, report)
            sentences = (reading.sentence(project.pairs.with_id(pair).pair, side) for pair in ids)
            found = tag(
                sentences, tagger, project.languages[side], device=device, pack=packs.get(side)
            )
            tagged = zip(ids, found, strict=False)
            while batch := list(islice(tagged, _BATCH)):
                done += len(batch)
                report(TagBatch(side, batch))
                report(Progress(done, total, "Tagging"))


def _get_trankit(language: str, pack_given: bool, report: Report) -> None:
    def say(stage: str) -> None:
        report(Progress(0, 0, stage))

    if not pack_given:
        pack_name(language)  # a language that Trankit lacks is not worth a set-up
    if not trankit.is_set_up():
        trankit.set_up(say)
    if not pack_given and not trankit.has_pack(language):
        trankit.download_pack(language, say)
