"""What the layers feature adds to the window."""

from functools import partial

from PySide6.QtWidgets import QInputDialog, QWidget

from wordweft.operations import layers
from wordweft_app.features.layers.bar import LayerBar
from wordweft_app.widgets.actions import Action
from wordweft_app.widgets.messages import offer
from wordweft_app.workspace.feature import Feature, Part, Place
from wordweft_app.workspace.link_gestures import start_from
from wordweft_app.workspace.workspace import Workspace


def feature(workspace: Workspace, parent: QWidget) -> Feature:
    def step(steps: int) -> None:
        every = workspace.layers
        workspace.show_layer(every[(every.index(workspace.layer) + steps) % len(every)].id)

    def name_for(title: str, default: str) -> str:
        name, accepted = QInputDialog.getText(parent, title, "Name", text=default)
        return name.strip()[:100] if accepted else ""

    def add() -> None:
        if name := name_for("New annotation", "Annotation"):
            workspace.reveal(workspace.perform(layers.add_annotation, name, workspace.run))

    def rename() -> None:
        if name := name_for("Rename layer", workspace.layer.name):
            workspace.perform(layers.rename, workspace.layer, name)

    def delete() -> None:
        layer = workspace.layer
        workspace.show_layer(workspace.destination.id)
        workspace.perform(layers.delete, layer)
        workspace.told.emit(f"Deleted “{layer.name}”. Undo brings it back.")

    def ask_to_delete() -> None:
        if workspace.editable:
            text = f"Delete the annotation “{workspace.layer.name}” and all its links?"
            offer(parent, text, {"Delete": delete})
        else:
            delete()

    action = partial(Action, sighted=True)
    # fmt: off
    actions = [
        action("next-layer", "Show next layer", "Layer", partial(step, 1), ("Ctrl+PgDown",)),
        action("previous-layer", "Show previous layer", "Layer", partial(step, -1), ("Ctrl+PgUp",)),
        action("correct-run", "Correct this run", "Layer",
               lambda: start_from(workspace, workspace.layer.id),
               enabled=lambda: not workspace.editable, separated=True),
        action("use-as-gold", "Use as gold", "Layer",
               lambda: workspace.perform(layers.set_gold, workspace.layer.id),
               enabled=lambda: workspace.editable and workspace.layer != workspace.gold),
        action("new-annotation", "New annotation…", "Layer", add, separated=True),
        action("rename", "Rename…", "Layer", rename, ("F2",), with_runs="chosen"),
        action("delete", "Delete", "Layer", ask_to_delete, with_runs="chosen",
               enabled=lambda: layers.can_delete(workspace.project, workspace.layer)),
    ]
    # fmt: on
    return Feature(actions, [Part(Place.TOOLBAR, "Layers", lambda _: LayerBar(workspace))])
