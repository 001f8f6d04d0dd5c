"""Several layers' links for one pair: diagrams, heatmaps, one grid, or a difference of two."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QShowEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QMenu,
    QScrollArea,
    QStackedWidget,
    QTabBar,
    QWidget,
)

from wordweft.metrics import percent
from wordweft.project.layers import Layer
from wordweft_app import editing, theme
from wordweft_app.shown import Shown
from wordweft_app.views.canvas import Canvas, Source
from wordweft_app.views.diagram import Diagram
from wordweft_app.views.grid import LayerGrid, draw_slot
from wordweft_app.views.heatmap import Heatmap
from wordweft_app.views.legend import Legend
from wordweft_app.widgets import ElidedLabel, button, clear, column, label, offer_choices, row
from wordweft_app.workspace import Workspace

MODES = ("Diagrams", "Heatmaps", "Grid", "Difference")


class Card(QWidget):
    """One layer's canvas, under its name."""

    def __init__(
        self, workspace: Workspace, layer: int, kind: Callable[[Workspace, Source], Canvas]
    ) -> None:
        super().__init__()
        self._workspace, self._layer = workspace, layer
        self.canvas: Canvas = kind(workspace, lambda: workspace.shown_in(self.layer))
        self._title = ElidedLabel("heading")
        self.take = button("", self._take, "flat")
        self.take.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        header = row(self._title, self.take)
        header.setContentsMargins(8, 0, 4, 0)
        layout = column(header, self.canvas)
        layout.setSpacing(0)
        self.setLayout(layout)

    @property
    def layer(self) -> Layer:
        """A card outlives its deleted layer by a moment."""
        return next(
            (x for x in self._workspace.layers if x.id == self._layer), self._workspace.layer
        )

    def refresh(self) -> None:
        workspace, layer = self._workspace, self.layer
        counts = workspace.counts(layer, workspace.entry.id)
        blank = workspace.is_blank(layer)
        state = "  ·  nothing yet" if blank else f"  ·  AER {percent(counts.aer)}" * counts.pairs
        self._title.setText(layer.name + state)
        self.take.setText(f"Take into {workspace.destination.name[:20]}".replace("&", "&&"))
        self.take.setEnabled(layer != workspace.destination and not blank)

    def _take(self) -> None:
        editing.take_pair(self._workspace, self.layer)


class CompareView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.columns = False
        self.cards: list[Card] = []
        self._built: tuple[object, ...] = ()
        self.modes = QTabBar(drawBase=False, expanding=False)
        for mode in MODES:
            self.modes.addTab(mode)
        self.modes.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.modes.currentChanged.connect(self.refresh)
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._list_layers)
        self._chooser = button("Layers", role="flat")
        self._chooser.setMenu(self.menu)
        self.a, self.b = QComboBox(), QComboBox()
        self._rivals = QWidget()
        self._rivals.setLayout(row(label("A"), self.a, label("B"), self.b))
        for box, name in ((self.a, "Layer A"), (self.b, "Layer B")):
            box.setAccessibleName(name)
            box.setFixedWidth(170)
            box.activated.connect(self._choose_rivals)
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self.grid = LayerGrid(workspace)
        self._key = QWidget()
        self.difference = Diagram(workspace, self._read_difference)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._scroller)
        for layout in (
            row(self.grid, self._key),
            column(self.difference, Legend(workspace, self._read_difference)),
        ):
            layout.setSpacing(0)
            layout.setStretch(0, 1)
            page = QWidget()
            page.setLayout(layout)
            self._pages.addWidget(page)
        self._key.setLayout(column(margin=10))
        header = row(self.modes, None, self._rivals, self._chooser)
        header.setContentsMargins(0, 0, 6, 2)
        whole = column(header, self._pages)
        whole.setSpacing(0)
        self.setLayout(whole)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        workspace.changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        workspace, mode = self._workspace, MODES[self.modes.currentIndex()]
        layers = workspace.comparison.shown(workspace.layers)
        state = mode, self.columns, [(x.id, x.name) for x in layers], theme.colors()
        if state != self._built:
            self._built = state
            self._build(mode, layers)
        for card in self.cards:
            card.refresh()
        choices = [(layer.name, layer.id) for layer in workspace.layers]
        for box, rival in zip(
            (self.a, self.b), workspace.comparison.rivals(workspace.layers), strict=True
        ):
            offer_choices(box, choices, rival.id)

    def _build(self, mode: str, layers: list[Layer]) -> None:
        self._rivals.setVisible(mode == "Difference")
        self._chooser.setVisible(mode != "Difference")
        self._pages.setCurrentIndex(max(MODES.index(mode) - 1, 0))
        self.difference.columns = self.columns
        self.difference.arrange()
        kind = Diagram if mode == "Diagrams" else Heatmap if mode == "Heatmaps" else None
        self.cards = [Card(self._workspace, layer.id, kind) for layer in layers] if kind else []
        side_by_side = self.columns or mode == "Heatmaps"
        layout: QBoxLayout = (row if side_by_side else column)(*self.cards)
        layout.setSpacing(1)
        tagged = bool(self._workspace.shown.pair.source.tags)
        for card in self.cards:
            if isinstance(card.canvas, Diagram):
                card.canvas.columns = self.columns
            card.canvas.setMinimumSize(400 if side_by_side else 200, 160 + 24 * tagged)
            for other in self.cards:  # they scroll as one
                card.canvas.follow(other.canvas)
        deck = QWidget()
        deck.setLayout(layout)
        self._scroller.setWidget(deck)
        self._build_key(layers)

    def _build_key(self, layers: list[Layer]) -> None:
        key = self._key.layout()
        assert isinstance(key, QBoxLayout)
        clear(key)
        for place, layer in enumerate(layers):
            picture, icon = QPixmap(20, 20), label()
            picture.fill(theme.colors().border)
            with QPainter(picture) as painter:
                draw_slot(painter, QRectF(picture.rect()), place, len(layers))
            icon.setPixmap(picture)
            entry = QWidget()
            entry.setLayout(row(icon, label(layer.name[:24]), None))
            key.addWidget(entry)
        key.addStretch()

    def _read_difference(self) -> Shown:
        workspace = self._workspace
        a, b = (
            workspace.shown_in(x).alignment for x in workspace.comparison.rivals(workspace.layers)
        )
        return Shown(workspace.shown.pair, a, rival=b)

    def _choose_rivals(self) -> None:
        chosen = replace(self._workspace.comparison, a=self.a.currentData(), b=self.b.currentData())
        self._workspace.compare(chosen)

    def _list_layers(self) -> None:
        self.menu.clear()
        for layer in self._workspace.layers:
            action = self.menu.addAction(layer.name.replace("&", "&&"))
            action.setCheckable(True)
            action.setChecked(layer.id not in self._workspace.comparison.hidden)
            action.triggered.connect(partial(self._toggle, layer.id))

    def _toggle(self, layer: int, *_: object) -> None:
        comparison = self._workspace.comparison
        self._workspace.compare(replace(comparison, hidden=comparison.hidden ^ {layer}))
