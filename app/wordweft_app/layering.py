"""The gestures that change layers as a whole."""

from wordweft.edits import Gesture, SetLayer
from wordweft_app.workspace import Workspace


def start_from(workspace: Workspace, run: int | None) -> None:
    """Takes the suggestions for untouched pairs from a run, or from nothing."""
    annotation = workspace.destination
    if annotation.base != run:
        edit = SetLayer(annotation.id, "base", annotation.base, run)
        workspace.apply(Gesture("Change suggestions", (edit,)))
    workspace.show_layer(annotation.id)


def add_annotation(workspace: Workspace, name: str) -> None:
    layer = workspace.project.layers.add(name, deleted=True)
    workspace.apply(Gesture("Add annotation", (SetLayer(layer, "deleted", 1, 0),)))
    workspace.show_layer(layer)


def rename(workspace: Workspace, name: str) -> None:
    layer = workspace.layer
    if name != layer.name:
        edit = SetLayer(layer.id, "name", layer.name, workspace.project.layers.free_name(name))
        workspace.apply(Gesture("Rename layer", (edit,)))


def can_delete(workspace: Workspace) -> bool:
    return not workspace.editable or len(workspace.layers) - len(workspace.runs) > 1


def delete(workspace: Workspace) -> None:
    layer = workspace.layer
    edits = [SetLayer(layer.id, "deleted", 0, 1)]
    if layer == workspace.gold:
        heir = next(x for x in workspace.project.layers.annotations if x != layer)
        edits += _new_gold(workspace, heir.id)
    workspace.apply(Gesture(f"Delete “{layer.name}”", tuple(edits)))
    workspace.told.emit(f"Deleted “{layer.name}”. Undo brings it back.")


def use_as_gold(workspace: Workspace) -> None:
    workspace.apply(Gesture("Change gold", tuple(_new_gold(workspace, workspace.layer.id))))


def _new_gold(workspace: Workspace, layer: int) -> list[SetLayer]:
    old = [SetLayer(workspace.gold.id, "gold", 1, 0)] if workspace.gold else []
    return [*old, SetLayer(layer, "gold", 0, 1)]


def try_threshold(workspace: Workspace, threshold: float) -> None:
    workspace.trial_threshold = threshold
    workspace.refresh()


def set_threshold(workspace: Workspace, threshold: float) -> None:
    workspace.trial_threshold = None
    if workspace.run:
        workspace.project.results.set_threshold(workspace.run.id, threshold)
    workspace.refresh_all()
