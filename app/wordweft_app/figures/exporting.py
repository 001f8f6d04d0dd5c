"""Saving and copying figures from the window. A child process draws, so any size is smooth."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication, QImage

from wordweft.project.project import Project
from wordweft_app.child import Report
from wordweft_app.figures import images, writing
from wordweft_app.figures.drawing import draw
from wordweft_app.figures.figure import Figure, Style, Subject
from wordweft_app.jobs import Job
from wordweft_app.workspace import Workspace

_CLIPBOARD_PIXELS = 6_000_000


def save(workspace: Workspace, subject: Subject, style: Style, path: Path) -> None:
    job = Job(
        workspace,
        "Drawing",
        partial(_save, workspace.project.path, subject, style, path),
        in_child=True,
        must_finish=True,
        on_report=lambda drawn: job.advance(drawn, len(subject.positions)),
        on_result=lambda _: workspace.told.emit(f"Saved {path}"),
    )
    workspace.job_started.emit(job)


def copy(workspace: Workspace, subject: Subject, style: Style, *, as_tikz: bool = False) -> None:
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

    work = partial(_tikz if as_tikz else _pictures, figure, style)
    workspace.job_started.emit(Job(workspace, "Drawing", work, in_child=True, on_result=put))


def _save(project: Path, subject: Subject, style: Style, path: Path, report: Report) -> None:
    def figures(own: Project) -> Iterator[Figure]:
        for count, figure in enumerate(subject.read(own)):
            if count % 20 == 0:
                report(count)
            yield figure

    with Project.open(project) as own:
        writing.write(path, figures(own), style, project.stem)


def _tikz(figure: Figure, style: Style, _: Report) -> dict[str, bytes]:
    return {"text/plain": writing.rendered([figure], style, ".tex", "")}


def _pictures(figure: Figure, style: Style, _: Report) -> dict[str, bytes]:
    writing.start_qt()
    drawing = draw(figure, style)
    return {
        "image/png": images.png(drawing, _CLIPBOARD_PIXELS),
        "image/svg+xml": images.svg(drawing),
    }
