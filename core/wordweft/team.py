"""The Python API for work in a team: sending, merging, agreement and adjudication.

A function that changes a project makes one step of Undo, and refuses a project that is open.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path

from wordweft import api
from wordweft.analysis.agreement import choose, compare
from wordweft.corpus import Corpus
from wordweft.errors import WordweftError
from wordweft.formats.link_transfer import first_difference
from wordweft.operations import adjudication, projection
from wordweft.operations import merge as merging
from wordweft.operations.changes import Changes
from wordweft.operations.send import CopyChoices, save_copy
from wordweft.project.keeper import editing
from wordweft.project.project import SUFFIX, Project
from wordweft.scoring.agreement import Agreement


@dataclass(frozen=True, slots=True)
class MergeOutcome:
    """Pairs are given by their numbers, from 1."""

    colleague: str
    annotations: dict[str, int]
    """Those that were taken, each with the number of its done pairs."""
    not_taken: list[str]
    """The copy's versions of other people's annotations, which `also` can ask for."""
    new_pairs: int
    conflicts: list[tuple[int, str]]
    left_out: list[tuple[int, str]]
    """The colleague's links that have no place in this project's pairs."""
    reopened: list[int] = field(default_factory=list)
    """The adjudicated pairs that a person must decide again."""
    changed: bool = False
    codes: int = 0
    """How many codes come in."""
    notices: list[str] = field(default_factory=list)
    """Where the columns, the categories or the saved queries differ."""


@dataclass(frozen=True, slots=True)
class AdjudicationOutcome:
    """Pairs are given by their numbers, from 1."""

    annotators: tuple[str, str]
    annotation: str
    done: int
    gold: bool
    waiting: list[int]
    """The pairs that are left for a person to decide."""
    reopened: list[int]
    changed: bool


def send(
    project: api.FileName,
    copy: api.FileName,
    *,
    to: str = "",
    blind: bool = False,
    runs: bool = True,
) -> None:
    """Saves a small copy of a project. With `to`, it opens in that colleague's annotation."""
    if Path(copy).suffix.lower() != SUFFIX:
        raise WordweftError(f"{copy} is not a project's name; end it in {SUFFIX}.")
    if blind and not to.strip():
        raise WordweftError("A blind copy is for a colleague; give the colleague's name.")
    save_copy(Path(project), Path(copy), CopyChoices(to.strip(), blind, runs))


def merge(
    project: api.FileName,
    copy: api.FileName,
    *,
    name: str = "",
    also: Sequence[str] = (),
    dry_run: bool = False,
) -> MergeOutcome:
    """Brings a colleague's work into a project. The project's own version of everything stays.

    `name` is for the colleague's annotation. `also` names annotations that are not usually taken.
    A dry run changes nothing, and so can't tell which decisions would be reopened.
    """
    path, other = Path(project), Path(copy)
    if dry_run:
        return _planned(path, other, name.strip(), also)[-1]
    Project.open(other).close()  # a mistyped name must not cause an upgrade
    with editing(path) as ours:
        plan, offers, outcome = _planned(path, other, name.strip(), also)
        guidelines, changes = ours.guidelines, merging.carry_out(ours, plan, offers)
        projection.follow_all(ours)
        changed = bool(changes) or ours.guidelines != guidelines
        return replace(outcome, reopened=_reopened(ours, changes), changed=changed)


def agreement(
    first: api.FileName | api.LinksOrCorpus,
    second: api.FileName | api.LinksOrCorpus | None = None,
    *,
    annotators: Sequence[str] = (),
) -> Agreement:
    """Between two annotations of one project, or between two files, corpora or lists of links.

    Of two projects, each gives the annotation that its owner works in. Kappa needs the text.
    """
    if second is None:
        if not isinstance(first, str | PathLike) or Path(first).suffix.lower() != SUFFIX:
            raise WordweftError("Agreement needs a project, or the links of two annotators.")
        with Project.open(Path(first)) as project:
            a, b = choose(project, annotators)
        return compare(Path(first), a, b).agreement
    if annotators:
        raise WordweftError("Annotators can be named only in one project, not in two files.")
    both = [own_work(Path(x)) if isinstance(x, str | PathLike) else x for x in (first, second)]
    ours, theirs = (x.alignments if isinstance(x, Corpus) else x for x in both)
    if len(ours) != len(theirs):
        raise WordweftError(f"One annotator has {len(ours):,} pairs, the other {len(theirs):,}.")
    texts = [x.pairs for x in both if isinstance(x, Corpus)]
    if texts and (number := first_difference(texts[0], texts[-1])):
        raise WordweftError(f"The two annotators have other tokens in pair {number:,}.")
    rows = zip(texts[0] if texts else [None] * len(ours), ours, theirs, strict=True)
    return Agreement.of((pair, a, b) for pair, a, b in rows if a and b)


def adjudicate(
    project: api.FileName, *, annotators: Sequence[str] = (), by_rule: bool = True
) -> AdjudicationOutcome:
    """Joins two annotators' work in a third annotation. What a person has decided there stays.

    By the rule, a link is sure if both are sure of it, and possible if either has it. Without
    `by_rule`, the pairs on which they differ are left to be decided in the window.
    """
    with editing(Path(project)) as ours:
        a, b = choose(ours, annotators)
        if set(ours.layers.done_pairs(a.id)).isdisjoint(ours.layers.done_pairs(b.id)):
            raise WordweftError(f"No pair is done in both “{a.name}” and “{b.name}”.")
        changes = adjudication.adjudicate(ours, a, b, by_rule=by_rule)
        projection.follow_all(ours)
        layer = adjudication.layer_of(ours, a, b)
        assert layer
        waiting = [position + 1 for position in adjudication.queue(ours, layer).values()]
        names, reopened = (a.name, b.name), _reopened(ours, changes)
        return AdjudicationOutcome(
            names, layer.name, layer.done, layer.gold, waiting, reopened, bool(changes)
        )


def own_work(path: Path) -> Corpus:
    """A file's links, or a project's own annotation: two copies may well have the same gold."""
    if path.suffix.lower() != SUFFIX:
        return api.read(path)
    with Project.open(path) as project:
        return api.read(path, layer=project.own.name)


def _planned(
    path: Path, other: Path, name: str, also: Sequence[str]
) -> tuple[merging.Merge, list[merging.OfferedAnnotation], MergeOutcome]:
    plan = merging.plan(path, other)
    if name:
        plan.offers = [
            replace(x, name=name) if x.name == plan.colleague else x for x in plan.offers
        ]
        plan.colleague = name
    if unknown := set(also) - {offer.name for offer in plan.offers}:
        raise WordweftError(f"{other} has no annotation “{min(unknown)}” with anything new.")
    offers = [offer for offer in plan.offers if offer.theirs or offer.name in also]

    def numbered(conflicts: Sequence[merging.Conflict]) -> list[tuple[int, str]]:
        return sorted((conflict.entry.position + 1, conflict.text) for conflict in conflicts)

    outcome = MergeOutcome(
        plan.colleague,
        annotations={x.name: sum(work.done for work in x.works.values()) for x in offers},
        not_taken=[offer.name for offer in plan.offers if offer not in offers],
        new_pairs=len(plan.added),
        conflicts=numbered(plan.differences),
        left_out=numbered([conflict for offer in offers for conflict in offer.left_out]),
        codes=plan.codes.taken,
        notices=plan.codes.notices,
    )
    return plan, offers, outcome


def _reopened(project: Project, changes: Changes) -> list[int]:
    return sorted(project.pairs.with_id(pair).position + 1 for pair in changes.reopened)
