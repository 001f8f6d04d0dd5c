"""Exporting a figure, with a preview."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from wordweft.errors import WordweftError
from wordweft.text.wording import counted
from wordweft_app.features.figures import export, formats
from wordweft_app.features.figures.composition import draw
from wordweft_app.features.figures.figure import (
    LAYOUTS,
    ROWS,
    FigureStyle,
    FigureSubject,
    FigureView,
)
from wordweft_app.features.figures.preview import FigurePreview
from wordweft_app.features.figures.screen import on_screen
from wordweft_app.widgets.basic import Dialog, button, column, label, row
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace import save_dialog
from wordweft_app.workspace.workspace import Workspace

_VIEWS = ("Diagram", "Heatmap", "Grid of layers", "Difference of two layers")
_LAYOUTS = ("Rows, unless the pair is long", "Two rows", "Two columns")
_ROWS = ("Romanisation", "Glosses", "Tags")
_PAIRS = ("This pair", "The pairs in the list", "By number")
_Tick = Qt.CheckState


def copy_figure(workspace: Workspace) -> None:
    export.copy(workspace, *on_screen(workspace))


class FigureDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Export a figure", "Save…")
        self._workspace, self._layers = workspace, list(workspace.layers)
        self._start, style = on_screen(workspace)
        self.view = self._choice(_VIEWS, list(FigureView).index(style.view))
        self.layers = QListWidget()
        self.layers.setAccessibleName("Layers")
        for layer in self._layers:
            item = QListWidgetItem(layer.name, self.layers)
            item.setCheckState(_Tick.Checked if layer in self._start.layers else _Tick.Unchecked)
        self.layers.itemChanged.connect(self._refresh)
        self.direction = self._choice(_LAYOUTS, LAYOUTS.index(style.layout))
        self.rows = {
            x: self._tick(name, x in style.rows) for x, name in zip(ROWS, _ROWS, strict=True)
        }
        self.errors = self._tick("Mark errors against the gold", bool(self._start.gold))
        self.legend, self.dark = self._tick("Legend", True), self._tick("Dark, for slides", False)
        suffixes = list(formats.FORMATS)
        self.format = self._choice(
            list(formats.FORMATS.values()), suffixes.index(preferences().figure_format)
        )
        self.pairs = self._choice(_PAIRS, 1)
        self.numbers = QLineEdit(placeholderText="Such as 1-20, 25")
        self.numbers.textChanged.connect(self._refresh)
        self.preview, self.note = FigurePreview(), label(role="muted", wrap=True)
        self.copy = button("Copy", self._copy)
        self.buttons.addButton(self.copy, QDialogButtonBox.ButtonRole.ActionRole)
        self._lay_out()
        self._refresh()

    def _choice(self, texts: Sequence[str], index: int) -> QComboBox:
        box = QComboBox()
        box.addItems(texts)
        box.setCurrentIndex(index)
        box.currentIndexChanged.connect(self._refresh)
        return box

    def _tick(self, text: str, ticked: bool) -> QCheckBox:
        box = QCheckBox(text)
        box.setChecked(ticked)
        box.toggled.connect(self._refresh)
        return box

    def _lay_out(self) -> None:
        self._form = form = QFormLayout()
        form.addRow("View", self.view)
        form.addRow("Layers", self.layers)
        form.addRow("Layout", self.direction)
        form.addRow("Show", column(*self.rows.values(), self.errors, self.legend, self.dark))
        form.addRow("Format", self.format)
        form.addRow("Pairs", self.pairs)
        form.addRow("Numbers", self.numbers)
        controls = QWidget()
        controls.setLayout(form)
        controls.setFixedWidth(310)
        form.setContentsMargins(0, 0, 8, 0)
        body, foot = row(controls, self.preview), row(self.note, self.buttons)
        foot.setStretch(0, 1)
        self.setLayout(column(body, foot, margin=16))
        self.resize(1140, 620)

    @property
    def _suffix(self) -> str:
        return list(formats.FORMATS)[self.format.currentIndex()]

    @property
    def _style(self) -> FigureStyle:
        view, layout = (
            list(FigureView)[self.view.currentIndex()],
            LAYOUTS[self.direction.currentIndex()],
        )
        rows = frozenset(name for name, tick in self.rows.items() if tick.isChecked())
        return FigureStyle(view, layout, rows, self.legend.isChecked(), self.dark.isChecked())

    def _subject(self) -> FigureSubject:
        ticks = (
            self.layers.item(n).checkState() is _Tick.Checked for n in range(self.layers.count())
        )
        if not (layers := tuple(compress(self._layers, ticks))):
            raise WordweftError("Tick a layer, or several to compare them.")
        gold = self._workspace.gold if self.errors.isChecked() else None
        return replace(self._start, positions=self._positions(), layers=layers, gold=gold)

    def _positions(self) -> Sequence[int]:
        if self._suffix != ".html" or self.pairs.currentText() == "This pair":
            return self._start.positions
        if self.pairs.currentText() == "By number":
            if not self.numbers.text():
                raise WordweftError("Type the numbers of the pairs.")
            return formats.positions(self.numbers.text(), self._workspace.size)
        if not self._workspace.listing.order:
            raise WordweftError("The list is empty; choose the pairs by number.")
        return self._workspace.listing.order

    def _refresh(self) -> None:
        style, page = self._style, self._suffix == ".html"
        for control in (self.direction, *self.rows.values()):
            control.setEnabled(style.view in (FigureView.DIAGRAM, FigureView.DIFFERENCE))
        marked = style.view in (FigureView.DIAGRAM, FigureView.HEATMAP)
        self.errors.setEnabled(marked and bool(self._workspace.gold))
        self._form.setRowVisible(self.pairs, page)
        self._form.setRowVisible(self.numbers, page and self.pairs.currentText() == "By number")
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
        ending = f"{one * (len(subject.positions) == 1)}{suffix}"
        if not (path := save_dialog.choose_file(self, self._workspace, ending, formats.FORMATS)):
            return
        formats.check(formats.suffix_of(path), self._style.view, len(subject.positions))
        preferences().figure_format = suffix
        export.save(self._workspace, subject, self._style, path)
        super().accept()
