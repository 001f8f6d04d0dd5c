"""Giving suggested links to the members of a set that lack them."""

from collections.abc import Sequence
from dataclasses import replace

from wordweft.aligners.catalogue import Aligner
from wordweft.errors import WordweftError
from wordweft.operations import projection, runs
from wordweft.operations.tag import has_gaps
from wordweft.progress import Report, ignore
from wordweft.project import versions
from wordweft.project.keeper import editing
from wordweft.project.layers import Run
from wordweft.project.project import Project
from wordweft.sets import members
from wordweft.sets.members import SetMember

ALIGN_AT_ONCE = "align_set_at_once"
"""A setting of a new set's first project, which holds until that is first opened."""


def lacks_links(project: Project) -> bool:
    """Whether the layer that it shows has nothing yet for some of its pairs."""
    layer, size = members.shown_layer(project), len(project.pairs)
    if run := project.layers.run_behind(layer):
        return run.aligned < size
    return isinstance(layer, Run) or layer.done < size - project.pairs.excluded


def align_members(
    wanted: Sequence[SetMember],
    aligner: Aligner,
    report: Report = ignore,
    *,
    upgrade: bool = False,
    device: str | None = None,
) -> list[str]:
    """Says what became of each. If one fails, that is raised once the others have been tried."""
    said, failed = [], False
    for member, name in zip(wanted, members.names(wanted), strict=True):
        try:
            said.append(f"{name} {_align(member, aligner, report, upgrade, device)}.")
        except WordweftError as error:
            said.append(f"{name} was not aligned: {error}")
            failed = True
    if failed:
        raise WordweftError(" ".join(said))
    return said


def _align(
    member: SetMember, aligner: Aligner, report: Report, upgrade: bool, device: str | None
) -> str:
    with members.reading(member):
        old = versions.is_old(member.path)
    with Project.open(member.path) as project:
        if not lacks_links(project):
            return "has its links already"
        if project.setting("blind"):
            raise WordweftError(f"{member.path.name} is a blind copy.")
        if aligner.needs_tags and has_gaps(project):
            raise WordweftError(f"{aligner.title} needs tags, which {member.path.name} lacks.")
    if old and not upgrade:
        raise WordweftError(f"{member.path.name} is of an older format; let it be upgraded first.")
    with editing(member.path) as project:
        run = _run_to_fill(project, aligner)
        try:
            runs.complete(
                project, [run.id], lambda at: report(replace(at, stage=member.name)), device
            )
        finally:
            project.results.discard_if_empty(run.id)
        projection.follow_all(project)
    return f"was aligned by {run.name}"


def _run_to_fill(project: Project, aligner: Aligner) -> Run:
    """The run that was left unfinished, or else a new one."""
    layer = members.shown_layer(project)
    if not ((run := project.layers.run_behind(layer)) and run.aligned):
        runs.start(project, [aligner])
        run = project.layers.runs[-1]
        if isinstance(layer, Run):
            project.remember(layer=run.id)
        else:
            project.results.suggest(layer.id, run.id)
    return run
