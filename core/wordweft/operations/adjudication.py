"""Settling what two annotators disagree on, in a third annotation that follows their work."""

from dataclasses import replace
from enum import Enum

from wordweft.edits import Edit, SetWork, Work
from wordweft.errors import WordweftError
from wordweft.operations import layers
from wordweft.operations.changes import Changes, apply, reopened_by
from wordweft.project.layers import Annotation
from wordweft.project.project import Project
from wordweft.scoring import verdicts


class Ruling(Enum):
    KEEP = "Keep a link"
    POSSIBLE = "Leave a link possible"
    DROP = "Drop a link"


def layer_of(project: Project, first: Annotation, second: Annotation) -> Annotation | None:
    """The annotation in which these two are adjudicated."""
    sources = tuple(sorted((first.id, second.id)))
    return next((x for x in project.layers.annotations if x.sources == sources), None)


def adjudicate(
    project: Project, first: Annotation, second: Annotation, *, by_rule: bool = False
) -> Changes:
    """Starts or updates the annotation in which two annotators' disagreements are settled.

    Pairs that they agree on are done at once. With `by_rule` all are: a link that nobody has
    decided is sure if both are sure of it, and possible if either has it.
    """
    if first.id == second.id:
        raise WordweftError(f"“{first.name}” can't be adjudicated with itself.")
    sources, edits = sorted((first.id, second.id)), list[Edit]()
    with project.transaction():
        if found := layer_of(project, first, second):
            layer = found.id
        else:
            layer, arrival = layers.prepare(
                project, "Adjudicated", first=sources[0], second=sources[1]
            )
            edits.append(arrival)
            gold = project.layers.gold
            if not gold or gold.sources or gold.id in (*sources, project.own.id):
                edits += layers.gold_edits(project, layer)
        held, ours, theirs = (project.layers.all_works(each) for each in (layer, *sources))
        for pair in held | ours:
            before, a, b = held.get(pair), ours.get(pair), theirs.get(pair)
            after = verdicts.followed(before, a, b)
            if by_rule and after and after.basis and not after.done and _both_done(a, b):
                after = replace(after, done=True, basis=replace(after.basis, by_rule=True))
            edits.append(SetWork(layer, pair, before, after))
        changes = apply(project, "Settle by rule" if by_rule else "Start adjudicating", *edits)
    return replace(changes, reopened=changes.reopened | reopened_by(edits))


def queue(project: Project, adjudication: Annotation) -> dict[int, int]:
    """The positions, by id and in order, of the pairs that wait for a person."""
    assert adjudication.sources
    return project.layers.unfinished(adjudication.id, done_in=adjudication.sources)


def decide(project: Project, adjudication: int, pair: int, ruling: Ruling) -> Changes:
    """Decides the first link that is undecided. The pair is done when none is left."""
    verdict = project.layers.work(adjudication, pair)
    if not verdict:
        return Changes()
    link, links = verdicts.undecided(verdict)[:1], verdict.alignment
    if ruling is not Ruling.POSSIBLE:
        links = links.linked(link) if ruling is Ruling.KEEP else links.unlinked(link)
    after = verdicts.ruled(verdict, links, link)
    return apply(project, ruling.value, SetWork(adjudication, pair, verdict, after))


def side_with(project: Project, adjudication: int, pair: int, annotator: Annotation) -> Changes:
    """Decides every link that is left in the pair as one of the two has it."""
    verdict, own = (project.layers.work(layer, pair) for layer in (adjudication, annotator.id))
    if not (verdict and own):
        return Changes()
    rest, claim = verdicts.undecided(verdict), own.alignment.recut(verdict.alignment.cuts)
    links = verdict.alignment.linked(claim.sure.intersection(rest)).unlinked({*rest} - claim.links)
    edit = SetWork(adjudication, pair, verdict, verdicts.ruled(verdict, links, rest))
    return apply(project, f"Side with “{annotator.name}”", edit)


def _both_done(first: Work | None, second: Work | None) -> bool:
    return bool(first and first.done and second and second.done)
