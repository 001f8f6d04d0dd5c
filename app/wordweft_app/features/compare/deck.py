"""The deck of Compare: a card for each layer that differs from the others.

Only the cards in sight are built.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QSizeF, Qt, Signal
from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar, QSizePolicy, QWidget

from wordweft.project.layers import Layer
from wordweft.scoring.metrics import percent
from wordweft_app.drawing.canvas import Canvas
from wordweft_app.drawing.cells import whole_cells
from wordweft_app.drawing.diagram import Diagram
from wordweft_app.drawing.geometry import lay_out
from wordweft_app.drawing.heatmap import HeatmapView
from wordweft_app.widgets.basic import ElidedLabel, button, column, row, tooltip
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace import link_gestures
from wordweft_app.workspace.shown import Shown
from wordweft_app.workspace.workspace import Workspace

_WANTED = 3
"""Text is made smaller to get this many diagrams in sight."""
_SHRINKS = (1, 0.9, 0.82, 0.75)
_NARROWEST, _HEATMAP, _HEADER, _BAR = 200, 400, 30, 11


@dataclass(slots=True)
class AlikeLayers:
    """Layers that say the same of the pair on screen."""

    shown: Shown
    blank: bool
    layers: list[Layer] = field(default_factory=list)


def grouped(
    workspace: Workspace, layers: Sequence[Layer], leaders: Sequence[int], *, by_scores: bool
) -> list[AlikeLayers]:
    """The `leaders` keep a group each, in their order, so that an edit moves no card."""
    known = {layer.id: layer for layer in layers}
    first = [known.pop(leader) for leader in leaders if leader in known]
    groups: list[AlikeLayers] = []
    alike: dict[object, AlikeLayers] = {}
    for layer in (*first, *known.values()):
        shown = workspace.shown_in(layer)
        blank = not shown.alignment.links and workspace.is_blank(layer)
        own = AlikeLayers(shown, blank)
        key = blank, shown.alignment, by_scores and shown.prediction.heatmap
        group = alike.setdefault(key, own)
        if group is own or layer in first:
            groups.append(group := own)
        group.layers.append(layer)
    return groups


class LayerCard(QWidget):
    def __init__(
        self, workspace: Workspace, group: AlikeLayers, *, heatmap: bool, upright: bool
    ) -> None:
        super().__init__()
        self._workspace, self.group = workspace, group
        kind = HeatmapView if heatmap else Diagram
        self.canvas: Canvas = kind(workspace, lambda: self.group.shown)
        self.canvas.setMinimumSize(1, 1)
        if isinstance(self.canvas, Diagram):
            self.canvas.columns, self.canvas.squeeze = upright, False
        self.title, self._state = ElidedLabel("heading"), ElidedLabel("muted")
        self.take = button("", self._take, "flat")
        self.take.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        header = (column if upright else row)(self.title, row(self._state, self.take))
        header.setContentsMargins(8, 4 if upright else 0, 4, 0)
        header.setSpacing(0)
        header.setStretch(1, 0 if upright else 1)
        layout = column(header, self.canvas)
        layout.setSpacing(0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_group(self, group: AlikeLayers, shrink: float) -> None:
        workspace, canvas, self.group = self._workspace, self.canvas, group
        names = [layer.name for layer in group.layers]
        counts = workspace.counts(group.layers[0], workspace.entry.id)
        facts = [f"{len(names)} alike"] if len(names) > 2 else []
        if group.blank or counts.pairs:
            facts.append("nothing yet" if group.blank else f"AER {percent(counts.aer)}")
        self.title.setText(" = ".join(names))
        self.title.setToolTip(tooltip("\n".join(names)))
        self._state.setText("  ·  ".join(facts))
        self.take.setText(f"Take into {workspace.destination.name[:20]}".replace("&", "&&"))
        self.take.setEnabled(workspace.destination not in group.layers and not group.blank)
        canvas.setAccessibleDescription(self.title.text())
        stale = canvas.shown != group.shown
        if isinstance(canvas, Diagram) and canvas.shrink != shrink:
            canvas.shrink, stale = shrink, True
        if stale:
            canvas.shown = group.shown
            canvas.arrange()

    def _take(self) -> None:
        link_gestures.take_pair(self._workspace, self.group.layers[0])


class Deck(QWidget):
    """Diagrams or heatmaps, side by side if `upright` and otherwise one above another."""

    dealt = Signal()

    def __init__(self, workspace: Workspace, *, heatmaps: bool, upright: bool) -> None:
        super().__init__()
        self._workspace, self._heatmaps, self._upright = workspace, heatmaps, upright
        self.groups: list[AlikeLayers] = []
        self._made: list[LayerCard] = []
        self._subject: object = None
        self.bar = QScrollBar(Qt.Orientation.Horizontal if upright else Qt.Orientation.Vertical)
        self.bar.setAccessibleName("More layers")
        self.bar.valueChanged.connect(self._deal)
        self._cards = (row if upright else column)()
        self._cards.setSpacing(1)
        layout = (column if upright else row)(self._cards, self.bar)
        layout.setSpacing(1)
        self.setLayout(layout)

    @property
    def cards(self) -> list[LayerCard]:
        return [card for card in self._made if not card.isHidden()]

    def refresh(self, layers: Sequence[Layer]) -> None:
        subject = self._workspace.entry.id, [layer.id for layer in layers]
        leaders = [group.layers[0].id for group in self.groups if subject == self._subject]
        self._subject = subject
        self.groups = grouped(self._workspace, layers, leaders, by_scores=self._heatmaps)
        self._deal()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._deal()

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        if along := turn.x() if self._upright else turn.y():
            self.bar.setValue(self.bar.value() - round(along / 120))

    def _deal(self) -> None:
        count, shrink = self._fit()
        self.bar.setRange(0, len(self.groups) - count)
        self.bar.setPageStep(count)
        self.bar.setVisible(count < len(self.groups))
        in_sight = self.groups[self.bar.value() :][:count]
        for group in in_sight[len(self._made) :]:
            self._add_card(group)
        for card, group in zip(self._made, in_sight, strict=False):
            card.show_group(group, shrink)
        for place, card in enumerate(self._made):
            card.setVisible(place < count)
        self.dealt.emit()

    def _add_card(self, group: AlikeLayers) -> None:
        card = LayerCard(self._workspace, group, heatmap=self._heatmaps, upright=self._upright)
        for other in self._made:  # they scroll as one
            card.canvas.follow(other.canvas)
            other.canvas.follow(card.canvas)
        self._made.append(card)
        self._cards.addWidget(card, 1)

    def _fit(self) -> tuple[int, float]:
        """How many cards are in sight, and by how much their text is made smaller for that."""
        room = self.width() if self._upright else self.height()

        def fitting(shrink: float) -> int:
            return min(max(int(room / self._thickness(shrink)), 1), len(self.groups))

        if (count := fitting(1)) >= min(_WANTED, len(self.groups)):
            return count, 1
        shrink = max(_SHRINKS, key=lambda each: min(fitting(each), _WANTED))
        return min(fitting(shrink), _WANTED), shrink

    def _thickness(self, shrink: float) -> float:
        pair, zoom, rows = self._workspace.shown.pair, preferences().zoom, preferences().rows
        if self._heatmaps:
            return max(min(whole_cells(pair).size.width() * zoom + 40, _HEATMAP), _NARROWEST)
        size = lay_out(pair, QSizeF(), columns=self._upright, zoom=zoom * shrink, rows=rows).size
        if self._upright:
            return max(size.width() + _BAR, _NARROWEST)
        return size.height() + _BAR + _HEADER
