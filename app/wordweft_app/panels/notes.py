"""The note, the flag and the exclusion of the pair on screen."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QWidget

from wordweft.edits import Gesture, SetRemark
from wordweft_app.typed import TypedText
from wordweft_app.widgets import column, row
from wordweft_app.workspace import Workspace


def remark_on(workspace: Workspace, pair: int, label: str, **change: str | bool) -> None:
    before = workspace.project.pairs.with_id(pair).pair.remark
    if (after := replace(before, **change)) != before:  # type: ignore[arg-type]
        workspace.apply(Gesture(label, (SetRemark(pair, before, after),)))


def toggle_flag(workspace: Workspace) -> None:
    flagged = not workspace.entry.pair.remark.flagged
    remark_on(workspace, workspace.entry.id, "Flag" if flagged else "Unflag", flagged=flagged)


def toggle_excluded(workspace: Workspace) -> None:
    out = not workspace.entry.pair.remark.excluded
    remark_on(workspace, workspace.entry.id, "Exclude" if out else "Include", excluded=out)


class NotesPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.note = TypedText("Note", "A note on this pair. Search finds it.")
        self.flagged, self.excluded = QCheckBox("Flagged"), QCheckBox("Excluded")
        self.excluded.setToolTip("A bad translation: left out of scores, reports and exports.")
        self.flagged.clicked.connect(lambda: toggle_flag(workspace))
        self.excluded.clicked.connect(lambda: toggle_excluded(workspace))
        self.setLayout(column(self.note, row(self.flagged, self.excluded, None), margin=6))
        workspace.changed.connect(self._refresh)
        workspace.closing.connect(self.note.save)
        self._refresh()

    def _refresh(self) -> None:
        workspace, entry = self._workspace, self._workspace.entry
        remark = entry.pair.remark
        self.flagged.setChecked(remark.flagged)
        self.excluded.setChecked(remark.excluded)
        self.note.present(
            entry.id, remark.note, lambda text: remark_on(workspace, entry.id, "Note", note=text)
        )
