"""Cutting, retyping, tagging and glossing the selected word, and splitting the pair."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QInputDialog, QLineEdit, QWidget

from wordweft.corpus import UPOS
from wordweft.links import Side, Token, offsets
from wordweft.operations import annotate
from wordweft.syllables import cut_places
from wordweft.text.romanize import romanized
from wordweft_app.features.annotate import mend_gestures
from wordweft_app.features.annotate.cutter import Cutter
from wordweft_app.features.annotate.proposals import Proposals
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import Dialog, column, label
from wordweft_app.workspace.selection import Selection
from wordweft_app.workspace.workspace import Workspace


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
    """Starts with the word's own cuts, or else with those that earlier words suggest."""

    def __init__(self, parent: QWidget, workspace: Workspace, proposals: Proposals) -> None:
        super().__init__(parent, workspace, "Cut into morphemes", "Cut")
        self._known, proposal = proposals.known, proposals.of(self._token)
        own = offsets(workspace.shown.alignment.cuts, *self._word)
        self.cutter = Cutter(self._text, proposal.cuts if proposal else own)
        self.parts = label(wrap=True)
        self.parts.setFont(theme.font(13))
        self.parts.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.cutter.changed.connect(self._show_parts)
        self._show_parts()
        hint = "Click between two letters or in a syllable, or use the arrows and Space."
        if self.cutter.cuts and not own:
            hint = f"This cut is suggested by earlier words. {hint}"
        note = label(hint, "muted", wrap=True)
        layout = column(self.cutter, self.parts, note, self.buttons, margin=16)
        layout.setAlignment(self.cutter, Qt.AlignmentFlag.AlignHCenter)
        self.setLayout(layout)
        self.cutter.setFocus()

    def _show_parts(self) -> None:
        text = " + ".join(part[:60] for part in self.cutter.parts)
        self.parts.setText("\n".join(dict.fromkeys([text, romanized(text)])))

    def accept(self) -> None:
        super().accept()
        mend_gestures.cut_word(self._workspace, self._word, self.cutter.cuts, self._known)


def can_cut(workspace: Workspace) -> bool:
    if not workspace.editable or not (token := workspace.selection.cursor):
        return False
    side, word = mend_gestures.word_at(workspace, token)
    return bool(cut_places(workspace.entry.pair.side(side).tokens[word]))


class RetypeDialog(_WordDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, workspace, "Edit word", "Change")
        self._text = self._text.replace(" ", "\u00a0")  # a joined word stays one
        self.text = _line("Word", self._text)
        hint = "A space makes two words. An empty box removes the word. Every layer's links follow."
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

    def __init__(self, parent: QWidget, workspace: Workspace, proposals: Proposals) -> None:
        super().__init__(parent, workspace, "Gloss", "Save and go on")
        self._proposals = proposals
        self._shown, self.text = label(), _line("Gloss", "")
        self._shown.setFont(theme.font(15))
        self.cancel_button.setText("Close")
        self._hint = label(role="muted", wrap=True)
        self.setLayout(column(self._shown, self.text, self._hint, self.buttons, margin=16))
        self._ask()

    def _ask(self) -> None:
        shown, (side, place) = self._workspace.shown, self._token
        text, glosses = shown.text(self._token), shown.pair.side(side).glosses
        self._shown.setText("   ".join(dict.fromkeys([text[:60], romanized(text[:60])])))
        gloss, hint = glosses[place] if glosses else "", "Enter saves and goes to the next word."
        proposal = self._proposals.of(self._token)
        if proposal and not gloss:
            places = shown.alignment.places(*proposal.word)
            parts = proposal.gloss.split("-", len(places) - 1)
            gloss = "".join(parts[places.index(place) :][:1])
            hint = f"Suggested by earlier words. {hint}" if gloss else hint
        self._hint.setText(f"{hint} Esc closes.")
        self.text.setText(gloss)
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
