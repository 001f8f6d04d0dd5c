"""Adjudicating: one disputed link at a time, and one key for each."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut, QShowEvent
from PySide6.QtWidgets import QWidget

from wordweft.edits import Status
from wordweft.links import ends
from wordweft.romanize import romanized
from wordweft_app import editing, theme
from wordweft_app.adjudicating import Hearing
from wordweft_app.preferences import preferences
from wordweft_app.selection import Selection
from wordweft_app.shown import Shown
from wordweft_app.views.diagram import Diagram
from wordweft_app.views.geometry import row_width
from wordweft_app.widgets import ElidedLabel, button, column, counted, label, row, tooltip

_FINISHED = "Every pair is settled. Export writes them."


class HearingView(QWidget):
    def __init__(self, hearing: Hearing, leave: Callable[[], None]) -> None:
        super().__init__()
        self._hearing, self._workspace = hearing, hearing.workspace
        a, b = hearing.a.name[:20], hearing.b.name[:20]
        self._title, self.question = label(role="heading"), ElidedLabel()
        self.question.setFont(theme.font(13))
        self.note = ElidedLabel("muted")
        self.diagram = Diagram(self._workspace, self._disputed)
        self.diagram.toggle = partial(editing.toggle, self._workspace)
        self.setFocusProxy(self.diagram)
        choices, self._choices = row(None, margin=6), list[QWidget]()
        for text, keys, decide in (
            (f"←  The rest as {a}", ("Left",), partial(hearing.side_with, 0)),
            ("Keep  (Enter)", ("Return", "Enter"), hearing.keep),
            ("Possible  (Space)", ("Space",), hearing.leave_possible),
            ("Drop  (Delete)", ("Del", "Backspace"), hearing.drop),
            (f"The rest as {b}  →", ("Right",), partial(hearing.side_with, 1)),
        ):
            choice = button(text, decide, "primary" if decide == hearing.keep else "")
            choice.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            choices.addWidget(choice)
            self._choices.append(choice)
            shortcut = QShortcut(self)
            shortcut.setAutoRepeat(False)
            shortcut.setKeys([QKeySequence(key) for key in keys])
            shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            shortcut.activated.connect(decide)
        choices.addStretch(1)
        legend = label(f"Solid: settled.   Dashed: only {a}.   Dotted: only {b}.", "muted")
        self.back = button("Back to the team", leave)
        top = row(self._title, None, legend, self.back, margin=6)
        layout = column(
            top, column(row(self.question), row(self.note), margin=6), self.diagram, choices
        )
        layout.setSpacing(0)
        top.setSpacing(12)
        choices.setSpacing(6)
        self.setLayout(layout)
        self._workspace.changed.connect(self._refresh)
        self._workspace.moved.connect(self._take_keys)

    def _take_keys(self) -> None:
        if self.isVisible():
            self.setFocus()

    def _disputed(self) -> Shown:
        shown = self._workspace.shown
        if not (claims := self._hearing.claims) or not (undecided := set(self._hearing.undecided)):
            return Shown(shown.pair, shown.alignment)
        a, b = (shown.alignment.unlinked(undecided - claim.links) for claim in claims)
        return replace(Shown(shown.pair, a), rival=b)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        workspace, hearing, chosen = self._workspace, self._hearing, preferences()
        listing, undecided = workspace.listing, hearing.undecided
        place = f"  ·  {listing.row + 1:,} of {len(listing.order):,} in the queue" * (
            listing.row >= 0
        )
        left = f"  ·  {counted(len(undecided), 'link')} to decide" * bool(undecided)
        self._title.setText(f"Pair {workspace.entry.position + 1:,}{place}{left}")
        finished = hearing.finished
        self.question.setText(_FINISHED if finished else self._question())
        note = " ".join(workspace.entry.pair.remark.note.split())
        self.note.setText(f"Note: {note}" if note else "")
        self.note.setToolTip(tooltip(note))
        for choice in self._choices:
            choice.setEnabled(not finished)
        columns = row_width(workspace.shown.pair, chosen.zoom, chosen.rows) > self.width()
        if columns != self.diagram.columns:
            self.diagram.columns = columns
            self.diagram.arrange()
        workspace.select(Selection.of(*ends(undecided[0])[::-1]) if undecided else Selection())

    def _question(self) -> str:
        hearing, shown = self._hearing, self._workspace.shown
        if not (claims := hearing.claims):
            return "There is nothing to adjudicate in this pair."
        if not hearing.undecided:
            done = shown.status is Status.DONE
            return "This pair is settled." if done else "No link is left to decide. Enter goes on."
        link = hearing.undecided[0]
        words = [shown.text(end) for end in ends(link)]
        if preferences().roman:
            words = [" ".join(dict.fromkeys([word, romanized(word)])) for word in words]
        kinds = [
            "sure" if link in x.sure else "possible" if link in x.links else "no link"
            for x in claims
        ]
        said = f"{hearing.a.name}: {kinds[0]}, {hearing.b.name}: {kinds[1]}"
        return f"“{words[0]}” and “{words[1]}”      {said}"

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
