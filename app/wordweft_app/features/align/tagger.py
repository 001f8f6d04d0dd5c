"""Tagging the project in the background."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from wordweft.links import Side
from wordweft.operations import tag as tags
from wordweft.tagging.catalogue import DEFAULT
from wordweft_app.background.jobs import Request
from wordweft_app.workspace.workspace import Workspace


def tag(workspace: Workspace, tagger: str, packs: Mapping[Side, Path]) -> None:
    """Its tags are shown from now on, except where a person has corrected any."""
    workspace.project.remember(tag_origin=tagger)
    workspace.announce()
    arguments = workspace.project.path, tagger, packs
    request = Request("Tagging", tags.fill, arguments, in_worker=True, warm=tagger == DEFAULT)
    workspace.start(request, on_part=lambda batch: workspace.perform(tags.store, batch))


def fill_gaps(workspace: Workspace, then: Callable[[], None]) -> None:
    work = partial(tags.fill, gaps_only=True)
    workspace.start(
        Request("Tagging", work, (workspace.project.path, DEFAULT, {}), warm=True),
        on_part=lambda batch: workspace.perform(tags.store, batch),
        on_result=lambda _: then(),
    )
