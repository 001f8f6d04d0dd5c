"""Input fields that several dialogs use, and the field for each kind of aligner setting."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from wordweft.aligners.settings import SettingOption
from wordweft.encoder import models
from wordweft_app.widgets.basic import NumberBox, button, column, dropped_files, label, row


class FileField(QLineEdit):
    def __init__(self, placeholder: str = "", *, folder: bool = False) -> None:
        super().__init__(placeholderText=placeholder, clearButtonEnabled=True)
        self._folder = folder

    @property
    def path(self) -> Path | None:
        text = self.text().strip()
        if text.startswith('"') and text.endswith('"'):  # as Windows' “Copy as path” gives it
            text = text[1:-1]
        return Path(text).expanduser() if text else None

    def with_button(self) -> QWidget:
        return beside(self, "Browse…", self._browse)

    def dropEvent(self, event: QDropEvent) -> None:
        """Takes a file's path, where Qt would insert its URL."""
        if paths := dropped_files(event):
            self.setText(str(paths[0]))
            self.setModified(True)
        else:
            super().dropEvent(event)

    def _browse(self) -> None:
        if self._folder:
            chosen = QFileDialog.getExistingDirectory(self, "Choose a folder", self.text())
        else:
            chosen = QFileDialog.getOpenFileName(self, "Choose a file", self.text())[0]
        if chosen:
            self.setText(chosen)


def beside(field: QWidget, text: str, on_click: Callable[[], None]) -> QWidget:
    layout = row(field, button(text, on_click))
    layout.setStretch(0, 1)
    both = QWidget()
    both.setLayout(layout)
    return both


@dataclass(frozen=True, slots=True)
class Field:
    editor: Any
    value: Callable[[], Any]
    widget: QWidget
    """The editor, with its button and its explanation if it has them."""


def field(option: SettingOption, start: object) -> Field:
    """A setting's editor, with its explanation below it."""
    bare, explanation = _bare_field(option, start), f"{option.help[0].upper()}{option.help[1:]}."
    bare.editor.setAccessibleDescription(explanation)
    layout = column(bare.widget, label(explanation, "muted", wrap=True))
    layout.setSpacing(1)
    both = QWidget()
    both.setLayout(layout)
    return replace(bare, widget=both)


def _bare_field(option: SettingOption, start: object) -> Field:
    low, high = option.limits or (0, 0)
    match start:
        case bool():
            tick = QCheckBox()
            tick.setChecked(start)
            return Field(tick, tick.isChecked, tick)
        case int():
            whole = QSpinBox(minimum=int(low), maximum=int(high), value=start)
            return Field(whole, whole.value, whole)
        case float():
            number = NumberBox(low, high, step=0.05)
            number.setValue(start)
            return Field(number, number.value, number)
        case _ if option.file:
            file = FileField("None")
            file.setText(str(start))
            return Field(file, lambda: str(file.path or ""), file.with_button())
        case _ if option.choices:
            box = QComboBox()
            box.addItems(option.choices)
            box.setCurrentText(str(start))
            return Field(box, box.currentText, box)
        case _:
            return model_field(str(start))


def model_field(start: str) -> Field:
    """A known or fine-tuned model, or any name that is typed, or a folder."""
    box = QComboBox(editable=True)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(12)
    box.addItems([*map(models.title, models.KNOWN), *models.tuned()])
    listed = models.canonical(models.title(start)) == start
    box.setCurrentText(models.title(start) if listed else start)

    def choose_folder() -> None:
        if folder := QFileDialog.getExistingDirectory(box, "Choose a model's folder"):
            box.setCurrentText(folder)

    return Field(box, lambda: box.currentText().strip(), beside(box, "Folder…", choose_folder))
