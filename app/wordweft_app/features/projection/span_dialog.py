"""Giving the selected words a label, as one span."""

from PySide6.QtWidgets import QComboBox, QDialogButtonBox, QWidget

from wordweft.links import Side
from wordweft.operations import label as labelling
from wordweft.text.labelled_spans import spans_in
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import Dialog, button, column, label
from wordweft_app.workspace.workspace import Workspace

_NEARBY = 100
"""The labels in so many pairs before and after this one are offered."""
_USUAL = ("LOC", "ORG", "PER")


class SpanDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Label span", "Label")
        assert workspace.selection.cursor
        self._workspace, self._side = workspace, workspace.selection.cursor.side
        chosen = list(map(workspace.shown.alignment.word, workspace.selection.active))
        self._words = range(min(chosen), max(chosen) + 1)
        sentence = workspace.entry.pair.side(self._side)
        spans = spans_in(sentence.labels.values) if sentence.labels else []
        touched = [span for span in spans if not set(span.places).isdisjoint(self._words)]
        words = label(" ".join(sentence.tokens[n] for n in self._words)[:200], wrap=True)
        words.setFont(theme.font(15))
        self.label = QComboBox(editable=True)
        self.label.setAccessibleName("Label")
        self.label.addItems(self._labels())
        if touched:
            self.label.setCurrentText(touched[0].label)
        self.label.currentTextChanged.connect(
            lambda x: self.main_button.setEnabled(bool(x.strip()))
        )
        self.remove = button("No span", lambda: self._set(""))
        self.remove.setEnabled(bool(touched))
        self.buttons.addButton(self.remove, QDialogButtonBox.ButtonRole.ActionRole)
        hint = "These words become one span, in the place of every span that they touch."
        note = label(hint, "muted", wrap=True)
        self.setLayout(column(words, self.label, note, self.buttons, margin=16))
        self.setMinimumWidth(440)
        if line := self.label.lineEdit():
            line.selectAll()

    def _labels(self) -> list[str]:
        pairs, position = self._workspace.project.pairs, self._workspace.entry.position
        ids = pairs.ids(position - _NEARBY, position + _NEARBY)
        found = (labels for side in Side for labels in pairs.labels(ids, side) if labels)
        return sorted({span.label for each in found for span in spans_in(each.values)} or _USUAL)

    def accept(self) -> None:
        self._set(self.label.currentText())

    def _set(self, name: str) -> None:
        super().accept()
        workspace = self._workspace
        workspace.perform(labelling.set_span, workspace.entry, self._side, self._words, name)


def reset(workspace: Workspace) -> None:
    if cursor := workspace.selection.cursor:
        workspace.perform(labelling.reset_spans, workspace.entry, cursor.side)
