"""The selected word's candidates or, when no word is selected, the pair as it was typed."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QPlainTextEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from wordweft.analysis.projected import origins
from wordweft.corpus import Pair
from wordweft.links import Link, Side, Token, ends
from wordweft.text.romanize import romanized
from wordweft_app.drawing.partners import subscripts
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import ElidedLabel, column, label, plain_table, put
from wordweft_app.widgets.preferences import preferences
from wordweft_app.widgets.rows import alignment
from wordweft_app.widgets.text import visible
from wordweft_app.workspace import link_gestures
from wordweft_app.workspace.workspace import Workspace


def _readable(word: str, number: str = "") -> str:
    text = visible(word)
    latin = romanized(text) if preferences().roman else text
    return text + number if latin == text else f"{text}{number}   {latin}"


def _analysis(pair: Pair, token: Token) -> str:
    """A line for each morpheme that a file gave the word: its form, its gloss and its class."""
    analyses = pair.side(token.side).analyses
    return "\n".join(
        "   ".join(filter(None, (_readable(each.form), each.gloss, each.word_class)))[:200]
        for each in (analyses[token.place][:12] if analyses else ())
    )


class WordPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._links: list[Link] = []
        self._word = ElidedLabel()
        self._word.setFont(theme.font(13))
        self.analysis = label(wrap=True)
        self.analysis.setAccessibleName("The word's morphemes")
        self.analysis.setFont(theme.font(11))
        self.origins = label(role="muted", wrap=True)
        self.origins.setAccessibleName("Where the word's tag and span came from")
        self.candidates = plain_table(QTableWidget(0, 4), row_height=26)
        self.candidates.setAccessibleName("Candidates")
        self.candidates.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.candidates.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.candidates.setMouseTracking(True)
        self.candidates.setFont(theme.font(11))
        header = self.candidates.horizontalHeader()
        for at, heading in enumerate(("Key", "Candidate", "", "Score")):
            self.candidates.setHorizontalHeaderItem(at, item := QTableWidgetItem(heading))
            item.setTextAlignment(alignment(right=at > 1))
            item.setFont(self.font())
        header.setDefaultSectionSize(56)
        header.setMinimumSectionSize(24)
        header.resizeSection(0, 34)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.candidates.cellClicked.connect(self._take)
        self.candidates.cellEntered.connect(lambda n, _: workspace.point_at(*ends(self._links[n])))
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setAccessibleName("The pair as typed")
        self.text.setFont(theme.font(11))
        for box in (self.text, self.candidates):
            box.setFrameShape(QFrame.Shape.NoFrame)
        self._hint = label(role="muted", wrap=True)
        about = self._word, self.analysis, self.origins
        layout = column(*about, self.candidates, self.text, self._hint, margin=6)
        layout.setStretchFactor(self._word, 0)
        self.setLayout(layout)
        self._drawn: tuple[object, ...] = ()
        workspace.shown_changed.connect(self._refresh)
        workspace.selected.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        shown, token = self._workspace.shown, self._workspace.selection.cursor
        state = shown if token else shown.pair, self._workspace.selection, preferences().roman
        if state == self._drawn:
            return
        self._drawn = state
        self._word.setVisible(bool(token))
        self.candidates.setVisible(bool(token))
        self.text.setVisible(not token)
        self.analysis.setText(_analysis(shown.pair, token) if token else "")
        self.analysis.setVisible(bool(self.analysis.text()))
        self.origins.setText(self._origins(token) if token else "")
        self.origins.setVisible(bool(self.origins.text()))
        if token:
            self._list(token)
        else:
            typed = self._workspace.entry.pair
            self.text.setPlainText("\n\n".join(typed.side(s).text[:5000] for s in Side))
            self._hint.setText("Select a word to see its candidates.")

    def _origins(self, token: Token) -> str:
        workspace = self._workspace
        word = workspace.shown.alignment.word(token)
        return "\n".join(origins(workspace.project, workspace.entry, token.side, word))

    def _list(self, token: Token) -> None:
        shown, other = self._workspace.shown, token.side.other
        candidates = shown.candidates(token, self._workspace.selection.active)
        self._links = [link for link, _ in candidates]
        self._word.setText(_readable(shown.text(token)))
        self.candidates.setRowCount(len(candidates))
        digits, numbers = self._workspace.candidates, subscripts(shown.pair.side(other))
        for n, (link, score) in enumerate(candidates):
            word, linked = Token(other, link[other]), link in shown.alignment.links
            put(self.candidates, (n, 0), str(digits.get(word, "")))
            put(self.candidates, (n, 1), _readable(shown.text(word), numbers[word.place]))
            put(self.candidates, (n, 2), "linked" if linked else "", right=True)
            put(self.candidates, (n, 3), "" if score is None else f"{score:.2f}", right=True)
        self._hint.setText(
            "A digit or a click makes a candidate the only link, and Shift+digit adds or removes "
            "one. 0 is no link. Space accepts."
            if candidates
            else "No candidates. Click a word on the other side to link it."
        )

    def _take(self, row: int) -> None:
        if token := self._workspace.selection.cursor:
            link_gestures.relink(self._workspace, token, self._links[row])
