"""Asking where to save."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from wordweft.api import check_not_project
from wordweft.files import check_writable
from wordweft.project.project import SUFFIX, Project
from wordweft_app.widgets.places import suggested_path


def choose_output(
    parent: QWidget, project: Project, title: str, ending: str, kinds: str
) -> Path | None:
    """Refuses a file that can't be written, any project, and this one's inputs."""
    chosen, _ = QFileDialog.getSaveFileName(
        parent, title, suggested_path(project.path, ending), kinds
    )
    if not chosen:
        return None
    check_writable(path := Path(chosen), [project.path, *project.inputs])
    check_not_project(path)
    return path


def choose_new_project(parent: QWidget, title: str, default: str) -> Path | None:
    """Doesn't offer to replace a file, since a project is never written over one."""
    chosen, _ = QFileDialog.getSaveFileName(
        parent,
        title,
        default,
        f"Projects (*{SUFFIX})",
        options=QFileDialog.Option.DontConfirmOverwrite,
    )
    return as_project(Path(chosen)) if chosen else None


def as_project(path: Path) -> Path:
    return path if path.suffix.lower() == SUFFIX else path.with_name(path.name + SUFFIX)
