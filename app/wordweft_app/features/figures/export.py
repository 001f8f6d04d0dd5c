"""Saving and copying figures from the window. The worker draws, so any size is smooth."""

from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication, QImage

from wordweft.progress import Report, reporting
from wordweft.project.project import Project
from wordweft_app.background.jobs import Request
from wordweft_app.features.figures import files, images
from wordweft_app.features.figures.composition import draw
from wordweft_app.features.figures.figure import FigureStyle, FigureSubject, PairFigure
from wordweft_app.workspace.workspace import Workspace

_CLIPBOARD_PIXELS = 6_000_000


def save(workspace: Workspace, subject: FigureSubject, style: FigureStyle, path: Path) -> None:
    arguments = workspace.project.path, subject, style, path
    request = Request("Exporting", _save, arguments, in_worker=True, must_finish=True)
    workspace.start(
        request, on_result=lambda _: workspace.told.emit(f"Exported the figure to {path}")
    )


def copy(
    workspace: Workspace, subject: FigureSubject, style: FigureStyle, *, as_tikz: bool = False
) -> None:
    """Offers PNG and SVG, of which each program takes the one that it likes."""
    (figure,) = subject.read(workspace.project)
    figure.check_drawable()

    def put(contents: dict[str, bytes]) -> None:
        data = QMimeData()
        for kind, content in contents.items():
            data.setData(kind, content)
        if "image/png" in contents:
            data.setImageData(QImage.fromData(contents["image/png"]))
        QGuiApplication.clipboard().setMimeData(data)
        workspace.told.emit(f"Copied the {style.view.value} of pair {figure.number:,}.")

    request = Request("Drawing", _tikz if as_tikz else _pictures, (figure, style), in_worker=True)
    workspace.start(request, on_result=put)


def _save(
    project: Path, subject: FigureSubject, style: FigureStyle, path: Path, report: Report
) -> None:
    with Project.open(project) as own:
        figures = reporting(subject.read(own), report, len(subject.positions), every=20)
        files.write(path, figures, style, project.stem)


def _tikz(figure: PairFigure, style: FigureStyle, _: Report) -> dict[str, bytes]:
    return {"text/plain": files.rendered([figure], style, ".tex", "")}


def _pictures(figure: PairFigure, style: FigureStyle, _: Report) -> dict[str, bytes]:
    files.start_qt()
    drawing = draw(figure, style)
    return {
        "image/png": images.png(drawing, _CLIPBOARD_PIXELS),
        "image/svg+xml": images.svg(drawing),
    }
