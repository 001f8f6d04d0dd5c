"""Projecting in the background."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from wordweft.operations import label, projection, tag
from wordweft.operations.projection import Projection, ProjectionCounts
from wordweft.tagging.catalogue import DEFAULT
from wordweft.tagging.model import models_needed
from wordweft_app.background.jobs import Request
from wordweft_app.features.projection.follower import Follower
from wordweft_app.widgets.messages import show_error, show_note
from wordweft_app.workspace.workspace import Workspace


def project(
    parent: QWidget, workspace: Workspace, ways: Sequence[Projection], file: Path | None
) -> None:
    """Each step reads what the one before it has stored."""
    path, failed = workspace.project.path, partial(show_error, parent)

    def store_tags(batch: tag.TagBatch) -> None:
        workspace.perform(tag.store, batch)

    def prepared(found: label.Preparation) -> None:
        workspace.perform(projection.begin, ways)

        def tell(counts: Sequence[ProjectionCounts]) -> None:
            show_note(parent, "\n\n".join([*found.notes, *(each.summary for each in counts)]))

        carry = partial(workspace.findChildren(Follower)[0].fill, ways, tell)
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
