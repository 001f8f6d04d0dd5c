"""Changes to layers as a whole."""

from wordweft.edits import SetLayer
from wordweft.errors import RefusedError
from wordweft.operations.changes import Changes, apply
from wordweft.project.layers import Annotation, Layer, Run
from wordweft.project.project import Project


def prepare(project: Project, name: str, **columns: object) -> tuple[int, SetLayer]:
    """Adds a layer out of sight. Returns its id, and the undoable edit that brings it in."""
    layer = project.layers.add(name, deleted=True, **columns)
    return layer, SetLayer(layer, "deleted", 1, 0)


def add_annotation(project: Project, name: str, base: Run | None = None) -> Changes:
    _, arrival = prepare(project, name, base=base.id if base else None)
    return apply(project, "Add annotation", arrival)


def rename(project: Project, layer: Layer, name: str) -> Changes:
    name = name if name == layer.name else project.layers.free_name(name)
    return apply(project, "Rename layer", SetLayer(layer.id, "name", layer.name, name))


def can_delete(project: Project, layer: Layer) -> bool:
    """The user's own annotation always stays, as the place for corrections."""
    return layer.id != project.own.id


def delete(project: Project, layer: Layer) -> Changes:
    if not can_delete(project, layer):
        raise RefusedError(f"“{layer.name}” is your own annotation, so it stays.")
    edits = [SetLayer(layer.id, "deleted", 0, 1)]
    if isinstance(layer, Run):  # a like run, such as Weft for a learned one, takes its place
        like = (r.id for r in project.layers.runs if r != layer and r.aligner == layer.aligner)
        heir = next(like, layer.id)
        users = (x.id for x in project.layers.annotations if x.base == layer.id)
        edits += [SetLayer(annotation, "base", layer.id, heir) for annotation in users]
    elif layer.gold:
        edits += gold_edits(project, project.own.id)
    return apply(project, f"Delete “{layer.name}”", *edits)


def set_gold(project: Project, layer: int) -> Changes:
    return apply(project, "Change gold", *gold_edits(project, layer))


def gold_edits(project: Project, layer: int) -> list[SetLayer]:
    old = [SetLayer(gold.id, "gold", 1, 0)] if (gold := project.layers.gold) else []
    return [*old, SetLayer(layer, "gold", 0, 1)]


def destination(annotation: Annotation, own: Annotation) -> Annotation:
    """Where a run's links are taken to: never into a gold that is apart from the user's own."""
    return own if annotation.gold else annotation


def suggest_from(project: Project, annotation: Annotation, run: int | None) -> Changes:
    """Takes the suggestions for untouched pairs from a run, or from nothing."""
    edit = SetLayer(annotation.id, "base", annotation.base, run)
    return apply(project, "Change suggestions", edit)


def set_threshold(project: Project, run: Run, threshold: float) -> Changes:
    edit = SetLayer(run.id, "threshold", run.threshold, threshold)
    return apply(project, "Change threshold", edit)


def work_as(project: Project, annotation: int) -> Changes:
    """Says whose copy this is. Like blind mode, it is no step of Undo."""
    project.remember(own=annotation)
    return Changes(whole_layers=frozenset([annotation]))


def set_blind(project: Project, blind: bool) -> Changes:
    project.remember(blind=blind)
    return Changes.to_everything(project)
