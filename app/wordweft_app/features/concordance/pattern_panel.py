"""A query as a form and in the bracket notation, side by side."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QComboBox, QFrame, QPlainTextEdit, QScrollArea, QTextEdit, QWidget

from wordweft.analysis.lookup import ParsedLookup, Relation
from wordweft.analysis.patterns.criteria import criteria_of, pattern_from
from wordweft.analysis.patterns.tree import PatternError
from wordweft.links import Side
from wordweft_app.features.concordance.criteria import CriteriaList
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import column, label, row
from wordweft_app.widgets.notice import NoticeOr

_MOST_LINES = 6  # in sight
_TOO_RICH = "The form can't show this pattern. Change it in the bracket notation, on the right."
_HELP = """[word="with|by" & tag="ADP"]   one word; also gloss, morph and roman
[word="hous.*"%c]   a regular expression; %c ignores case, %d accents
[tag="ADJ"]+ [tag="NOUN"]   words in a row; also ?, * and {1,3}
[word="took"] []{0,3} [word="off"]   a gap
@[word="with"] [tag="PRON"]   only the marked word is counted
… linked to [tag="ADP"],   … linked to nothing"""


class _NotationBox(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        self.setAccessibleName("The query in bracket notation")
        self.setPlaceholderText('[word="with|by" & tag="ADP"] linked to nothing')
        self.setToolTip(_HELP)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def point_at(self, error: PatternError | None) -> None:
        text, marks = self.toPlainText(), []
        if error and text and error.text == text:
            start = min(error.place, len(text.rstrip()) - 1)
            cursor, style, mark = self.textCursor(), QTextCharFormat(), QTextEdit.ExtraSelection()
            cursor.setPosition(len(text[:start].encode("utf-16-le")) // 2)
            cursor.movePosition(QTextCursor.MoveOperation.Right, QTextCursor.MoveMode.KeepAnchor)
            style.setBackground(QColor(theme.colors().wrong))
            style.setForeground(QColor(theme.colors().paper))
            mark.cursor, mark.format = cursor, style
            marks.append(mark)
        self.setExtraSelections(marks)


class PatternPanel(QWidget):
    form_edited = Signal()
    notation_edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.relation = QComboBox()
        self.relation.setAccessibleName("How it is linked")
        self.relation.addItems([relation.value for relation in Relation])
        self.sought = CriteriaList(label("Find"))
        self.translation = CriteriaList(self.relation)
        self.notation = _NotationBox()
        self._lines = QWidget()
        self._lines.setLayout(lines := column(self.sought, self.translation, None))
        lines.setSpacing(3)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setWidget(self._lines)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.notice = NoticeOr(scroller)
        layout = row(self.notice, self.notation)
        layout.setStretchFactor(self.notice, 7)
        layout.setStretchFactor(self.notation, 3)
        self.setLayout(layout)
        for edited in (self.sought.edited, self.translation.edited, self.relation.activated):
            edited.connect(self._fit)
            edited.connect(self.form_edited)
        for criteria in (self.sought, self.translation):
            criteria.more.clicked.connect(self._fit)
        self.notation.textChanged.connect(self.notation_edited)
        self.show_in_form(None)

    def from_form(self, side: Side | None) -> ParsedLookup | None:
        relation, pattern = (
            Relation(self.relation.currentText()),
            pattern_from(self.sought.criteria),
        )
        wanted = relation is not Relation.NOTHING
        translation = pattern_from(self.translation.criteria) if wanted else None
        return ParsedLookup(side, pattern, relation, translation) if pattern else None

    def from_notation(self) -> ParsedLookup | None:
        text = self.notation.toPlainText()
        return ParsedLookup.read(text) if text.strip() else None

    def show_in_form(self, query: ParsedLookup | None) -> None:
        patterns = (query.pattern, query.translation) if query else (None, None)
        both = [criteria_of(pattern) if pattern else [] for pattern in patterns]
        self.notice.say(_TOO_RICH if None in both else "")
        for criteria, lines in zip(both, (self.sought, self.translation), strict=True):
            lines.show_criteria(criteria or [])
        narrowed = query and (query.translation or query.relation is Relation.NOTHING)
        self.relation.setCurrentText(
            (query.relation if query and narrowed else Relation.LINKED).value
        )
        self._fit()

    def show_in_notation(self, text: str) -> None:
        self.notation.blockSignals(True)
        self.notation.setPlainText(text)
        self.notation.blockSignals(False)

    def _fit(self) -> None:
        self.translation.set_wanted(self.relation.currentText() != Relation.NOTHING.value)
        lines = len(self.sought.lines) + len(self.translation.lines)
        height = max(self.sought.lines[0].sizeHint().height(), self.sought.more.sizeHint().height())
        self.setFixedHeight(min(max(lines, 3), _MOST_LINES) * (height + 3))
