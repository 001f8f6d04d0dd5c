"""What the arrow keys do in the pair."""

from wordweft.links import Side
from wordweft_app.features.annotate.page import PairView
from wordweft_app.widgets.text import is_right_to_left
from wordweft_app.workspace import link_gestures
from wordweft_app.workspace.workspace import Workspace


def move_cursor(
    workspace: Workspace, view: PairView, right: int, down: int, *, extend: bool = False
) -> None:
    """Arrow keys go the way they point, in rows or columns, and in either writing direction."""
    cursor = workspace.selection.cursor
    along, across = (down, right) if view.columns else (right, down)
    if across and cursor:
        link_gestures.move_across(workspace, Side.TARGET if across > 0 else Side.SOURCE)
        return
    mirrored = cursor and is_right_to_left(workspace.shown.pair.side(cursor.side).text)
    steps = -along if mirrored and not view.columns else along
    link_gestures.move_along(workspace, steps, extend=extend)
