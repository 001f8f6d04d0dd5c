"""Shows an entry in the sentences that it was counted from."""

from html import escape

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTextBrowser, QWidget

from wordweft.corpus import Sentence
from wordweft.lexicon.table import EntryTable
from wordweft.links import Side
from wordweft.text.wording import counted
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import button, column, label
from wordweft_app.workspace.workspace import Workspace

_EXAMPLES = 6
_CONTEXT = 4


class Examples(QWidget):
    opened = Signal(int)
    """With the number of the example to turn to."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName("Examples")
        self.text.setFont(theme.font(10.5))
        self.text.anchorClicked.connect(lambda url: self.opened.emit(int(url.fragment())))
        self.open = button("", lambda: self.opened.emit(0))
        self._hint = label("Select an entry to see it in its sentences.", "muted", wrap=True)
        self.setLayout(column(self._hint, self.text, self.open))
        self.show_entry(None, 0)

    def show_entry(self, table: EntryTable | None, row: int) -> None:
        self._hint.setVisible(table is None)
        self.open.setEnabled(table is not None)
        if table is None:
            self.text.clear()
            self.open.setText("Open the pairs")
            return
        self.open.setText(f"Open {counted(len(table.positions(row)), 'pair')}")
        parts = []
        for n, (position, spans) in enumerate(table.examples(row, _EXAMPLES)):
            pair = self._workspace.project.pairs[position].pair
            lines = "<br>".join(_in_context(pair.side(side), spans[side]) for side in Side)
            parts.append(f"<p><a href='#{n}'>Pair {position + 1:,}</a><br>{lines}</p>")
        self.text.setHtml("".join(parts))


def _in_context(sentence: Sentence, span: range) -> str:
    start, end, tokens = max(span.start - _CONTEXT, 0), span.stop + _CONTEXT, sentence.tokens
    cuts = (start, span.start), (span.start, span.stop), (span.stop, end)
    before, words, after = (escape(" ".join(tokens[a:b])[:300]) for a, b in cuts)
    marked = f"<span style='background: {theme.colors().tint}'>&nbsp;{words}&nbsp;</span>"
    opening, closing = "…&nbsp;" if start else "", "&nbsp;…" if end < len(tokens) else ""
    return f"{opening}{before} {marked} {after}{closing}"
