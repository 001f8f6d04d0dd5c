"""Import, which needs no open project."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from wordweft_app.widgets.actions import Action, ask


def actions(parent: QWidget, open_project: Callable[[Path], None]) -> list[Action]:
    def run(files: Sequence[Path] = ()) -> None:
        ask(f"{__package__}.import_dialog:dialog_for", parent, files, open_project)()

    def paste(source: str, target: str) -> None:
        ask(f"{__package__}.import_dialog:PastedDialog", parent, source, target, open_project)()

    action = partial(Action, toolbar="first", on_files=run, on_texts=paste)
    several = ask(f"{__package__}.set_dialog:SetDialog", parent, [], open_project)
    return [
        action("import", "Import…", "File", run, ("Ctrl+I",)),
        Action("import-set", "Import several translations…", "File", several),
    ]
