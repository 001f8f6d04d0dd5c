"""Changes to layers as a whole."""

from wordweft.edits import SetLayer
from wordweft.project.project import Project


def prepare(project: Project, name: str, **columns: object) -> tuple[int, SetLayer]:
    """Adds a layer out of sight. Returns its id, and the undoable edit that brings it in."""
    layer = project.layers.add(name, deleted=True, **columns)
    return layer, SetLayer(layer, "deleted", 1, 0)


def gold_edits(project: Project, layer: int) -> list[SetLayer]:
    old = [SetLayer(gold.id, "gold", 1, 0)] if (gold := project.layers.gold) else []
    return [*old, SetLayer(layer, "gold", 0, 1)]
