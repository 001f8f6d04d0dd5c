"""What the import and export feature adds to the window."""

from PySide6.QtWidgets import QWidget

from wordweft_app.widgets.actions import Action, ask
from wordweft_app.workspace.feature import Feature
from wordweft_app.workspace.workspace import Workspace


def feature(workspace: Workspace, parent: QWidget) -> Feature:
    pairs = ask(f"{__package__}.import_dialog:AddPairsDialog", parent, workspace)
    links = ask(f"{__package__}.links_dialog:import_annotation", parent, workspace)
    export = ask(f"{__package__}.export_dialog:ExportDialog", parent, workspace)
    actions = [
        Action("append", "Add pairs…", "File", pairs, separated=True),
        Action("import-annotation", "Import an annotation…", "File", links),
        Action("export", "Export…", "File", export, ("Ctrl+E",), separated=True, toolbar="first"),
    ]
    return Feature(actions)
