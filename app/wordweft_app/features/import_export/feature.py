"""What the import and export feature adds to the window."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from wordweft.scoring import doubt
from wordweft_app.features.import_export import first_run
from wordweft_app.widgets.actions import Action, ask
from wordweft_app.widgets.basic import button, keep_keys_on_pair
from wordweft_app.workspace.feature import Feature, Part, Place
from wordweft_app.workspace.workspace import Workspace


def feature(workspace: Workspace, parent: QWidget) -> Feature:
    pairs = ask(f"{__package__}.import_dialog:AddPairsDialog", parent, workspace)
    links = ask(f"{__package__}.links_dialog:import_annotation", parent, workspace)
    export = ask(f"{__package__}.export_dialog:ExportDialog", parent, workspace)
    repair = ask(f"{__package__}.repair_dialog:RepairDialog", parent, workspace)
    actions = [
        Action("append", "Add pairs…", "File", pairs, separated=True),
        Action("import-annotation", "Import an annotation…", "File", links),
        Action("export", "Export…", "File", export, ("Ctrl+E",), separated=True, toolbar="first"),
        Action("repair", "Pair the sentences again…", "Text", repair, separated=True, last=True),
    ]
    first_run.start(workspace)
    offer = Part(Place.STATUS_BAR, "Pair again", lambda _: _offer(workspace, repair))
    return Feature(actions, [offer])


def _offer(workspace: Workspace, repair: Callable[[], None]) -> QWidget:
    """It is in sight while the pair on screen seems to be no translation."""
    offer = button("Lines shifted? Pair the sentences again…", repair, "flat")
    keep_keys_on_pair(offer)
    offer.hide()

    def refresh() -> None:
        pair, found = workspace.shown.pair, workspace.shown.prediction
        offer.setVisible(bool(found.warning and doubt.unrelated(pair, found.scores)))

    workspace.shown_changed.connect(refresh)
    return offer
