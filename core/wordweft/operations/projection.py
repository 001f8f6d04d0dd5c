"""Projecting tags and labelled spans across a layer's links.

Like a tagger's work it is no step of Undo, since it changes nothing that a person has made.
"""

import json
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import astuple, dataclass
from enum import Enum
from itertools import pairwise
from pathlib import Path

import numpy as np

from wordweft.corpus import Tags, is_punctuation
from wordweft.errors import WordweftError
from wordweft.lazy import without_collector
from wordweft.links import Side
from wordweft.operations.changes import Changes
from wordweft.progress import Progress, Report
from wordweft.project.bulk import PairBlock, blocks
from wordweft.project.layers import Layer, Run
from wordweft.project.project import Project
from wordweft.text.labelled_spans import spans_in
from wordweft.text.layered_tags import FILE, FILE_SPANS, PROJECTED, PROJECTED_SPANS
from wordweft.text.projection_rules import SPAN_RULES, TAG_RULES, Crossing, Tie
from wordweft.text.wording import counted

NO_SPANS = "The {} has no labelled spans; give a BIO file that has them."
_NO_RUN, _OUTDATED = "no run", "outdated"
_BATCH = 250
"""So many pairs are stored within a frame."""


class Cargo(Enum):
    """What is projected."""

    TAGS = "tags"
    SPANS = "spans"

    @property
    def origin(self) -> str:
        return PROJECTED if self is Cargo.TAGS else PROJECTED_SPANS

    @property
    def file_origin(self) -> str:
        return FILE if self is Cargo.TAGS else FILE_SPANS

    @property
    def rules(self) -> dict[str, tuple[str, str]]:
        return TAG_RULES if self is Cargo.TAGS else SPAN_RULES

    @property
    def usual_rule(self) -> str:
        return next(iter(self.rules))

    def shown(self, project: Project, pairs: Sequence[int], side: Side) -> list[Tags | None]:
        return (project.pairs.tags if self is Cargo.TAGS else project.pairs.labels)(pairs, side)


@dataclass(frozen=True, slots=True)
class Projection:
    """A project remembers one for tags and one for spans, so that they can follow corrections."""

    cargo: Cargo
    giver: Side
    layer: int
    rule: str

    def __post_init__(self) -> None:
        if self.rule not in self.cargo.rules:
            known = ", ".join(self.cargo.rules)
            raise WordweftError(
                f"There is no rule “{self.rule}” for {self.cargo.value}; choose from {known}."
            )

    def across(self, crossing: Crossing | None, given: Tags | None) -> Tags | None:
        """Nothing for a pair that is not aligned yet, or that has nothing to give."""
        if not (crossing and given):
            return None
        if self.cargo is Cargo.SPANS:
            return Tags(crossing.labels(given.values, self.rule), "", PROJECTED_SPANS)
        values = crossing.tags(given.values, given.tagset, self.rule)
        return Tags(values, given.tagset, PROJECTED) if any(values) else None


@dataclass(slots=True)
class ProjectionCounts:
    """What came of projecting tags, or spans. Later corrections are not counted in."""

    cargo: Cargo
    pairs: int = 0
    """Those that got something."""
    offered: int = 0
    """The words to be tagged in them, without punctuation; or the spans to be carried."""
    projected: int = 0
    """Those of them that got a tag, or that found a place."""
    unaligned: int = 0
    """The pairs that were passed over because they have no links yet."""
    bare: int = 0
    """Those that have nothing to give."""
    kept: int = 0
    """Those whose receiving sentence keeps what a file gave it."""

    def note(self, crossing: Crossing | None, given: Tags | None, made: Tags | None) -> None:
        if not given:
            self.bare += 1
        elif not crossing:
            self.unaligned += 1
        elif not made:
            return
        elif self.cargo is Cargo.SPANS:
            self.pairs += 1
            self.offered += len(spans_in(given.values))
            self.projected += len(spans_in(made.values))
        else:
            both = zip(map(is_punctuation, crossing.receivers), map(bool, made.values), strict=True)
            words = Counter(tagged for mark, tagged in both if not mark)
            self.pairs += 1
            self.offered += words.total()
            self.projected += words[True]

    @property
    def summary(self) -> str:
        name, share = self.cargo.value, self.projected / max(self.offered, 1)
        what = "words got a tag" if self.cargo is Cargo.TAGS else "spans were projected"
        text = f"{self.projected:,} of {self.offered:,} {what} ({share:.0%})"
        passed = {
            "no links yet": self.unaligned,
            "not been tagged" if self.cargo is Cargo.TAGS else "not been labelled": self.bare,
            f"{name} from a file, which stay": self.kept,
        }
        more = [f" {counted(count, 'pair')} had {why}." for why, count in passed.items() if count]
        return f"{text}, in {counted(self.pairs, 'pair')}.{''.join(more)}"


@dataclass(frozen=True, slots=True)
class ProjectedBatch:
    projection: Projection
    tags: Sequence[tuple[int, Tags | None]]
    """By pair id, where they differ from those that are stored."""
    basis: str = ""
    """The last batch for a whole project says which suggestions it was all projected across."""


def remembered(project: Project) -> list[Projection]:
    stored = ((cargo, project.setting(f"projected_{cargo.value}")) for cargo in Cargo)
    found = ((cargo, json.loads(text)) for cargo, text in stored if text)
    return [Projection(cargo, Side(side), layer, rule) for cargo, (side, layer, rule) in found]


def usual_layer(project: Project) -> Layer:
    """The one with links for the most pairs, and of those a person's."""

    def coverage(layer: Layer) -> int:
        run = project.layers.run_behind(layer)
        return max(run.aligned if run else 0, 0 if isinstance(layer, Run) else layer.done)

    layers = project.layers.gold, project.own, *project.layers.annotations, *project.layers.runs
    return max(filter(None, layers), key=coverage)


def check(project: Project, projections: Sequence[Projection], *, has_file: bool) -> None:
    """Refuses before any long work what could only come to nothing."""
    for each in projections:
        layer = _layer(project, each)
        run = project.layers.run_behind(layer)
        if not (run and run.aligned) and not project.layers.touched(layer.id):
            raise WordweftError(f"“{layer.name}” has no links yet; align the pairs first.")
        if each.cargo is Cargo.SPANS and not (has_file or project.pairs.has_labels(each.giver)):
            raise WordweftError(NO_SPANS.format(each.giver.name.lower()))


def begin(project: Project, projections: Sequence[Projection]) -> Changes:
    """What was projected the other way goes, or it would come back across the same links."""
    turned = {(each.cargo, each.giver.other) for each in projections}
    with project.transaction():
        gone = [each for each in remembered(project) if (each.cargo, each.giver) in turned]
        for each in gone:
            project.pairs.drop_tags(each.giver.other, each.cargo.origin)
        project.remember(
            **{
                f"projected_{each.cargo.value}": json.dumps(astuple(each)[1:])
                for each in projections
            }
        )
    return Changes.to_everything(project) if gone else Changes()


def remove(project: Project, cargo: Cargo) -> Changes:
    """People's corrections stay, and a tagger's tags show again."""
    with project.transaction():
        for side in Side:
            project.pairs.drop_tags(side, cargo.origin)
        project.remember(**{f"projected_{cargo.value}": ""})
    return Changes.to_everything(project)


def fill(path: Path, projections: Sequence[Projection], report: Report) -> list[ProjectionCounts]:
    """It only reads the project, and reports each `ProjectedBatch` for `store`."""
    counts = [ProjectionCounts(each.cargo) for each in projections]
    with Project.open(path) as project, without_collector():
        size, bases = len(project.pairs), [_basis(project, each) for each in projections]
        for block in blocks(project.database, excluded=True, size=_BATCH):
            for projection, own in zip(projections, counts, strict=True):
                if (batch := _batch(project, block, projection, own)).tags:
                    report(batch)
            report(Progress(block.positions[-1] + 1, size, "Projecting"))
    for projection, basis in zip(projections, bases, strict=True):
        report(ProjectedBatch(projection, (), basis))
    return counts


def store(project: Project, batch: ProjectedBatch) -> Changes:
    side, origin = batch.projection.giver.other, batch.projection.cargo.origin
    with project.transaction():
        project.pairs.drop_tags(side, origin, [pair for pair, tags in batch.tags if not tags])
        project.pairs.store_tags(side, [(pair, tags) for pair, tags in batch.tags if tags])
        if batch.basis:
            project.remember(**{_basis_name(batch.projection.cargo): batch.basis})
    return Changes(pairs=frozenset(pair for pair, _ in batch.tags))


def follow(project: Project, pairs: Collection[int]) -> Changes:
    """Projects these pairs again, as the project was last projected."""
    block, changed = PairBlock(project.database, list(pairs)), frozenset[int]()
    for projection in following(project):
        if (batch := _batch(project, block, projection, ProjectionCounts(projection.cargo))).tags:
            changed |= store(project, batch).pairs
    return Changes(pairs=changed)


def follow_all(project: Project) -> None:
    """For a caller that can wait, after it has changed links or tags."""

    def hear(news: object) -> None:
        if isinstance(news, ProjectedBatch):
            store(project, news)

    if projections := following(project):
        fill(project.path, projections, hear)


def is_behind(project: Project) -> bool:
    """Whether the suggestions, their threshold or many pairs have changed since projecting.

    Losing the run doesn't count, so a copy without runs keeps what was projected.
    """
    for each in following(project):
        then, now = project.setting(_basis_name(each.cargo)), _basis(project, each)
        if then == _OUTDATED or now not in (then, _NO_RUN):
            return True
    return False


def outdate(project: Project) -> None:
    """After a change to more pairs than can be projected at once."""
    project.remember(**dict.fromkeys(map(_basis_name, Cargo), _OUTDATED))


def following(project: Project) -> list[Projection]:
    """Those whose layer is still there. None in blind mode, which hides the suggestions."""
    found = [each for each in remembered(project) if project.layers.get(each.layer)]
    return [] if found and project.setting("blind") else found


def crossings(
    project: Project, block: PairBlock, layer: Layer, giver: Side
) -> Iterator[Crossing | None]:
    """For each pair of the block, or None if the layer has nothing for it yet."""
    links = block.links(layer)
    strengths = np.full(len(links), np.inf)
    if run := project.layers.run_behind(layer):
        suggested = block.links(run)
        places = links.found_in(suggested)
        strengths[places >= 0] = suggested.score[places[places >= 0]]
    columns = links.places(giver), links.places(giver.other), links.sure, strengths
    ties = list(map(Tie, *(column.tolist() for column in columns)))
    sides = block.words(giver), block.words(giver.other)
    givers, receivers = ([x.tokens[a:b] for a, b in pairwise(x.bounds.tolist())] for x in sides)
    for n, (start, end) in enumerate(pairwise(links.bounds.tolist())):
        yield Crossing.of(givers[n], receivers[n], ties[start:end]) if links.given[n] else None


def _layer(project: Project, projection: Projection) -> Layer:
    if not (layer := project.layers.get(projection.layer)):
        raise WordweftError("The layer whose links were to be used has been deleted.")
    return layer


def _basis(project: Project, projection: Projection) -> str:
    if not (run := project.layers.run_behind(_layer(project, projection))):
        return _NO_RUN
    return json.dumps([*astuple(projection)[1:], run.id, run.threshold, run.aligned])


def _basis_name(cargo: Cargo) -> str:
    return f"projected_{cargo.value}_basis"


def _batch(
    project: Project, block: PairBlock, projection: Projection, counts: ProjectionCounts
) -> ProjectedBatch:
    cargo, giver = projection.cargo, projection.giver
    rows = zip(
        block.ids,
        crossings(project, block, _layer(project, projection), giver),
        cargo.shown(project, block.ids, giver),
        block.stored_tags(giver.other, cargo.file_origin),
        block.stored_tags(giver.other, cargo.origin),
        strict=True,
    )
    changed = []
    for pair, crossing, given, from_file, before in rows:
        made = None if from_file else projection.across(crossing, given)
        if from_file:
            counts.kept += 1
        else:
            counts.note(crossing, given, made)
        if made != before:
            changed.append((pair, made))
    return ProjectedBatch(projection, changed)
