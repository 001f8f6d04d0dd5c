"""How the occurrences that a search has found are rendered in the other members of a set."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wordweft.analysis.concordance import Occurrence
from wordweft.errors import WordweftError
from wordweft.links import Side
from wordweft.progress import Progress, Report, ignore
from wordweft.project.bulk import BLOCK, PairBlock
from wordweft.project.project import Project
from wordweft.project.search import searchable
from wordweft.sets import members
from wordweft.sets.companions import Companion
from wordweft.sets.linked_words import MemberLinks
from wordweft.sets.renderings import WordRendering

_COMMONEST = 6
"""Of each language's renderings, these lead the list."""


@dataclass(frozen=True, slots=True)
class OccurrenceRenderings:
    renderings: list[WordRendering]
    notes: list[str]


def source_words(occurrence: Occurrence) -> Sequence[int]:
    """The way to another translation leads through the source."""
    return occurrence.words if occurrence.side is Side.SOURCE else occurrence.partners


def rendered(
    links: MemberLinks, found: Sequence[Occurrence], report: Report
) -> Iterator[str | None]:
    """For each occurrence its rendering, "" for no link, or None if the member can't tell."""
    for start in range(0, len(found), BLOCK):
        report(Progress(start, len(found)))
        some = found[start : start + BLOCK]
        rows = {pair: row for row, pair in enumerate(dict.fromkeys(each.pair for each in some))}
        block = PairBlock(links.ours.database, list(rows))
        linked, bounds = links.of(block), block.words(Side.SOURCE).bounds.tolist()
        for occurrence in some:
            words = [bounds[rows[occurrence.pair]] + word for word in source_words(occurrence)]
            yield linked.rendering(words) if words and linked.known[words].all() else None


def count_occurrences(
    path: Path,
    companions: Sequence[Companion],
    found: Iterable[Occurrence],
    report: Report = ignore,
) -> OccurrenceRenderings:
    listed, leading, rare, notes = list(found), [], [], []
    with Project.open(path) as ours:
        names = members.names_by_id(ours)
        for companion in companions:
            name = names[companion.member.id]
            try:
                with companion.reading() as theirs:
                    layer = members.shown_layer(theirs)
                    links = MemberLinks(ours, theirs, layer, companion.matching)
                    texts = list(rendered(links, listed, report))
            except WordweftError as error:
                notes.append(f"{name} is left out: {error}")
                continue
            counted = _counted(name, listed, texts)
            leading += counted[:_COMMONEST]
            rare += counted[_COMMONEST:]
            if lacking := texts.count(None):
                notes.append(f"{name} has no aligned source word for {lacking:,} of them.")
    return OccurrenceRenderings(leading + rare, notes)


def _counted(
    language: str, found: Sequence[Occurrence], texts: Sequence[str | None]
) -> list[WordRendering]:
    groups = defaultdict[str, list[int]](list)
    for n, text in enumerate(texts):
        if text is not None:
            groups[searchable(text)].append(n)
    total = sum(map(len, groups.values()))
    return [
        WordRendering(
            *(language, texts[own[0]] or "", len(own), 100 * len(own) / total),
            np.array([found[n].position for n in own]),
            np.array([source_words(found[n])[0] for n in own]),
        )
        for own in sorted(groups.values(), key=len, reverse=True)
    ]
