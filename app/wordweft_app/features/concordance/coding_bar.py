"""The row in which occurrences are coded: a column, and its categories with their digits."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import partial
from operator import attrgetter

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QToolBar, QWidget

from wordweft.analysis.occurrences import Occurrence
from wordweft.codes import CodedWords, Definition
from wordweft.operations import coding
from wordweft.operations.changes import Changes
from wordweft_app.features.concordance.codebook_dialog import CodebookDialog
from wordweft_app.features.concordance.lines import OccurrenceList
from wordweft_app.widgets.basic import button, label, offer_choices, row, tooltip
from wordweft_app.widgets.digits import pressed_digit
from wordweft_app.workspace.workspace import Workspace

_COUNTED = 500
"""In a list of up to so many lines, the coded ones are counted after each key."""
_LONGEST = 18  # letters on a button


class CodingBar(QWidget):
    """A digit or a button codes the ticked lines; or else the current one, and goes on."""

    def __init__(
        self,
        workspace: Workspace,
        lines: OccurrenceList,
        ticked: Callable[[], Callable[[], Iterator[Occurrence]]],
    ) -> None:
        super().__init__()
        self._workspace, self._lines, self._ticked = workspace, lines, ticked
        self._columns: list[Definition] = []
        self._categories: list[Definition] = []
        self._counted: list[CodedWords] = []
        self._coding = False
        self.column, self.choices, self.progress = QComboBox(), QToolBar(), label(role="muted")
        self.column.setAccessibleName("The column to code")
        self.column.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.column.setMaximumWidth(160)
        self.choices.setAccessibleName("Categories")
        self.choices.setStyleSheet("QToolBar { border: 0; padding: 0; spacing: 0 }")
        self.columns = button("", self._edit_columns, "flat")
        layout = row(self.column, self.choices, self.progress, self.columns)
        layout.setContentsMargins(8, 0, 6, 2)
        layout.setSpacing(6)
        layout.setStretchFactor(self.choices, 1)
        self.setLayout(layout)
        self.column.activated.connect(self._choose)
        workspace.changed.connect(self._changed)
        lines.installEventFilter(self)
        lines.codes = self._codes
        self._read()

    @property
    def chosen(self) -> Definition | None:
        return self._columns[self.column.currentIndex()] if self._columns else None

    def code(self, category: Definition | None) -> None:
        lines, column, perform = self._lines, self.chosen, self._workspace.perform
        if not (column and lines.listed):
            return
        lines.setFocus()
        if count := lines.ticks.count:
            words = (each.coded_words for each in self._ticked()())
            done = perform(coding.set_code, column, words, category, count)
            self._workspace.told.emit(done.label or "They have that code already.")
            lines.tick_all(False)
        elif (current := lines.currentIndex().row()) < 0:
            self._go_to(max(lines.rowAt(0), 0))  # so that no line is coded unseen
        else:
            self._code_line(current, column, category)
            if current + 1 == lines.listed:
                self._workspace.told.emit("That was the last line.")
            self._go_to(min(current + 1, lines.listed - 1))

    def _code_line(self, line: int, column: Definition, category: Definition | None) -> None:
        """Only this line is drawn again."""
        words, self._coding = [self._lines.occurrences[line].coded_words], True
        try:
            self._workspace.perform(coding.set_code, column, words, category)
        finally:
            self._coding = False
        self._lines.redraw_codes(line)
        self._count()

    def begin(self) -> None:
        """Gives the keys to the first line on screen, unless there is a current one."""
        self._lines.setFocus()
        if self._lines.listed and not self._lines.currentIndex().isValid():
            self._go_to(max(self._lines.rowAt(0), 0))

    def follow_list(self) -> None:
        listed = self._lines.occurrences
        self._counted = [each.coded_words for each in listed] if len(listed) <= _COUNTED else []
        self._count()

    def _count(self) -> None:
        listed, column, said = self._counted, self.chosen, ""
        if column and listed:
            codes = self._workspace.project.codebook.shown(x.pair for x in listed)[column.id]
            said = f"{sum(x in codes for x in listed):,} of {len(listed):,} coded"
        self.progress.setText(said)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if not self._columns or (digit := pressed_digit(event)) is None:
            return False
        if digit <= len(self._categories) and not event.isAutoRepeat():
            self.code(self._categories[digit - 1] if digit else None)
        return True

    def _codes(self, occurrence: Occurrence) -> list[str]:
        """That of the chosen column, and then the others."""
        if not (chosen := self.chosen):
            return []
        words, shown = (
            occurrence.coded_words,
            self._workspace.project.codebook.shown([occurrence.pair]),
        )
        names = {column: codes[words].name for column, codes in shown.items() if words in codes}
        return [names.pop(chosen.id, ""), ", ".join(names.values())]

    def _changed(self, changes: Changes) -> None:
        if self._coding:
            return
        if changes.codes:
            self._read()
        if changes.first_coded and changes.only_codes and not self._lines.ticks.count:
            self._reveal(changes.first_coded)

    def _reveal(self, words: CodedWords) -> None:
        listed = self._lines.occurrences
        position = self._workspace.project.pairs.with_id(words.pair).position
        for n in range(bisect_left(listed, position, key=attrgetter("position")), len(listed)):
            if listed[n].coded_words == words:
                self._go_to(n)
            if listed[n].position != position:
                return

    def _go_to(self, line: int) -> None:
        self._lines.setCurrentIndex(self._lines.model().index(line, 0))

    def _read(self) -> None:
        """A new column is the one that the user means to code next."""
        known, chosen = {x.id for x in self._columns}, self.chosen
        self._columns = self._workspace.project.codebook.columns
        ids = [x.id for x in self._columns]
        new = [each for each in ids if each not in known]
        wanted = next((x for x in (*new, chosen and chosen.id, *ids) if x in ids), None)
        offer_choices(self.column, [(x.name, x.id) for x in self._columns], wanted)
        self.column.setVisible(bool(ids))
        self.columns.setText("Columns…" if ids else "Add a column to code…")
        self._show_categories()

    def _choose(self) -> None:
        self._show_categories()
        self.begin()

    def _show_categories(self) -> None:
        column, book = self.chosen, self._workspace.project.codebook
        categories = book.categories(column.id) if column else []
        if categories != self._categories:
            self._categories = categories
            for action in self.choices.actions():
                self.choices.removeAction(action)
                action.deleteLater()
            for number, category in enumerate(categories, 1):
                self._add_choice(f"{number}  " if number < 10 else "", category)
            if categories:
                self._add_choice("0  ", None)
        self._count()
        self._lines.redraw_codes()

    def _add_choice(self, key: str, category: Definition | None) -> None:
        name = category.name if category else "Remove"
        metrics = self.fontMetrics()
        room = _LONGEST * metrics.averageCharWidth()
        short = metrics.elidedText(name, Qt.TextElideMode.ElideRight, room)
        action = self.choices.addAction(key + short.replace("&", "&&"))
        what = f"Code as “{name}”" if category else "Remove the code"
        action.setToolTip(tooltip(f"{what}: the ticked lines, or else the current one"))
        action.triggered.connect(partial(self._clicked, category))

    def _clicked(self, category: Definition | None, *_: object) -> None:
        self.code(category)

    def _edit_columns(self) -> None:
        dialog = CodebookDialog(self, self._workspace, self.chosen)
        dialog.finished.connect(self.begin)
        dialog.open()
