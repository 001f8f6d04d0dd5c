"""Copying the pair on screen as an interlinear example."""

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from wordweft.text import example_markup
from wordweft.text.examples import InterlinearExample, described_side, example
from wordweft.text.wording import counted
from wordweft_app.workspace.workspace import Workspace


def for_word_processor(workspace: Workspace) -> None:
    if made := _example(workspace):
        data = QMimeData()
        data.setHtml(example_markup.as_html(made))
        data.setText(example_markup.as_text(made))
        QApplication.clipboard().setMimeData(data)


def for_gb4e(workspace: Workspace) -> None:
    if made := _example(workspace):
        QApplication.clipboard().setText(example_markup.as_gb4e(made))


def for_expex(workspace: Workspace) -> None:
    if made := _example(workspace):
        QApplication.clipboard().setText(example_markup.as_expex(made))


def _example(workspace: Workspace) -> InterlinearExample | None:
    """A selected phrase chooses the side. One word is often there by chance."""
    pair, links, chosen = (
        workspace.entry.pair,
        workspace.shown.alignment,
        workspace.selection.active,
    )
    side = described_side(pair, links, workspace.project.languages)
    made = example(pair, links, side := chosen[0].side if len(chosen) > 1 else side)
    if not made.words:
        workspace.told.emit("That side of the pair is empty, so there is no example to copy.")
        return None
    message = f"Copied the {side.name.lower()} as an example."
    if made.from_links:
        message += f" The links stand in for the gloss of {counted(made.from_links, 'word')}."
    workspace.told.emit(message)
    return made
