"""Both sentences of the line that is being coded, of which the list shows only the middle."""

from collections.abc import Collection
from html import escape
from itertools import pairwise
from operator import add

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTextBrowser

from wordweft.analysis.concordance import in_their_pairs
from wordweft.corpus import Sentence
from wordweft.operations.changes import Changes
from wordweft.text.romanize import romanized
from wordweft_app.features.concordance.lines import OccurrenceList
from wordweft_app.widgets import theme
from wordweft_app.workspace.workspace import Workspace

_HEIGHT, _LONGEST = 104, 200  # pixels, and characters of a word


class WholePair(QTextBrowser):
    def __init__(self, workspace: Workspace, lines: OccurrenceList) -> None:
        super().__init__(openLinks=False)
        self._workspace, self._lines = workspace, lines
        self.setAccessibleName("The whole pair of the current line")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the digits must stay with the list
        self.setFont(theme.font(10))
        self.setPlaceholderText("The line that you are coding is shown here in full.")
        self.setFixedHeight(_HEIGHT)
        self.hide()
        lines.selectionModel().currentRowChanged.connect(self.follow)
        workspace.changed.connect(self._changed)

    def _changed(self, changes: Changes) -> None:
        if changes.only_codes:  # the first column may have come, or the last one gone
            self.follow()

    def follow(self) -> None:
        if not self._workspace.is_open:  # the page hears of preferences until it is deleted
            return
        lines, project = self._lines, self._workspace.project
        row, wanted = lines.currentIndex().row(), lines.listed and project.codebook.columns
        self.setVisible(bool(wanted))
        self.clear()
        current = [lines.occurrences[row]] if wanted and 0 <= row < len(lines.occurrences) else []
        for (found,), entry in in_their_pairs(project, current):
            if entry:
                own, other = entry.pair.side(found.side), entry.pair.side(found.side.other)
                self.setHtml(self._marked(own, found.words) + self._marked(other, found.partners))

    def _marked(self, sentence: Sentence, places: Collection[int]) -> str:
        words = (token[:_LONGEST] for token in sentence.tokens)
        texts = map(escape, map(romanized, words) if self._lines.in_latin else words)
        mark = f"<span style='background: {theme.colors().tint}'>&nbsp;{{}}&nbsp;</span>"
        marked = (mark.format(text) if n in places else text for n, text in enumerate(texts))
        gaps = ["", *(" " * (a[1] < b[0]) for a, b in pairwise(sentence.spans))]
        return f"<p style='margin: 0 0 6px'>{''.join(map(add, gaps, marked))}</p>"
