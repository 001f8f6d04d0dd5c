"""The other translations under the pair, lit by the word in hand."""

from collections.abc import Collection

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPaintEvent, QShowEvent
from PySide6.QtWidgets import QSplitter

from wordweft_app.drawing.translation_rows import TranslationRows
from wordweft_app.widgets.preferences import preferences
from wordweft_app.widgets.text import unit_width
from wordweft_app.workspace.workspace import Workspace

_ROW_HEIGHT = 72
"""Three lines of small text, or two of large."""
_LARGEST_SHARE = 0.42
_REST_MS = 15


class TranslationStrip(TranslationRows):
    """Its height stays the same from pair to pair, so that the view above it doesn't jump."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Other translations")
        self._workspace, self._sized_for = workspace, 0
        self._read_around = self.views
        self._resting = QTimer(self, singleShot=True, interval=_REST_MS)
        self._resting.timeout.connect(self._read_ahead)
        self.pointed.connect(self._point_at)
        self.clicked.connect(workspace.lead_to_sources)
        self.opened.connect(workspace.show_member)
        workspace.shown_changed.connect(self._refresh)
        workspace.translations.changed.connect(self._refresh)
        workspace.moved.connect(lambda: self.verticalScrollBar().setValue(0))
        for signal in (workspace.selected, workspace.hovered):
            signal.connect(self._light)
        if not self._wanted:
            self.hide()

    @property
    def _wanted(self) -> bool:
        workspace = self._workspace
        has_some = bool(workspace.translations.members) and not workspace.blind
        return has_some and preferences().other_translations

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if self.isHidden() == self._wanted:
            self.setVisible(self._wanted)
        if self.isVisible():
            views = self._workspace.translations.beside(self._workspace.entry.id)
            self.show_views(views, in_latin=preferences().roman)
            self._light()
            self._take_room(len(views))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.views is not self._read_around:
            self._resting.start()

    def _read_ahead(self) -> None:
        """Once a pair is drawn, its neighbours are read, so that a step has only to draw."""
        workspace = self._workspace
        if not workspace.is_open:
            return
        self._read_around, row = self.views, workspace.listing.row
        around = workspace.listing.order[max(row - 1, 0) : row + 2]
        for entries in workspace.project.pairs.chunks(around):
            for entry in entries:
                self.measure(workspace.translations.beside(entry.id))
                for word in entry.pair.source.tokens + entry.pair.target.tokens:
                    unit_width(word)

    def _take_room(self, rows: int) -> None:
        if rows != self._sized_for and isinstance(parts := self.parentWidget(), QSplitter):
            self._sized_for, whole = rows, max(parts.height(), self.window().height() * 3 // 4)
            own = round(min(rows * _ROW_HEIGHT, whole * _LARGEST_SHARE))
            parts.setSizes([whole - own, own])

    def _light(self) -> None:
        if self.isVisible():
            self.light(self._workspace.sources_in_hand)

    def _point_at(self, sources: Collection[int]) -> None:
        self._workspace.point_at(*self._workspace.source_tokens(sources))
