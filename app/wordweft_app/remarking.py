"""The gestures that note, flag and exclude a pair."""

from dataclasses import replace

from wordweft.edits import Gesture, SetRemark
from wordweft_app.workspace import Workspace


def set_note(workspace: Workspace, pair: int, text: str) -> None:
    """A note may be saved after its pair has left the screen."""
    _change(workspace, pair, "Note", note=text)


def toggle_flag(workspace: Workspace) -> None:
    flagged = not workspace.entry.pair.remark.flagged
    _change(workspace, workspace.entry.id, "Flag" if flagged else "Unflag", flagged=flagged)


def toggle_excluded(workspace: Workspace) -> None:
    out = not workspace.entry.pair.remark.excluded
    _change(workspace, workspace.entry.id, "Exclude" if out else "Include", excluded=out)


def _change(workspace: Workspace, pair: int, label: str, **change: str | bool) -> None:
    before = workspace.project.pairs.with_id(pair).pair.remark
    if (after := replace(before, **change)) != before:  # type: ignore[arg-type]
        workspace.apply(Gesture(label, (SetRemark(pair, before, after),)))
