"""Several layers' links for one pair, in each of the ways of comparing them."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QStackedWidget, QTabBar, QWidget

from wordweft_app.drawing.diagram import Diagram
from wordweft_app.drawing.interlinear_view import InterlinearView
from wordweft_app.drawing.legend import STACK_KEY, Legend
from wordweft_app.features.compare.deck import Deck
from wordweft_app.features.compare.grid import LayerGrid, LayerKey
from wordweft_app.features.compare.layer_menu import LayerMenu
from wordweft_app.features.compare.stack import LayerStack
from wordweft_app.widgets.basic import button, column, keep_keys_on_pair, label, offer_choices, row
from wordweft_app.workspace.feature import OtherView
from wordweft_app.workspace.shown import Shown
from wordweft_app.workspace.workspace import Workspace

MODES = ("Interlinear", "Diagrams", "Heatmaps", "Grid", "Difference")


class CompareView(OtherView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.columns = False
        self.modes = QTabBar(drawBase=False, expanding=False)
        self.modes.setAccessibleName("Way of comparing")
        for mode in MODES:
            self.modes.addTab(mode)
        self.modes.currentChanged.connect(self._choose_mode)
        self.menu = LayerMenu(self, workspace)
        self._chooser = button("Layers", role="flat")
        self._chooser.setMenu(self.menu)
        keep_keys_on_pair(self.modes, self._chooser)
        self.out_of_sight = label(role="muted")
        self.a, self.b = QComboBox(), QComboBox()
        self._rivals = QWidget()
        self._rivals.setLayout(row(label("A"), self.a, label("B"), self.b))
        for box, name in ((self.a, "Layer A"), (self.b, "Layer B")):
            box.setAccessibleName(name)
            box.setFixedWidth(145)
            box.activated.connect(self._choose_rivals)
        self.pages = QStackedWidget()
        self._add_pages()
        header = row(self.modes, None, self.out_of_sight, self._rivals, self._chooser)
        header.setContentsMargins(0, 0, 6, 2)
        header.setSpacing(6)
        whole = column(header, self.pages)
        whole.setSpacing(0)
        self.setLayout(whole)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("The pair in several layers")
        workspace.shown_changed.connect(self.refresh)

    def arrange(self, columns: bool) -> None:
        self.columns = columns
        self.refresh()

    def _add_pages(self) -> None:
        workspace = self._workspace
        self.grid, self._key = LayerGrid(workspace), LayerKey()
        self.difference = Diagram(workspace, self._read_difference)
        self.stack = LayerStack(workspace)
        self._grid_page = _above(self.grid, self._key)
        legend = Legend(workspace, lambda: self.difference.shown)
        self._difference_page = _above(self.difference, legend)
        self.long_difference = InterlinearView(workspace, self._read_difference)
        legend = Legend(workspace, lambda: self.long_difference.shown)
        legend.interlinear = True
        self._long_difference_page = _above(self.long_difference, legend)
        self._stack_page = _above(self.stack, label(STACK_KEY, "key"))
        self._rows = Deck(workspace, heatmaps=False, upright=False)
        self._columns = Deck(workspace, heatmaps=False, upright=True)
        self._heatmaps = Deck(workspace, heatmaps=True, upright=True)
        self._empty = label("No layer is chosen. Tick some under Layers.", "muted")
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        differences = self._difference_page, self._long_difference_page
        for page in (self._empty, self._stack_page, self._grid_page, *differences):
            self.pages.addWidget(page)
        for deck in (self._rows, self._columns, self._heatmaps):
            self.pages.addWidget(deck)
            deck.dealt.connect(self._count_out_of_sight)

    @property
    def deck(self) -> Deck | None:
        page = self.pages.currentWidget()
        return page if isinstance(page, Deck) else None

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        workspace = self._workspace
        if not workspace.comparison.mode:  # it suits the first pair that is compared
            first = "Interlinear" if self.columns else "Diagrams"
            workspace.comparison = replace(workspace.comparison, mode=first)
        mode = workspace.comparison.mode
        self.modes.setCurrentIndex(MODES.index(mode))
        self.runs_down = self.columns and mode not in ("Interlinear", "Difference")
        layers = workspace.comparison.shown(workspace.layers)
        self._rivals.setVisible(mode == "Difference")
        self._chooser.setVisible(mode != "Difference")
        page: QWidget
        if mode == "Difference":
            page = self._long_difference_page if self.columns else self._difference_page
            self._refresh_rivals()
        elif not layers:
            page = self._empty
        elif mode == "Interlinear":
            page = self._stack_page
        elif mode == "Grid":
            page = self._grid_page
            self._key.show_names([layer.name for layer in layers])
        else:
            diagrams = self._columns if self.columns else self._rows
            page = self._heatmaps if mode == "Heatmaps" else diagrams
            page.refresh(layers)
        self.pages.setCurrentWidget(page)
        self._count_out_of_sight()

    def _count_out_of_sight(self) -> None:
        deck = self.deck
        groups = deck.groups if deck else []
        seen = sum(len(card.group.layers) for card in deck.cards) if deck else 0
        more = sum(len(group.layers) for group in groups) - seen
        self.out_of_sight.setText(f"Scroll for {more} more" if more else "")

    def _refresh_rivals(self) -> None:
        layers, comparison = self._workspace.layers, self._workspace.comparison
        for box, rival in zip((self.a, self.b), comparison.rivals(layers), strict=True):
            offer_choices(box, [(layer.name, layer.id) for layer in layers], rival.id)

    def _read_difference(self) -> Shown:
        workspace = self._workspace
        a, b = map(workspace.shown_in, workspace.comparison.rivals(workspace.layers))
        return Shown(workspace.shown.pair, a.alignment, rival=b.alignment)

    def _choose_mode(self, index: int) -> None:
        self._workspace.comparison = replace(self._workspace.comparison, mode=MODES[index])
        self.refresh()

    def _choose_rivals(self) -> None:
        chosen = replace(self._workspace.comparison, a=self.a.currentData(), b=self.b.currentData())
        self._workspace.compare(chosen)


def _above(canvas: QWidget, key: QWidget) -> QWidget:
    page, layout = QWidget(), column(canvas, key)
    layout.setSpacing(0)
    page.setLayout(layout)
    return page
