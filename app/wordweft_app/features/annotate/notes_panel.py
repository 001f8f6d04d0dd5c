"""The note, the flag and the exclusion of the pair on screen."""

from functools import partial
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QTabWidget, QWidget

from wordweft.operations import annotate
from wordweft_app.widgets.basic import column, keep_keys_on_pair, row
from wordweft_app.widgets.typed_text import TypedText
from wordweft_app.workspace.workspace import Workspace


class NotesPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.note = TypedText("Note", "A note on this pair. Search finds it.")
        self.flagged, self.excluded = QCheckBox("Flagged"), QCheckBox("Excluded")
        keep_keys_on_pair(self.flagged, self.excluded)
        self.excluded.setToolTip("A bad translation: left out of scores, reports and exports.")
        self.flagged.clicked.connect(
            lambda: workspace.perform(annotate.toggle_flag, workspace.entry.id)
        )
        self.excluded.clicked.connect(
            lambda: workspace.perform(annotate.toggle_excluded, workspace.entry.id)
        )
        self.setLayout(column(self.note, row(self.flagged, self.excluded, None), margin=6))
        workspace.shown_changed.connect(self._refresh)
        workspace.save_requested.connect(self.note.save)
        self.note.left.connect(workspace.give_keys_back)
        self._refresh()

    def write(self) -> None:
        """Leaving the note brings back the tab that it covered, which no other key would."""
        tabs = cast(QTabWidget, cast(QWidget, self.parent()).parent())
        back = partial(tabs.setCurrentIndex, tabs.currentIndex())
        self.note.left.connect(back, Qt.ConnectionType.SingleShotConnection)
        tabs.setCurrentWidget(self)
        self.note.setFocus()

    def _refresh(self) -> None:
        workspace, entry = self._workspace, self._workspace.entry
        remark = entry.pair.remark
        self.flagged.setChecked(remark.flagged)
        self.excluded.setChecked(remark.excluded)
        self.note.present(
            entry.id, remark.note, lambda text: workspace.perform(annotate.set_note, entry.id, text)
        )
