"""The note, the flag and the exclusion of the pair on screen."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from wordweft_app import remarking
from wordweft_app.typed import TypedText
from wordweft_app.widgets import column, keep_keys_on_pair, row
from wordweft_app.workspace import Workspace


class NotesPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.note = TypedText("Note", "A note on this pair. Search finds it.")
        self.flagged, self.excluded = QCheckBox("Flagged"), QCheckBox("Excluded")
        keep_keys_on_pair(self.flagged, self.excluded)
        self.excluded.setToolTip("A bad translation: left out of scores, reports and exports.")
        self.flagged.clicked.connect(lambda: remarking.toggle_flag(workspace))
        self.excluded.clicked.connect(lambda: remarking.toggle_excluded(workspace))
        self.setLayout(column(self.note, row(self.flagged, self.excluded, None), margin=6))
        workspace.changed.connect(self._refresh)
        workspace.closing.connect(self.note.save)
        self._refresh()

    def _refresh(self) -> None:
        workspace, entry = self._workspace, self._workspace.entry
        remark = entry.pair.remark
        self.flagged.setChecked(remark.flagged)
        self.excluded.setChecked(remark.excluded)
        self.note.present(entry.id, remark.note, partial(remarking.set_note, workspace, entry.id))
