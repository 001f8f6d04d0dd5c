"""Choosing aligners and their settings. The form is generated from the catalogue."""

from collections.abc import Callable
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QFrame,
    QGridLayout,
    QLabel,
    QScrollArea,
    QWidget,
)

from wordweft.aligners.catalogue import ALIGNERS, DEFAULT, Aligner
from wordweft.aligners.settings import SettingOption
from wordweft.aligners.statistical.settings import FEW_PAIRS
from wordweft.encoder import models
from wordweft.errors import WordweftError
from wordweft.text.wording import counted
from wordweft.tuning.record import Record
from wordweft_app.widgets.basic import Dialog, column, label, row
from wordweft_app.widgets.fields import Field, field


class AlignDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        pairs: int,
        start: Callable[[list[Aligner]], None],
        first: Aligner = ALIGNERS[DEFAULT],
    ) -> None:
        """`first` is ticked, and its settings are filled in."""
        super().__init__(parent, "Align", f"Align {counted(pairs, 'pair')}")
        self._start, self._aligners = start, {**ALIGNERS, first.id: first}
        self.ticks: dict[str, QCheckBox] = {}
        self.fields: dict[str, dict[str, Field]] = {}
        self.shared: dict[str, Field] = {}
        self.problem = label(role="error", wrap=True)
        self.advice = label(role="error", wrap=True)
        self._pairs = pairs
        self.about_model = label(role="muted", wrap=True)
        self._training = _training_of(first.model)
        self._form = QFormLayout()
        self._rows: list[tuple[QLabel, Field]] = []
        """Each setting, after a heading that shows if its aligners differ from the last one's."""
        for aligner in self._aligners.values():
            self._add_settings(aligner, first)
        self.shared["model"].editor.currentTextChanged.connect(self._model_changed)
        settings = QWidget()
        settings.setLayout(column(self._form, None, margin=10))
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(settings)
        scroller.setFrameShape(QFrame.Shape.StyledPanel)
        scroller.setMinimumWidth(300)
        body = row(self._list(first), scroller)
        body.setSpacing(16)
        self.setLayout(column(body, self.advice, self.problem, self.buttons, margin=16))
        self._refresh()
        self.resize(1000, self.sizeHint().height())

    def chosen(self) -> list[Aligner]:
        return [
            self._aligners[id_].configured(**{n: f.value() for n, f in self.fields[id_].items()})
            for id_, tick in self.ticks.items()
            if tick.isChecked()
        ]

    def accept(self) -> None:
        try:
            aligners = self.chosen()
            for aligner in aligners:
                if aligner.model:
                    models.check_name(aligner.model)
        except WordweftError as error:
            self.problem.setText(str(error))
            return
        super().accept()
        self._start(aligners)

    def _list(self, first: Aligner) -> QGridLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(4)
        for family, members in groupby(ALIGNERS.values(), lambda aligner: aligner.family):
            aligners = list(members)
            too_few = aligners[0].is_statistical and self._pairs < FEW_PAIRS
            heading = "Statistical: needs more pairs than you have" if too_few else family
            grid.addWidget(label(heading, "heading"), grid.rowCount(), 0, 1, 2)
            for aligner in aligners:
                tick = self.ticks[aligner.id] = QCheckBox(aligner.title)
                tick.setChecked(aligner.id == first.id)
                tick.toggled.connect(self._refresh)
                grid.addWidget(tick, at := grid.rowCount(), 0)
                grid.addWidget(label(aligner.summary, "muted"), at, 1)
        return grid

    def _add_settings(self, aligner: Aligner, first: Aligner) -> None:
        fields = self.fields[aligner.id] = {}
        for name, option in sorted(aligner.settings.options(), key=lambda each: not each[1].shared):
            if not option.shared:
                fields[name] = self._add_row(option, getattr(aligner.settings, name))
                continue
            if name not in self.shared:
                holder = first if name in dict(first.settings.options()) else aligner
                self.shared[name] = self._add_row(option, getattr(holder.settings, name))
                if name == "model":
                    self._form.addRow("", self.about_model)
            fields[name] = self.shared[name]

    def _add_row(self, option: SettingOption, start: object) -> Field:
        heading, made = label(role="heading", wrap=True), field(option, start)
        made.editor.setAccessibleName(option.label)
        self._form.addRow(heading)
        if isinstance(made.editor, QCheckBox):
            made.editor.setText(option.label)
            self._form.addRow(made.widget)
        else:
            self._form.addRow(option.label, made.widget)
        self._rows.append((heading, made))
        return made

    def _refresh(self) -> None:
        """Shows only the settings of what is ticked, under the names of those that they are for."""
        ticked = [self._aligners[id_] for id_, tick in self.ticks.items() if tick.isChecked()]
        last = ""
        for heading, each in self._rows:
            names = ", ".join(a.title for a in ticked if each in self.fields[a.id].values())
            heading.setText(names)
            self._form.setRowVisible(heading, names not in ("", last))
            self._form.setRowVisible(each.widget, bool(names))
            last = names or last
        training = self._training if any("model" in self.fields[a.id] for a in ticked) else None
        self.about_model.setText(training.summary if training else "")
        self._form.setRowVisible(self.about_model, bool(training))
        self.main_button.setEnabled(bool(ticked))
        starved = self._pairs < FEW_PAIRS and any(aligner.is_statistical for aligner in ticked)
        self.advice.setText(
            f"With only {counted(self._pairs, 'pair')}, a statistical aligner gets very many links "
            "wrong. Choose Weft, or give it a file of extra text."
        )
        self.advice.setVisible(starved)

    def _model_changed(self, name: str) -> None:
        """Sets the layer and the input to those that the model is best with."""
        with suppress(WordweftError):  # a damaged model is reported when it is used
            if layer := models.best_layer(name.strip()):
                self.shared["layer"].editor.setValue(layer)
        before, self._training = self._training, _training_of(name.strip())
        if before or self._training:
            tagged = bool(self._training and self._training.recipe.tagged)
            self.shared["tagged"].editor.setChecked(tagged)
        self._refresh()


def _training_of(model: str) -> Record | None:
    with suppress(WordweftError):
        if models.is_model(folder := Path(models.canonical(model))):
            return Record.read(folder)
    return None
