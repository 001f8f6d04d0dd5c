"""What the projection feature adds to the window."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from wordweft_app.features.projection.follower import Follower
from wordweft_app.widgets.actions import Action, ask
from wordweft_app.workspace.feature import Feature
from wordweft_app.workspace.workspace import Workspace


def feature(workspace: Workspace, parent: QWidget) -> Feature:
    def asking(name: str) -> Callable[[], None]:
        return ask(f"{__package__}.{name}", parent, workspace)

    def has_word() -> bool:
        return bool(workspace.selection.cursor)

    def has_spans() -> bool:
        cursor = workspace.selection.cursor
        return bool(cursor and workspace.entry.pair.side(cursor.side).labels)

    Follower(parent, workspace)
    word = partial(Action, in_pair=True)
    # fmt: off
    return Feature([
        Action("project", "Project tags and spans…", "Align", asking("dialog:ProjectionDialog"),
               sighted=True, separated=True),
        Action("unproject", "Remove projected tags or spans…", "Align",
               asking("removal_dialog:RemovalDialog")),
        word("label-span", "Label span…", "Text", asking("span_dialog:SpanDialog"), ("Shift+F4",),
             has_word, on_word=True, separated=True),
        word("reset-spans", "Reset the sentence's spans", "Text",
             ask(f"{__package__}.span_dialog:reset", workspace), enabled=has_spans),
    ])
    # fmt: on
