"""Saving and copying the figure of what is on screen. The worker draws, so any size is smooth."""

from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication, QImage

from wordweft.project.layers import Annotation, Layer
from wordweft_app.background.jobs import Request
from wordweft_app.features.figures import files
from wordweft_app.features.figures.figure import FigureStyle, FigureSubject, FigureView
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace.workspace import Workspace

_VIEWS = {"Interlinear": FigureView.INTERLINEAR, "Heatmap": FigureView.HEATMAP}
_COMPARISONS = {
    "Interlinear": FigureView.INTERLINEAR,
    "Heatmaps": FigureView.HEATMAP,
    "Grid": FigureView.GRID,
    "Difference": FigureView.DIFFERENCE,
}


def on_screen(workspace: Workspace) -> tuple[FigureSubject, FigureStyle]:
    """Of a diagram with its heatmap, the diagram."""
    chosen, comparison = preferences(), workspace.comparison
    view = _VIEWS.get(workspace.pair_view, FigureView.DIAGRAM)
    layers: tuple[Layer, ...] = (workspace.layer,)
    if chosen.views == "Compare":
        view = _COMPARISONS.get(comparison.mode, FigureView.DIAGRAM)
        if view is FigureView.DIFFERENCE:
            layers = comparison.rivals(workspace.layers)
        else:
            layers = _without_echoes(workspace, comparison.shown(workspace.layers)) or layers
    gold = workspace.gold if chosen.compare_with_gold else None
    subject = FigureSubject([workspace.entry.position], layers, gold, chosen.count_possible)
    return subject, FigureStyle(view, chosen.layout, chosen.rows, partnered=chosen.partnered)


def _without_echoes(workspace: Workspace, layers: list[Layer]) -> tuple[Layer, ...]:
    """An untouched pair of an annotation would only repeat the run that suggests its links."""
    ids, work = {layer.id for layer in layers}, workspace.project.layers.work
    return tuple(
        layer
        for layer in layers
        if not (isinstance(layer, Annotation) and layer.base in ids)
        or work(layer.id, workspace.entry.id)
    )


def save(workspace: Workspace, subject: FigureSubject, style: FigureStyle, path: Path) -> None:
    arguments = workspace.project.path, subject, style, path
    request = Request("Exporting", files.export, arguments, in_worker=True, must_finish=True)
    told = f"Exported the figure to {path}"
    workspace.start(request, on_result=lambda _: workspace.told.emit(told))


def copy(
    workspace: Workspace, subject: FigureSubject, style: FigureStyle, *, as_tikz: bool = False
) -> None:
    (figure,) = subject.read(workspace.project)
    figure.check_drawable()

    def put(contents: dict[str, bytes]) -> None:
        data = QMimeData()
        for media_type, content in contents.items():
            data.setData(media_type, content)
        if "image/png" in contents:
            data.setImageData(QImage.fromData(contents["image/png"]))
        QGuiApplication.clipboard().setMimeData(data)
        kind = "interlinear text" if style.view is FigureView.INTERLINEAR else style.view.value
        workspace.told.emit(f"Copied the {kind} of pair {figure.number:,}.")

    request = Request("Drawing", files.for_clipboard, (figure, style, as_tikz), in_worker=True)
    workspace.start(request, on_result=put)


def copy_figure(workspace: Workspace) -> None:
    copy(workspace, *on_screen(workspace))
