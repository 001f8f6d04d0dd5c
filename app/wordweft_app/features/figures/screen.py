"""Choosing the figure that shows what is on screen."""

from wordweft.project.layers import Annotation, Layer
from wordweft_app.features.figures.figure import FigureStyle, FigureSubject, FigureView
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace.workspace import Workspace

_COMPARISONS = {
    "Heatmaps": FigureView.HEATMAP,
    "Grid": FigureView.GRID,
    "Difference": FigureView.DIFFERENCE,
}


def on_screen(workspace: Workspace) -> tuple[FigureSubject, FigureStyle]:
    """Of a diagram with its heatmap, the diagram."""
    chosen, comparison = preferences(), workspace.comparison
    view = FigureView.HEATMAP if chosen.views == "Heatmap" else FigureView.DIAGRAM
    layers: tuple[Layer, ...] = (workspace.layer,)
    if chosen.views == "Compare":
        view = _COMPARISONS.get(comparison.mode, FigureView.DIAGRAM)
        if view is FigureView.DIFFERENCE:
            layers = comparison.rivals(workspace.layers)
        else:
            layers = _without_echoes(workspace, comparison.shown(workspace.layers)) or layers
    gold = workspace.gold if chosen.compare_with_gold else None
    subject = FigureSubject([workspace.entry.position], layers, gold, chosen.count_possible)
    return subject, FigureStyle(view, chosen.layout, chosen.rows)


def _without_echoes(workspace: Workspace, layers: list[Layer]) -> tuple[Layer, ...]:
    """An untouched pair of an annotation would only repeat the run that suggests its links."""
    ids, work = {layer.id for layer in layers}, workspace.project.layers.work
    return tuple(
        layer
        for layer in layers
        if not (isinstance(layer, Annotation) and layer.base in ids)
        or work(layer.id, workspace.entry.id)
    )
