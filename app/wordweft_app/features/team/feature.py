"""What the team feature adds to the window."""

from functools import partial

from PySide6.QtWidgets import QWidget

from wordweft.operations import layers
from wordweft_app.widgets.actions import Action, ask
from wordweft_app.workspace.feature import Feature, page
from wordweft_app.workspace.workspace import Workspace


def feature(workspace: Workspace, parent: QWidget) -> Feature:
    send = ask(f"{__package__}.send_dialog:SendDialog", parent, workspace)
    merge = ask(f"{__package__}.merge_dialog:merge_copy", parent, workspace)
    # fmt: off
    actions = [
        Action("send", "Save a copy to send…", "Team", send),
        Action("merge", "Merge a colleague's copy…", "Team", merge),
        Action("agreement", "Agreement and guidelines", "Team",
               partial(workspace.page_requested.emit, "Team")),
        Action("blind", "Blind mode", "Team",
               lambda: workspace.perform(layers.set_blind, not workspace.blind),
               checked=lambda: workspace.blind, separated=True),
    ]
    # fmt: on
    return Feature(actions, [page("Team", f"{__package__}.page:TeamPage", workspace)])
