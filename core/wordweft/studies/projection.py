"""Giving one language the other's tags and labelled spans, across the links."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from pathlib import Path
from typing import Literal

from wordweft import api
from wordweft.corpus import Corpus, Pair, Sentence, Tags
from wordweft.errors import WordweftError
from wordweft.links import Alignment, Side, unpacked_scores
from wordweft.operations import label, projection, tag
from wordweft.operations.projection import Cargo, Projection, ProjectionCounts
from wordweft.progress import Progress, Report, ignore
from wordweft.project.keeper import editing
from wordweft.project.project import SUFFIX, Project
from wordweft.tagging.catalogue import DEFAULT
from wordweft.text import layered_tags
from wordweft.text.layered_tags import PERSON, SPAN_ORIGINS
from wordweft.text.projection_rules import Crossing, Tie

TAGGING = Progress(0, 0, "Tagging")
"""It is reported before the built-in tagger is loaded."""


@dataclass(frozen=True, slots=True)
class ProjectionOutcome:
    tags: ProjectionCounts | None
    spans: ProjectionCounts | None
    notes: Sequence[str]
    receiver: str
    """The side that got them: "source" or "target"."""
    layer: str | None = None
    """The project's layer whose links were used."""
    corpus: Corpus | None = None
    """With what was projected. A project holds that itself, and gives none."""


@dataclass(frozen=True, slots=True)
class _Wishes:
    cargoes: Sequence[Cargo]
    file: Path | None
    giver: Side | None
    rules: dict[Cargo, str | None]
    device: str | None
    report: Report

    def projections(self, layer: int | None, earlier: Sequence[Projection]) -> list[Projection]:
        """What is not said is as it was the last time."""
        last = {each.cargo: each for each in earlier}
        found = []
        for cargo in self.cargoes or [*last] or [Cargo.TAGS]:
            usual = last.get(cargo) or Projection(cargo, Side.SOURCE, 0, cargo.usual_rule)
            giver = usual.giver if self.giver is None else self.giver
            rule = self.rules[cargo] or usual.rule
            found.append(Projection(cargo, giver, layer or usual.layer, rule))
        return found


def project_tags(
    pairs: api.FileName | Corpus,
    *,
    tags: bool = False,
    spans: api.FileName | bool = False,
    from_side: Literal["source", "target"] | None = None,
    layer: str | None = None,
    tag_rule: str | None = None,
    span_rule: str | None = None,
    device: str | None = None,
    report: Report = ignore,
) -> ProjectionOutcome:
    """Projects in a project, which is changed, or in a corpus or a file with links.

    `spans` is a BIO file, or True for the spans that are there already. With neither `tags` nor
    `spans`, it projects what the project last did, or else tags. Sentences that should give tags
    and have none are first tagged by the built-in tagger, which needs LaBSE.
    """
    if from_side not in (None, "source", "target"):
        raise WordweftError(f"“{from_side}” is not a side; say source or target.")
    wishes = _Wishes(
        [cargo for cargo, wanted in zip(Cargo, (tags, spans), strict=True) if wanted],
        None if isinstance(spans, bool) else Path(spans),
        Side[from_side.upper()] if from_side else None,
        {Cargo.TAGS: tag_rule, Cargo.SPANS: span_rule},
        device,
        report,
    )
    if not isinstance(pairs, Corpus) and Path(pairs).suffix.lower() == SUFFIX:
        with editing(Path(pairs)) as project:
            return _in_project(project, layer, wishes)
    return _in_corpus(pairs if isinstance(pairs, Corpus) else api.read(pairs, layer=layer), wishes)


def _in_project(project: Project, name: str | None, wishes: _Wishes) -> ProjectionOutcome:
    named = project.layers.named(name).id if name else None
    projections = [
        each if each.layer else replace(each, layer=projection.usual_layer(project).id)
        for each in wishes.projections(named, projection.following(project))
    ]

    def hear(store: Callable[..., object], news: object) -> None:
        if isinstance(news, Progress):
            wishes.report(news)
        else:
            store(project, news)

    found = label.prepare(project.path, projections, wishes.file, partial(hear, tag.store))
    projection.begin(project, projections)
    if found.untagged:
        wishes.report(TAGGING)
        fill = partial(tag.fill, gaps_only=True, sides=found.untagged, device=wishes.device)
        fill(project.path, DEFAULT, {}, partial(hear, tag.store))
    counts = projection.fill(project.path, projections, partial(hear, projection.store))
    layer = project.layers.get(projections[-1].layer)
    return replace(_outcome(projections, counts, found.notes), layer=layer.name if layer else None)


def _in_corpus(corpus: Corpus, wishes: _Wishes) -> ProjectionOutcome:
    if not corpus.linked_pairs:
        raise WordweftError("The pairs have no links to project across; align them first.")
    counts, notes = [], []
    for each in (projections := wishes.projections(None, ())):
        turn = Corpus.turned if each.giver is Side.TARGET else lambda same: same
        corpus = turn(corpus)  # so that the source gives
        givers = [pair.source for pair in corpus.pairs]
        if each.cargo is Cargo.TAGS:
            givers = _tagged(corpus, wishes)
        elif wishes.file:
            sides = ((pair.side(side).tokens for pair in corpus.pairs) for side in Side)
            found = label.find(wishes.file, each.giver, *map(list, sides))
            both = zip(givers, found.labels, strict=True)
            givers = [_with(giver, labels) if labels else giver for giver, labels in both]
            notes.append(found.note)
        elif not any(giver.labels for giver in givers):
            raise WordweftError(projection.NO_SPANS.format(each.giver.name.lower()))
        counts.append(own := ProjectionCounts(each.cargo))
        rows = zip(corpus.pairs, givers, corpus.alignments, strict=True)
        pairs = (_projected(replace(p, source=s), links, each, own) for p, s, links in rows)
        corpus = turn(replace(corpus, pairs=tuple(pairs)))
    return replace(_outcome(projections, counts, notes), corpus=corpus)


def _tagged(corpus: Corpus, wishes: _Wishes) -> list[Sentence]:
    """The source sentences, all with tags."""
    pairs: Sequence[Pair] = corpus.pairs
    if not all(pair.source.tags or not pair.source for pair in pairs):
        wishes.report(TAGGING)
        alone = [Pair(pair.source, Sentence("", (), Tags((), "", ""))) for pair in pairs]
        pairs = api.tag(alone, languages=corpus.languages, device=wishes.device)
    return [pair.source for pair in pairs]


def _projected(
    pair: Pair, links: Alignment | None, way: Projection, counts: ProjectionCounts
) -> Pair:
    """From the source to the target."""
    if any(each.origin == way.cargo.file_origin for each in layered_tags.by_origin(pair.target)):
        counts.kept += 1
        return pair
    crossing = None
    if links:
        scores, links = unpacked_scores(links.packed_scores), links.on_words()
        ties = (Tie(*link, link in links.sure, scores.get(link, inf)) for link in links.links)
        crossing = Crossing.of(pair.source.tokens, pair.target.tokens, ties)
    given = pair.source.tags if way.cargo is Cargo.TAGS else pair.source.labels
    counts.note(crossing, given, made := way.across(crossing, given))
    return replace(pair, target=_with(pair.target, made)) if made else pair


def _with(sentence: Sentence, new: Tags) -> Sentence:
    """With these tags or spans in the place of those of the same origin, under a person's."""
    held = {each.origin: each for each in (*layered_tags.by_origin(sentence), new)}
    if new.origin in SPAN_ORIGINS:
        spans = (each for origin, each in held.items() if origin in SPAN_ORIGINS)
        return replace(sentence, labels=layered_tags.shown_labels(spans))
    return replace(sentence, tags=layered_tags.shown_tags(new, held.get(PERSON)))


def _outcome(
    projections: Sequence[Projection], counts: Sequence[ProjectionCounts], notes: Sequence[str]
) -> ProjectionOutcome:
    found = {each.cargo: each for each in counts}
    notes = [*notes, *(each.summary for each in counts)]
    receiver = projections[-1].giver.other.name.lower()
    return ProjectionOutcome(found.get(Cargo.TAGS), found.get(Cargo.SPANS), notes, receiver)
