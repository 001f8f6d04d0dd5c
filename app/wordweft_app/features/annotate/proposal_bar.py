"""The bar under a pair that offers cuts and glosses from earlier words."""

from html import escape
from itertools import accumulate

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel

from wordweft.text.precedents import Proposal
from wordweft.text.romanize import romanized
from wordweft_app.features.annotate.proposals import Proposals
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import button, row
from wordweft_app.widgets.preferences import preferences

_UNBROKEN = str.maketrans({"-": "-\N{WORD JOINER}", " ": "&nbsp;"})
_MOST_LETTERS = 260
"""The bar lists about three lines of proposals. The next ones come when these are accepted."""


def _form(proposal: Proposal) -> str:
    text = "-".join(proposal.parts)
    return romanized(text) if preferences().roman else text


class ProposalBar(QFrame):
    def __init__(self, proposals: Proposals) -> None:
        super().__init__()
        self.proposals, self._listed = proposals, list[Proposal]()
        self.setProperty("role", "notice")
        self.text = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.text.setAccessibleName("Suggested morphemes and glosses")
        self.text.setToolTip("From words that you cut or glossed before. Click one to accept it.")
        self.text.setFont(theme.font(10))
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.text.linkActivated.connect(lambda n: proposals.accept([self._listed[int(n)]]))
        self.accept_button = button("Accept these", self.accept_listed)
        self.accept_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = row(self.text, self.accept_button, margin=6)
        layout.setStretchFactor(self.text, 1)
        self.setLayout(layout)
        self.hide()
        proposals.changed.connect(self._refresh)
        preferences().changed.connect(self._refresh)

    def accept_listed(self) -> None:
        """Only those in the bar, so that none is accepted unseen."""
        self.proposals.accept(self._listed)

    def _refresh(self) -> None:
        every = list(self.proposals)
        letters = accumulate((len(_form(x)) + len(x.gloss) + 8 for x in every), initial=0)
        self._listed = [x for x, used in zip(every, letters, strict=False) if used < _MOST_LETTERS]
        items = [_item(number, proposal) for number, proposal in enumerate(self._listed)]
        if more := len(every) - len(self._listed):
            items.append(f"and {more} more")
        self.text.setText("Suggested: " + " &nbsp;·&nbsp; ".join(items))
        self.setVisible(bool(every))


def _item(number: int, proposal: Proposal) -> str:
    colors, gloss = theme.colors(), proposal.gloss
    if gloss:
        gloss = "-".join(part or "…" for part in gloss.split("-"))
    texts = (
        (colors.accent, f"{_form(proposal)}\N{LEFT-TO-RIGHT MARK}"),
        (colors.text, gloss),
        (colors.muted, "(new stem)" if proposal.guessed else ""),
    )
    spans = "&nbsp;".join(
        f"<span style='color: {color}'>{escape(text).translate(_UNBROKEN)}</span>"
        for color, text in texts
        if text
    )
    return f"<a href='{number}' style='text-decoration: none'>{spans}</a>"
