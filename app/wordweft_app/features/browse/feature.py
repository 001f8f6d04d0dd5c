"""What the list of pairs adds to the window."""

from functools import partial

from PySide6.QtWidgets import QInputDialog, QWidget

from wordweft_app.features.browse.panel import PairsPanel
from wordweft_app.widgets.actions import Action
from wordweft_app.workspace.feature import Feature, Offerings, Part, Place
from wordweft_app.workspace.workspace import Workspace


def feature(workspace: Workspace, parent: QWidget) -> Feature:
    panel, step = PairsPanel(workspace), workspace.listing.step

    def find() -> None:
        panel.search.setFocus()
        panel.search.selectAll()

    def go_to() -> None:
        here = workspace.entry.position + 1
        number, accepted = QInputDialog.getInt(
            parent, "Go to pair", "Pair number", here, 1, workspace.size
        )
        if accepted:
            workspace.show_pair(number - 1)

    def build(offerings: Offerings) -> QWidget:
        """The editing keys work in the list too, which keeps Up and Down."""
        for action, made in offerings.actions.items():
            if action.in_pair and not action.id.endswith(("Up", "Down")):
                panel.table.addAction(made)
        return panel

    actions = [
        Action("find", "Search", "Edit", find, ("Ctrl+F",), separated=True),
        Action("next", "Next pair", "Go", partial(step, 1), ("PgDown",)),
        Action("previous", "Previous pair", "Go", partial(step, -1), ("PgUp",)),
        Action("go-to", "Go to pair…", "Go", go_to, ("Ctrl+G",)),
    ]
    return Feature(actions, [Part(Place.LEFT, "Pairs", build)])
