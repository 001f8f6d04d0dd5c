"""Import, which needs no open project."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from wordweft_app.widgets.actions import Action, ask


def actions(parent: QWidget, open_project: Callable[[Path], None]) -> list[Action]:
    def run(files: Sequence[Path] = ()) -> None:
        ask(f"{__package__}.import_dialog:ImportDialog", parent, files, open_project)()

    return [Action("import", "Import…", "File", run, ("Ctrl+I",), toolbar="first", on_files=run)]
