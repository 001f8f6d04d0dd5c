"""The gestures that change layers as a whole."""

from wordweft.edits import Gesture, SetLayer, Status
from wordweft.operations.layers import gold_edits
from wordweft.project.layers import Run
from wordweft_app.selection import Selection
from wordweft_app.workspace import Workspace


def start_from(workspace: Workspace, run: int | None) -> None:
    """Takes the suggestions for untouched pairs from a run, or from nothing."""
    annotation = workspace.annotation if workspace.editable else workspace.destination
    if annotation.base != run:
        edit = SetLayer(annotation.id, "base", annotation.base, run)
        workspace.apply(Gesture("Change suggestions", (edit,)))
    workspace.show_layer(annotation.id)
    if workspace.shown.status is not Status.UNTOUCHED:
        workspace.told.emit(
            "This pair keeps your links, unless you choose Back to the suggestions."
        )


def add_annotation(workspace: Workspace, name: str) -> None:
    layer = workspace.project.layers.add(
        name, deleted=True, base=workspace.run and workspace.run.id
    )
    workspace.apply(Gesture("Add annotation", (SetLayer(layer, "deleted", 1, 0),)))
    workspace.show_layer(layer)


def rename(workspace: Workspace, name: str) -> None:
    layer = workspace.layer
    if name != layer.name:
        edit = SetLayer(layer.id, "name", layer.name, workspace.project.layers.free_name(name))
        workspace.apply(Gesture("Rename layer", (edit,)))


def can_delete(workspace: Workspace) -> bool:
    """The user's own annotation always stays, as the place for corrections."""
    return workspace.layer != workspace.own


def delete(workspace: Workspace) -> None:
    layer = workspace.layer
    edits = [SetLayer(layer.id, "deleted", 0, 1)]
    if layer == workspace.gold:
        edits += gold_edits(workspace.project, workspace.own.id)
    if isinstance(layer, Run):  # a like run, such as Weft for a learned one, takes its place
        like = (r.id for r in workspace.runs if r != layer and r.aligner == layer.aligner)
        heir = next(like, layer.id)
        users = (x.id for x in workspace.project.layers.annotations if x.base == layer.id)
        edits += [SetLayer(annotation, "base", layer.id, heir) for annotation in users]
    if layer != workspace.destination:
        workspace.show_layer(workspace.destination.id)
    workspace.apply(Gesture(f"Delete “{layer.name}”", tuple(edits)))
    workspace.told.emit(f"Deleted “{layer.name}”. Undo brings it back.")


def use_as_gold(workspace: Workspace) -> None:
    workspace.apply(
        Gesture("Change gold", tuple(gold_edits(workspace.project, workspace.layer.id)))
    )


def work_as(workspace: Workspace, annotation: int) -> None:
    workspace.project.remember(own=annotation)
    workspace.show_layer(annotation)


def toggle_blind(workspace: Workspace) -> None:
    workspace.project.remember(blind=not workspace.blind)
    workspace.select(Selection())
    workspace.refresh_all()
    workspace.listing.renew()


def try_threshold(workspace: Workspace, threshold: float) -> None:
    workspace.trial_threshold = threshold
    workspace.refresh()


def set_threshold(workspace: Workspace, threshold: float) -> None:
    workspace.trial_threshold = None
    if (run := workspace.run) and run.threshold != threshold:
        edit = SetLayer(run.id, "threshold", run.threshold, threshold)
        workspace.apply(Gesture("Change threshold", (edit,)))
    else:
        workspace.refresh()
