"""What the concordance feature adds to the window."""

from PySide6.QtWidgets import QWidget

from wordweft_app.widgets.actions import Action
from wordweft_app.workspace.feature import Feature, page
from wordweft_app.workspace.workspace import Workspace


def feature(workspace: Workspace, parent: QWidget) -> Feature:
    def look_up() -> None:
        from wordweft_app.features.concordance.page import ConcordancePage

        tokens = workspace.selection.active
        side, words = tokens[0].side, sorted(map(workspace.shown.alignment.word, tokens))
        phrase = workspace.entry.pair.side(side).tokens[words[0] : words[-1] + 1]
        workspace.page_requested.emit("Concordance")
        parent.findChildren(ConcordancePage)[0].look_up(" ".join(phrase), side)

    # fmt: off
    action = Action("look-up", "Look up in the concordance", "Go", look_up, ("Ctrl+D",),
                    lambda: workspace.selection.tokens, in_pair=True, on_word=True, separated=True)
    # fmt: on
    concordance = page("Concordance", f"{__package__}.page:ConcordancePage", workspace)
    return Feature([action], [concordance])
