"""Cutting, retyping, tagging and glossing the selected word, and splitting the pair."""

from collections.abc import Collection, Sequence
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QComboBox, QFormLayout, QInputDialog, QLineEdit, QWidget

from wordweft.corpus import UPOS
from wordweft.links import Side, Token, offsets
from wordweft.operations import annotate
from wordweft.text.romanize import romanized
from wordweft.text.traces import graphemes
from wordweft_app.features.annotate import mend_gestures
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import Dialog, column, label
from wordweft_app.widgets.text import is_right_to_left, shaped
from wordweft_app.workspace.selection import Selection
from wordweft_app.workspace.workspace import Workspace

_GAP = 22


class Cutter(QWidget):
    """A word's graphemes, with gaps between them that a click or Space cuts."""

    def __init__(self, word: str, cuts: Collection[int]) -> None:
        super().__init__(focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.cuts, self._word, self._gap = set(cuts), word, 0
        spans = graphemes(word)[:40]
        self._mirrored = is_right_to_left(word)
        self._offsets = [start for start, _ in spans[1:]][:: -1 if self._mirrored else 1]
        letters = [word[start:end] for start, end in spans][:: -1 if self._mirrored else 1]
        points = 26 if len(letters) < 15 else 13
        self._letters = [(shaped(x, points), shaped(romanized(x), 11)) for x in letters]
        widths = (max(big.width, small.width) + _GAP for big, small in self._letters)
        self._edges = list(accumulate(widths, initial=0.0))
        self.setFixedSize(QSize(round(self._edges[-1]), 104))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._describe()

    def gap(self, n: int) -> QPointF:
        return QPointF(self._edges[n + 1], self.height() / 2)

    def _toggle(self) -> None:
        self.cuts ^= {self._offsets[self._gap]}
        self._describe()

    def _describe(self) -> None:
        at = self._offsets[self._gap]
        state = "cut" if at in self.cuts else "not cut"
        self.setAccessibleName(f"Between {self._word[:at]} and {self._word[at:]}: {state}")
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            step = 1 if event.key() == Qt.Key.Key_Right else -1
            self._gap = (self._gap + step) % len(self._offsets)
            self._describe()
        elif event.key() == Qt.Key.Key_Space:
            self._toggle()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        gaps = range(len(self._offsets))
        self._gap = min(gaps, key=lambda n: abs(self.gap(n).x() - event.position().x()))
        self._toggle()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme.colors()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(QRectF(self.gap(self._gap).x() - 7, 0, 14, self.height()), colors.tint)
            for n, texts in enumerate(self._letters):
                middle = (self._edges[n] + self._edges[n + 1]) / 2
                for text, color, y in zip(
                    texts, (colors.text, colors.muted), (38, 86), strict=True
                ):
                    painter.setPen(QColor(color))
                    text.draw(painter, middle - text.width / 2, y)
            for n, at in enumerate(self._offsets):
                uncut = QPen(QColor(colors.muted), 1, Qt.PenStyle.DotLine)
                painter.setPen(QPen(QColor(colors.accent), 4) if at in self.cuts else uncut)
                painter.drawLine(self.gap(n) - QPointF(0, 46), self.gap(n) + QPointF(0, 46))


class _WordDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace, title: str, action: str) -> None:
        super().__init__(parent, title, action)
        assert workspace.selection.cursor
        self._owner = parent
        self._workspace, self._token = workspace, workspace.selection.cursor
        self._word = mend_gestures.word_at(workspace, self._token)
        self._text = workspace.entry.pair.side(self._word.side).tokens[self._word.place]
        self.setMinimumWidth(440)
        window = parent.window().geometry()  # low down, so that the sentence stays in sight
        self.move(window.center().x() - 260, window.bottom() - 290)


class CutDialog(_WordDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, workspace, "Cut into morphemes", "Cut")
        self.cutter = Cutter(self._text, offsets(workspace.shown.alignment.cuts, *self._word))
        hint = "Click between two letters, or use the arrows and Space. Each part keeps the links."
        layout = column(self.cutter, label(hint, "muted", wrap=True), self.buttons, margin=16)
        layout.setAlignment(self.cutter, Qt.AlignmentFlag.AlignHCenter)
        self.setLayout(layout)
        self.cutter.setFocus()

    def accept(self) -> None:
        super().accept()
        mend_gestures.cut_word(self._workspace, self._word, self.cutter.cuts)


def can_cut(workspace: Workspace) -> bool:
    if not workspace.editable or not (token := workspace.selection.cursor):
        return False
    side, word = mend_gestures.word_at(workspace, token)
    return len(graphemes(workspace.entry.pair.side(side).tokens[word])) > 1


class RetypeDialog(_WordDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, workspace, "Edit word", "Change")
        self._text = self._text.replace(" ", "\u00a0")  # a joined word stays one
        self.text = _line("Word", self._text)
        hint = "A space makes two words; nothing removes the word. Every layer's links follow."
        self.setLayout(column(self.text, label(hint, "muted", wrap=True), self.buttons, margin=16))

    def accept(self) -> None:
        super().accept()
        if self.text.text() != self._text:
            mend_gestures.retype(self._owner, self._workspace, self._word, self.text.text())


def set_tag(parent: QWidget, workspace: Workspace) -> None:
    """Offers the tags in use in this pair, or else the universal ones; any other can be typed."""
    if not (token := workspace.selection.cursor):
        return
    tags = workspace.shown.pair.side(token.side).tags
    universal = not tags or tags.tagset in ("UPOS", "")
    choices = sorted({*(tags.values if tags else ()), *UPOS * universal})
    current = choices.index(tags.values[token.place]) if tags else 0
    tag, accepted = QInputDialog.getItem(parent, "Set tag", "Tag", choices, current)
    if accepted:
        words = set(map(workspace.shown.alignment.word, workspace.selection.active))
        tag = "".join(tag.split())
        workspace.perform(annotate.set_tag, workspace.entry, token.side, words, tag)


class GlossDialog(_WordDialog):
    """Goes on from word to word, so that a sentence can be glossed without the mouse."""

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, workspace, "Gloss", "Save and go on")
        self._shown, self.text = label(), _line("Gloss", "")
        self._shown.setFont(theme.font(15))
        self.cancel_button.setText("Close")
        hint = label("Enter saves and goes to the next word. Esc closes.", "muted")
        self.setLayout(column(self._shown, self.text, hint, self.buttons, margin=16))
        self._ask()

    def _ask(self) -> None:
        shown, (side, place) = self._workspace.shown, self._token
        text, glosses = shown.text(self._token), shown.pair.side(side).glosses
        self._shown.setText("   ".join(dict.fromkeys([text[:60], romanized(text[:60])])))
        self.text.setText(glosses[place] if glosses else "")
        self.text.selectAll()
        self._workspace.select(Selection.of(self._token))

    def accept(self) -> None:
        workspace, text = self._workspace, self.text.text()
        links = workspace.shown.alignment
        workspace.perform(annotate.set_gloss, workspace.entry, links, self._token, text)
        self._token = Token(self._token.side, self._token.place + 1)
        if self._token.place < self._workspace.shown.pair.shape[self._token.side]:
            self._ask()
        else:
            super().accept()


class SplitDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Split pair", "Split")
        self._owner, self._workspace = parent, workspace
        self.starts, form = (QComboBox(), QComboBox()), QFormLayout()
        for side, box in zip(Side, self.starts, strict=True):
            tokens = workspace.entry.pair.side(side).tokens
            box.addItems([" ".join(tokens[n : n + 5])[:70] for n in range(len(tokens))])
            box.addItem("(nothing: all of it stays in the first pair)")
            chosen = [
                mend_gestures.word_at(workspace, t).place for t in workspace.selection.on(side)
            ]
            box.setCurrentIndex(chosen[0] if chosen else _second_sentence(tokens))
            box.setFont(theme.font(11))
            form.addRow(side.name.title(), box)
        hint = "If a link would run from one pair to the other, you will be asked first."
        heading, note = label("The second pair starts with"), label(hint, "muted", wrap=True)
        self.setLayout(column(heading, form, note, self.buttons, margin=16))
        self.setMinimumWidth(520)

    def accept(self) -> None:
        source, target = (box.currentIndex() for box in self.starts)
        mend_gestures.split_pair(self._owner, self._workspace, (source, target))
        super().accept()


def _second_sentence(tokens: Sequence[str]) -> int:
    ends = (n + 1 for n, token in enumerate(tokens[:-1]) if token[-1] in ".?!।॥۔。")
    return next(ends, len(tokens) // 2)


def _line(name: str, text: str) -> QLineEdit:
    line = QLineEdit(text)
    line.setAccessibleName(name)
    line.setFont(theme.font(15))
    return line
