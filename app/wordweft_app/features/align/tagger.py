"""Tagging the project in the background."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from wordweft.links import Side
from wordweft.operations import tag as tags
from wordweft.operations.changes import Changes
from wordweft.tagging.catalogue import DEFAULT
from wordweft_app.background.jobs import Job
from wordweft_app.workspace.workspace import Workspace


def tag(workspace: Workspace, tagger: str, packs: Mapping[Side, Path]) -> None:
    """Its tags are shown from now on, except where a person has corrected any."""
    workspace.project.remember(tag_origin=tagger)
    workspace.announce()
    _start(workspace, partial(tags.fill, workspace.project.path, tagger, packs), lambda: None)


def has_gaps(workspace: Workspace) -> bool:
    return any(workspace.project.pairs.untagged(side) for side in Side)


def fill_gaps(workspace: Workspace, then: Callable[[], None]) -> None:
    _start(workspace, partial(tags.fill, workspace.project.path, DEFAULT, {}, gaps_only=True), then)


def _start(workspace: Workspace, work: Callable[..., None], then: Callable[[], None]) -> None:
    def store(batch: tags.Batch) -> None:
        workspace.project.pairs.store_tags(batch.side, batch.tags)
        workspace.announce(Changes(pairs=frozenset(pair for pair, _ in batch.tags)))
        job.advance(batch.done, batch.total, batch.stage)

    job = Job(
        workspace, "Tagging", work, in_child=True, on_report=store, on_result=lambda _: then()
    )
    workspace.job_started.emit(job)
