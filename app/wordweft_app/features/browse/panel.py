"""The list of pairs, with search, filter and order."""

from PySide6.QtCore import (
    QModelIndex,
    QSignalBlocker,
    Qt,
    QTimer,
)
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFrame,
    QLineEdit,
    QTableView,
    QWidget,
)

from wordweft.operations.changes import Changes
from wordweft.project.queries import Filter, Order, Query
from wordweft.scoring.explanations import MEANINGS
from wordweft.text.wording import counted
from wordweft_app.features.browse.rows import PairListModel, PairPainter
from wordweft_app.widgets.basic import ElidedLabel, button, column, label, plain_table, row
from wordweft_app.widgets.romanized_box import RomanizedBox
from wordweft_app.workspace.workspace import PAIR_PAGE, Workspace


class PairsPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.search = QLineEdit(placeholderText="Search both sides", clearButtonEnabled=True)
        self.search.setAccessibleName("Search")
        self.search.setToolTip(
            "Finds words, in their script or in Latin letters, notes and glosses."
        )
        self.romanized = RomanizedBox()
        self.romanized.hide()
        self.romanized.clicked.connect(self._ask)
        self.search.textChanged.connect(lambda text: self.romanized.setVisible(bool(text)))
        self.filter, self.order = QComboBox(), QComboBox()
        for box, name, kind in ((self.filter, "Filter", Filter), (self.order, "Order", Order)):
            box.addItems([choice.value for choice in kind])
            box.setAccessibleName(name)
            box.activated.connect(self._ask)
            box.activated.connect(workspace.give_keys_back)
        self._typing = QTimer(self, singleShot=True, interval=150)
        self._typing.timeout.connect(self._ask)
        self.search.textChanged.connect(lambda: self._typing.start())
        self.search.returnPressed.connect(workspace.give_keys_back)
        self.summary = label(role="muted", wrap=True)
        self.table = plain_table(QTableView(), row_height=46)
        self.table.setAccessibleName("Pairs")
        self.table.setFrameShape(QFrame.Shape.NoFrame)
        self.table.horizontalHeader().hide()
        self.table.horizontalHeader().setStretchLastSection(True)
        self._model = PairListModel(workspace, self)
        self.table.setModel(self._model)
        self.table.setItemDelegate(PairPainter(workspace, self))
        self.table.selectionModel().currentRowChanged.connect(self._picked)
        self.show_all = button("Show all", self._ask, "flat")
        found = row(self.summary, self.show_all)
        found.setStretch(0, 1)
        self.only = QCheckBox()
        self.only.setToolTip(
            "The Concordance, the Lexicon, the Report and the Translations then count\n"
            "and export only these pairs, until you untick this."
        )
        self.only.clicked.connect(workspace.listing.study_listed)
        self.score_heading = ElidedLabel("muted")
        self.score_heading.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.score_heading.setToolTip(MEANINGS["AER"])
        choices = row(self.filter, self.order)
        headings = row(label("Pair", "muted"), self.score_heading)
        top = column(self.search, self.romanized, choices, found, self.only, headings, margin=6)
        top.setContentsMargins(6, 6, 6, 0)
        self.setLayout(column(top, self.table))
        workspace.listing.changed.connect(self._reset)
        workspace.listing.studied_changed.connect(self._offer_study)
        workspace.moved.connect(self._follow)
        workspace.layer_shown.connect(self.table.viewport().update)
        workspace.changed.connect(self._redraw)
        self.table.doubleClicked.connect(lambda: workspace.page_requested.emit(PAIR_PAGE))
        for signal in (workspace.changed, workspace.layer_shown):
            signal.connect(self._head_scores)
        self._reset()
        self._head_scores()

    def _head_scores(self) -> None:
        """Says whose scores the rows have, which is not the layer on screen if that is the gold."""
        layer = self._workspace.scored
        scored = layer and self._workspace.counts(layer).pairs
        self.score_heading.setText(f"Error rate of {layer.name}" if layer and scored else "")

    def _ask(self) -> None:
        filter_, order = Filter(self.filter.currentText()), Order(self.order.currentText())
        text = self.search.text()
        romanized = bool(text) and self.romanized.isChecked()
        self._workspace.listing.ask(Query(text, filter_, order, romanized))

    def _picked(self, index: QModelIndex) -> None:
        self._workspace.listing.go_to_row(index.row())

    def _reset(self) -> None:
        self._model.beginResetModel()
        self._model.endResetModel()
        found, size = len(self._workspace.listing.order), self._workspace.size
        text = counted(size, "pair") if found == size else f"{found:,} of {counted(size, 'pair')}"
        if title := self._workspace.listing.title:
            text = f"{title}: {counted(found, 'pair')}"
            with QSignalBlocker(self.search):
                self.search.clear()
            self.romanized.hide()
            self.filter.setCurrentIndex(0)
            self.order.setCurrentIndex(0)
        elif not found:
            text = "No pair matches. Change the search or the filter."
        self.summary.setText(text)
        self.show_all.setVisible(bool(title))
        self._offer_study()
        self._follow()

    def _offer_study(self) -> None:
        listing = self._workspace.listing
        which = counted(len(listing.studied), "pair") if listing.studied else "these pairs"
        self.only.setText(f"Study only {which}")
        self.only.setChecked(bool(listing.studied))
        self.only.setVisible(bool(listing.studied) or 0 < len(listing.order) < self._workspace.size)

    def _follow(self) -> None:
        self.table.setCurrentIndex(self._model.index(self._workspace.listing.row))

    def _redraw(self, changes: Changes) -> None:
        if changes.is_within(self._workspace.entry.id):
            self.table.update(self._model.index(self._workspace.listing.row))
        elif not changes.only_codes:
            self.table.viewport().update()

    def showEvent(self, event: QShowEvent) -> None:
        self.table.scrollTo(self.table.currentIndex(), QTableView.ScrollHint.PositionAtCenter)
