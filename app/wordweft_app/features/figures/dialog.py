"""Exporting a figure, with a preview."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox, QLineEdit, QListWidget, QListWidgetItem, QWidget

from wordweft.errors import WordweftError
from wordweft.text import pair_numbers
from wordweft.text.wording import counted
from wordweft_app.features.figures import export, formats
from wordweft_app.features.figures.composition import draw
from wordweft_app.features.figures.figure import (
    LAYOUTS,
    PARTNERS,
    ROWS,
    FigureStyle,
    FigureSubject,
    FigureView,
)
from wordweft_app.features.figures.preview import FigurePreview
from wordweft_app.widgets.basic import Dialog, button, column, label, row
from wordweft_app.widgets.forms import choice_box, tick_box, titled_form
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace import save_dialog
from wordweft_app.workspace.workspace import Workspace

_VIEWS = ("Diagram", "Interlinear text", "Heatmap", "Grid of layers", "Difference of two layers")
_PAIRS = {"this": "This pair", "list": "The pairs in the list", "numbers": "By number"}


class FigureDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Export a figure", "Save…")
        self._workspace, self._layers = workspace, list(workspace.layers)
        self._start, style = export.on_screen(workspace)
        self.view = choice_box(dict(zip(FigureView, _VIEWS, strict=True)), style.view)
        self.layers = QListWidget()
        for layer in self._layers:
            item, ticked = QListWidgetItem(layer.name, self.layers), layer in self._start.layers
            item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        self.direction = choice_box(LAYOUTS, style.layout)
        self.partners = choice_box(PARTNERS, style.partnered)
        self.rows = {name: tick_box(title, name in style.rows) for name, title in ROWS.items()}
        self.errors = tick_box("Mark errors against the gold", bool(self._start.gold))
        self.legend, self.dark = tick_box("Legend", True), tick_box("Dark, for slides", False)
        self.format = choice_box(formats.FORMATS, preferences().figure_format)
        self.pairs = choice_box(_PAIRS, "list")
        self.numbers = QLineEdit(placeholderText="Such as 1-20, 25")
        self.preview, self.note = FigurePreview(), label(role="muted", wrap=True)
        self.copy = button("Copy", self._copy)
        self.buttons.addButton(self.copy, QDialogButtonBox.ButtonRole.ActionRole)
        ticks = *self.rows.values(), self.errors, self.legend, self.dark
        fields = {"View": self.view, "Layers": self.layers, "Layout": self.direction}
        fields["Partners"] = self.partners
        output = {"Format": self.format, "Pairs": self.pairs, "Numbers": self.numbers}
        self._form = titled_form({**fields, "Show": column(*ticks), **output})
        for tick in ticks:
            tick.toggled.connect(self._refresh)
        for box in (self.view, self.direction, self.partners, self.format, self.pairs):
            box.currentIndexChanged.connect(self._refresh)
        self.layers.itemChanged.connect(self._refresh)
        self.numbers.textChanged.connect(self._refresh)
        controls = QWidget()
        controls.setLayout(self._form)
        controls.setFixedWidth(310)
        self._form.setContentsMargins(0, 0, 8, 0)
        body, foot = row(controls, self.preview), row(self.note, self.buttons)
        foot.setStretch(0, 1)
        self.setLayout(column(body, foot, margin=16))
        self.resize(1140, 620)
        self._refresh()

    @property
    def _suffix(self) -> str:
        return str(self.format.currentData())

    @property
    def _style(self) -> FigureStyle:
        view, layout = self.view.currentData(), self.direction.currentData()
        rows = frozenset(name for name, tick in self.rows.items() if tick.isChecked())
        legend, dark = self.legend.isChecked(), self.dark.isChecked()
        return FigureStyle(view, layout, rows, legend, dark, self.partners.currentData())

    def _subject(self) -> FigureSubject:
        items = map(self.layers.item, range(self.layers.count()))
        ticks = (item.checkState() is Qt.CheckState.Checked for item in items)
        if not (layers := tuple(compress(self._layers, ticks))):
            raise WordweftError("Tick a layer, or several to compare them.")
        gold = self._workspace.gold if self.errors.isChecked() else None
        return replace(self._start, positions=self._positions(), layers=layers, gold=gold)

    def _positions(self) -> Sequence[int]:
        if self._suffix != ".html" or self.pairs.currentData() == "this":
            return self._start.positions
        if self.pairs.currentData() == "numbers":
            if not self.numbers.text():
                raise WordweftError("Type the numbers of the pairs.")
            return pair_numbers.positions(self.numbers.text(), self._workspace.size)
        if not self._workspace.listing.order:
            raise WordweftError("The list is empty; choose the pairs by number.")
        return self._workspace.listing.order

    def _refresh(self) -> None:
        style, page = self._style, self._suffix == ".html"
        for control in (self.direction, *self.rows.values()):
            control.setEnabled(style.view not in (FigureView.HEATMAP, FigureView.GRID))
        self._form.setRowVisible(self.partners, style.view is FigureView.INTERLINEAR)
        self._form.setRowVisible(self.direction, style.view is not FigureView.INTERLINEAR)
        marked = style.view not in (FigureView.GRID, FigureView.DIFFERENCE)
        self.errors.setEnabled(marked and bool(self._workspace.gold))
        self._form.setRowVisible(self.pairs, page)
        self._form.setRowVisible(self.numbers, page and self.pairs.currentData() == "numbers")
        try:
            self._show(self._subject(), style)
        except WordweftError as error:
            self.preview.show_drawing(None, str(error))
            self.note.clear()
            for each in (self.main_button, self.copy):
                each.setEnabled(False)

    def _show(self, subject: FigureSubject, style: FigureStyle) -> None:
        page, count = self._suffix == ".html", len(subject.positions)
        formats.check(self._suffix, style.view, count)
        first = next(subject.read(self._workspace.project))
        if page and not all(first.pair.shape):  # a page has the text of such a pair
            self.preview.show_drawing(None, f"A side of pair {first.number:,} is empty.")
        else:
            self.preview.show_drawing(draw(first, style))
        about = f"The page will have {counted(count, 'pair')}, from pair {first.number:,}."
        self.note.setText(about if page else " ".join(first.cautions(style.view)[:2]))
        self.main_button.setEnabled(True)
        self.copy.setEnabled(not page)

    def _copy(self) -> None:
        export.copy(self._workspace, self._subject(), self._style, as_tikz=self._suffix == ".tex")
        super().accept()

    def accept(self) -> None:
        subject, suffix = self._subject(), self._suffix
        one = f"-pair-{subject.positions[0] + 1}-{self._style.view.value}"
        ending = one + suffix if len(subject.positions) == 1 else suffix
        if not (path := save_dialog.choose_file(self, self._workspace, ending, formats.FORMATS)):
            return
        formats.check(formats.suffix_of(path), self._style.view, len(subject.positions))
        preferences().figure_format = suffix
        export.save(self._workspace, subject, self._style, path)
        super().accept()
