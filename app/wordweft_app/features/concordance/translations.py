"""A search's translations in groups, as a bar chart. Choosing a bar lists just its occurrences."""

from PySide6.QtCore import QModelIndex, QRectF, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from wordweft.analysis.concordance import Concordance, Grouping
from wordweft.analysis.grouping import NO_LINK, TranslationGroup
from wordweft.analysis.phrases import exactly, spelling
from wordweft.text.romanize import romanized
from wordweft_app.features.concordance.bar_figure import percentage, save_groups
from wordweft_app.features.concordance.words import WordTable
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import button, column, label, row
from wordweft_app.widgets.notice import NoticeOr
from wordweft_app.widgets.rows import Index, Role
from wordweft_app.workspace.workspace import Workspace

_MOST = 5000  # rows; the rarer translations are found by typing them
_OFFERED = 20
_BAR = 3  # the column
_GROUPINGS = {
    Grouping.WORD: ("Word", "The linked words, as they are written"),
    Grouping.STEM: ("Stem", "The linked words without their endings"),
    Grouping.ENDING: ("Ending", "A suffix has a hyphen, and a word with no ending is shown whole"),
    Grouping.TAG: ("Tag", "The linked words' parts of speech"),
    Grouping.SHAPE: ("Link shape", "How many words it is linked to, and whether it shares them"),
}


class TranslationsTable(WordTable):
    picked = Signal()

    def __init__(self) -> None:
        super().__init__("Translations", ("Translation", "Count", "Share", ""), (66, 52, 84))
        self.chosen: str | None = None
        """None is all of them, and "" the occurrences that have no link."""
        self.groups: list[TranslationGroup] = []
        """Those of the rows after the first, which stands for all of them."""
        self._concordance = Concordance()
        self.setItemDelegateForColumn(_BAR, _BarPainter(self))

    def show_counts(self, concordance: Concordance) -> None:
        self._concordance, self.groups = concordance, concordance.groups(_MOST)
        keys = [None, *(spelling(group.name) for group in self.groups)] if self.groups else []
        key = self.chosen and spelling(self.chosen)
        self.show_rows(len(keys), keys.index(key) if key in keys else -1)

    def alternatives(self) -> list[str]:
        """The commonest, as phrases in the script that is shown. The chosen one comes last."""
        texts = [text for text, _ in self._concordance.translations(_OFFERED) if text]
        texts.sort(key=lambda text: text == self.chosen)
        return [exactly(romanized(text) if self.in_latin else text) for text in texts]

    def pick(self, index: QModelIndex) -> None:
        if (name := self.groups[index.row() - 1].name if index.row() else None) != self.chosen:
            self.chosen = name
            self.picked.emit()

    def cell(self, row: int, column: int, role: int) -> object:
        everything = "All", len(self._concordance.occurrences), 1.0
        name, count, share = self.groups[row - 1] if row else everything
        if role == Role.ForegroundRole and (column == 2 or not (name or column)):
            return QColor(theme.colors().muted)
        if name and not column:
            return self.word(name, role)
        if role == Role.DisplayRole:
            return (NO_LINK, f"{count:,}", percentage(share), "")[column]
        return None


class _BarPainter(QStyledItemDelegate):
    def __init__(self, table: TranslationsTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if index.row():
            groups, bar = self._table.groups, QRectF(option.rect).adjusted(6, 7, -6, -7)
            group, colors = groups[index.row() - 1], theme.colors()
            bar.setWidth(max(bar.width() * group.share / groups[0].share, 1))
            painter.fillRect(bar, QColor(colors.accent if group.name else colors.muted))


class TranslationsPanel(QWidget):
    regrouped = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._concordance = workspace, Concordance()
        self.table, self.grouping = TranslationsTable(), QComboBox()
        self.grouping.setAccessibleName("Group the translations by")
        for n, (name, meaning) in enumerate(_GROUPINGS.values()):
            self.grouping.addItem(name)
            self.grouping.setItemData(n, meaning, Role.ToolTipRole)
        self.save = button("Save chart…", self._save, "flat")
        self.save.setToolTip("As a figure (PNG, SVG or PDF), or as a table")
        self.notice = NoticeOr(self.table)
        top = row(label("Group by"), self.grouping, None, self.save, margin=4)
        top.setSpacing(8)
        layout = column(top, self.notice)
        layout.setSpacing(0)
        self.setLayout(layout)
        self.grouping.currentIndexChanged.connect(self.regrouped)

    @property
    def by(self) -> Grouping:
        return list(_GROUPINGS)[self.grouping.currentIndex()]

    def group_by(self, by: Grouping) -> None:
        self.grouping.setCurrentIndex(list(_GROUPINGS).index(by))

    def show_counts(self, concordance: Concordance, *, complete: bool) -> None:
        self._concordance = concordance
        self.table.show_counts(concordance)
        self.save.setEnabled(complete and bool(self.table.groups))

    def _save(self) -> None:
        groups = self._concordance.groups()
        save_groups(self, self._workspace, groups, self.by, in_latin=self.table.in_latin)
