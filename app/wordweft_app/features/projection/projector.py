"""Projecting in the background, and again for the pairs that a person changes."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from wordweft.operations import label, projection, tag
from wordweft.operations.changes import Changes
from wordweft.operations.projection import Projection, ProjectionCounts
from wordweft.tagging.catalogue import DEFAULT
from wordweft.tagging.model import models_needed
from wordweft_app.background.jobs import Request
from wordweft_app.widgets.messages import show_error, show_note
from wordweft_app.workspace.workspace import Workspace

_AT_ONCE = 30
"""So many pairs are projected within a frame."""


def project(
    parent: QWidget, workspace: Workspace, ways: Sequence[Projection], file: Path | None
) -> None:
    """Each step reads what the one before it has stored."""
    path, failed = workspace.project.path, partial(show_error, parent)

    def store_tags(batch: tag.TagBatch) -> None:
        workspace.perform(tag.store, batch)

    def prepared(found: label.Preparation) -> None:
        workspace.perform(projection.begin, ways)
        carry = partial(_fill, parent, workspace, ways, found.notes)
        if not found.untagged:
            carry()
            return
        work = partial(tag.fill, gaps_only=True, sides=found.untagged)
        request = Request("Tagging", work, (path, DEFAULT, {}), warm=True)

        def start() -> None:
            workspace.start(
                request, on_part=store_tags, on_result=lambda _: carry(), on_error=failed
            )

        workspace.with_models(parent, models_needed(), start)

    request = Request("Reading", label.prepare, (path, ways, file), in_worker=bool(file))
    workspace.start(request, on_part=store_tags, on_result=prepared, on_error=failed)


def _fill(
    parent: QWidget, workspace: Workspace, ways: Sequence[Projection], notes: Sequence[str] | None
) -> None:
    """Without notes, it says nothing when it ends."""

    def finished(counts: Sequence[ProjectionCounts]) -> None:
        if notes is not None:
            show_note(parent, "\n\n".join([*notes, *(each.summary for each in counts)]))

    workspace.start(
        Request("Projecting", projection.fill, (workspace.project.path, ways), in_worker=True),
        on_part=lambda batch: workspace.perform(projection.store, batch),
        on_result=finished,
        on_error=partial(show_error, parent),
    )


def follow_corrections(parent: QWidget, workspace: Workspace) -> None:
    """The timer is the workspace's own, so it rests while a long step is written."""
    changed, timer = set[int](), QTimer(workspace, singleShot=True, interval=0)

    def follow() -> None:
        pairs = frozenset(changed)
        changed.clear()
        if not workspace.is_open:
            return
        if len(pairs) <= _AT_ONCE:
            workspace.perform(projection.follow, pairs)
        elif ways := projection.following(workspace.project):
            _fill(parent, workspace, ways, None)

    def hear(changes: Changes) -> None:
        """It waits until every view has heard of the change itself."""
        if changes.by_person and changes.pairs and projection.following(workspace.project):
            changed.update(changes.pairs)
            timer.start()

    timer.timeout.connect(follow)
    workspace.changed.connect(hear)
