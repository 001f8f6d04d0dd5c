"""The controls of a form, each made in one call."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLayout, QWidget

from wordweft_app.widgets.fields import FileField


def tick_box(text: str, ticked: bool) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(ticked)
    return box


def choice_box(titles: Mapping[Any, str], chosen: object = None) -> QComboBox:
    """Its `currentData` is the key of the title that is chosen: at first `chosen`, or the first."""
    box = QComboBox()
    for value, title in titles.items():
        box.addItem(title, value)
        if value == chosen:
            box.setCurrentIndex(box.count() - 1)
    return box


def titled_form(rows: Mapping[str, QWidget | QLayout]) -> QFormLayout:
    """A screen reader calls each field by its title. A file's field gets its button."""
    form = QFormLayout()
    for title, field in rows.items():
        if isinstance(field, QWidget):
            field.setAccessibleName(title)
        form.addRow(title, field.with_button() if isinstance(field, FileField) else field)
    return form
