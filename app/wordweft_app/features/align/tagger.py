"""Tagging the project in the background."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from wordweft.errors import UnclearLanguageError
from wordweft.links import Side
from wordweft.operations import tag as tags
from wordweft.tagging.catalogue import DEFAULT
from wordweft_app.background.jobs import Request
from wordweft_app.features.align.language_dialog import LanguageDialog
from wordweft_app.widgets.messages import show_error
from wordweft_app.workspace.workspace import Workspace


def tag(parent: QWidget, workspace: Workspace, tagger: str, packs: Mapping[Side, Path]) -> None:
    """Its tags are shown from now on, except where a person has corrected any."""
    workspace.project.remember(tag_origin=tagger)
    workspace.announce()
    arguments = workspace.project.path, tagger, packs
    request = Request("Tagging", tags.fill, arguments, in_worker=True, warm=tagger == DEFAULT)
    again = partial(tag, parent, workspace, tagger, packs)
    workspace.start(
        request,
        on_part=lambda batch: workspace.perform(tags.store, batch),
        on_error=partial(_failed, parent, workspace, again),
    )


def fill_gaps(parent: QWidget, workspace: Workspace, then: Callable[[], None]) -> None:
    work = partial(tags.fill, gaps_only=True)
    workspace.start(
        Request("Tagging", work, (workspace.project.path, DEFAULT, {}), warm=True),
        on_part=lambda batch: workspace.perform(tags.store, batch),
        on_result=lambda _: then(),
        on_error=partial(_failed, parent, workspace, partial(fill_gaps, parent, workspace, then)),
    )


def _failed(
    parent: QWidget, workspace: Workspace, again: Callable[[], None], error: Exception
) -> None:
    if isinstance(error, UnclearLanguageError):
        LanguageDialog(parent, workspace, error, again).open()
    else:
        show_error(parent, error)
