"""Choosing aligners and their settings. The form is generated from the catalogue."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFileDialog,
    QGridLayout,
    QGroupBox,
    QSpinBox,
    QWidget,
)

from wordweft.aligners.catalogue import ALIGNERS, DEFAULT, Aligner
from wordweft.aligners.settings import Option
from wordweft.encoder import models
from wordweft.errors import WordweftError
from wordweft_app.widgets import Dialog, button, column, counted, label, row


@dataclass(frozen=True, slots=True)
class Field:
    widget: QWidget
    value: Callable[[], Any]


def _field(option: Option, default: object) -> Field:
    low, high = option.limits or (0, 0)
    match default:
        case bool():
            tick = QCheckBox(option.label)
            return Field(tick, tick.isChecked)
        case int():
            whole = QSpinBox(minimum=int(low), maximum=int(high), value=default)
            return Field(whole, whole.value)
        case float():
            number = QDoubleSpinBox(decimals=4, minimum=low, maximum=high, singleStep=0.05)
            number.setValue(default)
            return Field(number, number.value)
        case _:  # a choice, or else a model, whose name may also be typed
            box = QComboBox(editable=not option.choices)
            box.addItems(option.choices or [known.title for known in models.KNOWN.values()])
            box.setCurrentText(str(default) if option.choices else models.title(str(default)))
            return Field(box, lambda: box.currentText().strip())


class AlignDialog(Dialog):
    def __init__(self, parent: QWidget, pairs: int, start: Callable[[list[Aligner]], None]) -> None:
        super().__init__(parent, "Align", f"Align {counted(pairs, 'pair')}")
        self._start = start
        self.ticks: dict[str, QCheckBox] = {}
        self.fields: dict[str, dict[str, Field]] = {}
        self.shared: dict[str, Field] = {}
        self.problem = label(role="error", wrap=True)
        grid, shared, headings = QGridLayout(), row(), list[str]()
        grid.setHorizontalSpacing(14)
        for n, aligner in enumerate(ALIGNERS.values(), 1):
            tick = self.ticks[aligner.id] = QCheckBox(aligner.title)
            tick.setChecked(aligner.id == DEFAULT)
            tick.toggled.connect(self._refresh)
            grid.addWidget(tick, n, 0)
            grid.addWidget(label(aligner.summary, "muted"), n, 1)
            own = self.fields[aligner.id] = {}
            for name, option in aligner.settings.options():
                if option.shared and name in self.shared:
                    own[name] = self.shared[name]
                    continue
                field = own[name] = _field(option, getattr(aligner.settings, name))
                field.widget.setAccessibleName(option.label)
                field.widget.setToolTip(f"{option.help[0].upper()}{option.help[1:]}.")
                if option.shared:
                    self.shared[name] = field
                    continue
                if option.label not in headings:
                    headings.append(option.label)
                    grid.addWidget(label(option.label, "muted"), 0, 1 + len(headings))
                grid.addWidget(field.widget, n, 2 + headings.index(option.label))
        self.model = cast(QComboBox, self.shared["model"].widget)
        self.model.setMinimumWidth(240)
        self.model.currentTextChanged.connect(self._model_changed)
        self._folder = button("Folder…", self._choose_folder)
        for name, field in sorted(self.shared.items(), key=lambda item: item[0] == "exact"):
            if not isinstance(field.widget, QCheckBox):
                shared.addWidget(label(field.widget.accessibleName()))
            shared.addWidget(field.widget)
            if name == "model":
                shared.addWidget(self._folder)
            shared.addSpacing(10)
        shared.addStretch()
        hint = "Aligners that share a model run in one pass. Weft always uses LaBSE."
        box = QGroupBox()
        box.setLayout(column(shared, label(hint, "muted"), margin=10))
        self.setLayout(column(grid, box, self.problem, self.buttons, margin=16))
        self._refresh()

    def chosen(self) -> list[Aligner]:
        return [
            ALIGNERS[id_].configured(**{n: f.value() for n, f in self.fields[id_].items()})
            for id_, tick in self.ticks.items()
            if tick.isChecked()
        ]

    def accept(self) -> None:
        try:
            aligners = self.chosen()
            for aligner in aligners:
                models.check_name(aligner.model)
        except WordweftError as error:
            self.problem.setText(str(error))
            return
        super().accept()
        self._start(aligners)

    def _refresh(self) -> None:
        ticked = [id_ for id_, tick in self.ticks.items() if tick.isChecked()]
        used = {field.widget for id_ in ticked for field in self.fields[id_].values()}
        for fields in self.fields.values():
            for field in fields.values():
                field.widget.setEnabled(field.widget in used)
        self._folder.setEnabled(self.model.isEnabled())
        self.main_button.setEnabled(bool(ticked))

    def _model_changed(self, name: str) -> None:
        layer = self.shared["layer"].widget
        if (known := models.KNOWN.get(models.canonical(name))) and isinstance(layer, QSpinBox):
            layer.setValue(known.layer)

    def _choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Choose a model's folder"):
            self.model.setCurrentText(folder)
