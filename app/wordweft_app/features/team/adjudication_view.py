"""Adjudicating: one disputed link at a time, and one key for each."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from wordweft.edits import Status, Work, status
from wordweft.links import Alignment, ends
from wordweft.operations import adjudication
from wordweft.operations.adjudication import Ruling
from wordweft.operations.changes import Changes
from wordweft.project.layers import Annotation
from wordweft.scoring import verdicts
from wordweft.text.romanize import romanized
from wordweft.text.wording import counted
from wordweft_app.drawing.diagram import Diagram
from wordweft_app.drawing.geometry import row_width
from wordweft_app.drawing.interlinear_view import InterlinearView
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import ElidedLabel, button, column, label, row, tooltip
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace import link_gestures
from wordweft_app.workspace.selection import Selection
from wordweft_app.workspace.shown import Shown
from wordweft_app.workspace.workspace import Workspace

_FINISHED = "Every pair is settled. Export writes them."


class AdjudicationView(QWidget):
    def __init__(
        self, workspace: Workspace, first: Annotation, second: Annotation, leave: Callable[[], None]
    ) -> None:
        super().__init__()
        self._workspace, self._annotators = workspace, (first, second)
        self._layer = workspace.annotation
        self._queue = list(adjudication.queue(workspace.project, self._layer))
        a, b = first.name[:20], second.name[:20]
        decide, side_with = adjudication.decide, adjudication.side_with
        self._title, self.question = label(role="heading"), ElidedLabel()
        self.question.setFont(theme.font(13))
        self.note = ElidedLabel("muted")
        self.diagram = Diagram(self._workspace, self._disputed)
        self.interlinear = InterlinearView(self._workspace, self._disputed)
        self._views = QStackedWidget()
        for view in (self.diagram, self.interlinear):
            view.toggle = partial(link_gestures.toggle, self._workspace)
            view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._views.addWidget(view)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        choices, self._choices = row(None, margin=6), list[QWidget]()
        for text, keys, operation, how in (
            (f"←  The rest as {a}", ("Left",), side_with, first),
            ("Keep  (Enter)", ("Return", "Enter"), decide, Ruling.KEEP),
            ("Possible  (Space)", ("Space",), decide, Ruling.POSSIBLE),
            ("Drop  (Delete)", ("Del", "Backspace"), decide, Ruling.DROP),
            (f"The rest as {b}  →", ("Right",), side_with, second),
        ):
            choose = partial(self._choose, operation, how)
            choice = button(text, choose, "primary" if how is Ruling.KEEP else "")
            choice.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            choices.addWidget(choice)
            self._choices.append(choice)
            shortcut = QShortcut(self)
            shortcut.setAutoRepeat(False)
            shortcut.setKeys([QKeySequence(key) for key in keys])
            shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            shortcut.activated.connect(choose)
        choices.addStretch(1)
        legend = label(f"Blue: settled.   Dashed: only {a}.   Dotted: only {b}.", "muted")
        self.back = button("Back to the team", leave)
        top = row(self._title, None, legend, self.back, margin=6)
        layout = column(
            top, column(row(self.question), row(self.note), margin=6), self._views, choices
        )
        layout.setSpacing(0)
        top.setSpacing(12)
        choices.setSpacing(6)
        self.setLayout(layout)
        self._workspace.shown_changed.connect(self._refresh)
        self._workspace.moved.connect(self._take_keys)

    @property
    def _verdict(self) -> Work | None:
        workspace = self._workspace
        shown = workspace.layer.id == self._layer.id
        return workspace.project.layers.work(self._layer.id, workspace.entry.id) if shown else None

    @property
    def _claims(self) -> list[Alignment]:
        """What each annotator has, in the tokens on screen, if both have done the pair."""
        workspace, verdict = self._workspace, self._verdict
        works = [workspace.project.layers.work(x.id, workspace.entry.id) for x in self._annotators]
        done = [work for work in works if work and work.done]
        if not verdict or len(done) < len(works):
            return []
        return [work.alignment.recut(verdict.alignment.cuts) for work in done]

    @property
    def _finished(self) -> bool:
        work = partial(self._workspace.project.layers.work, self._layer.id)
        pairs = (self._workspace.entry.id, *reversed(self._queue))  # the likeliest to be open first
        return all(status(work(pair)) is not Status.IN_PROGRESS for pair in pairs)

    def _choose(self, operation: Callable[..., Changes], how: Ruling | Annotation) -> None:
        workspace = self._workspace
        if self._claims:
            workspace.perform(operation, self._layer.id, workspace.entry.id, how)
        if not self._claims or workspace.shown.status is Status.DONE:
            workspace.listing.step(1)

    def _take_keys(self) -> None:
        if self.isVisible():
            self.setFocus()

    def _disputed(self) -> Shown:
        shown = self._workspace.shown
        claims, undecided = self._claims, set(verdicts.undecided(self._verdict))
        if not (claims and undecided):
            return Shown(shown.pair, shown.alignment)
        a, b = (shown.alignment.unlinked(undecided - claim.links) for claim in claims)
        return replace(Shown(shown.pair, a), rival=b)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        workspace, chosen = self._workspace, preferences()
        listing, undecided = workspace.listing, verdicts.undecided(self._verdict)
        facts = [f"Pair {workspace.entry.position + 1:,}"]
        if listing.row >= 0:
            facts.append(f"{listing.row + 1:,} of {len(listing.order):,} in the queue")
        if undecided:
            facts.append(f"{counted(len(undecided), 'link')} to decide")
        self._title.setText("  ·  ".join(facts))
        finished = self._finished
        self.question.setText(_FINISHED if finished else self._question())
        note = " ".join(workspace.entry.pair.remark.note.split())
        self.note.setText(f"Note: {note}" if note else "")
        self.note.setToolTip(tooltip(note))
        for choice in self._choices:
            choice.setEnabled(not finished)
        long = row_width(workspace.shown.pair, chosen.zoom, chosen.rows) > self.width()
        in_text = long or chosen.views == "Interlinear"
        self._views.setCurrentWidget(self.interlinear if in_text else self.diagram)
        workspace.select(Selection.of(*ends(undecided[0])[::-1]) if undecided else Selection())

    def _question(self) -> str:
        shown, undecided = self._workspace.shown, verdicts.undecided(self._verdict)
        if not (claims := self._claims):
            return "There is nothing to adjudicate in this pair."
        if not undecided:
            done = shown.status is Status.DONE
            return "This pair is settled." if done else "No link is left to decide. Enter goes on."
        link = undecided[0]
        words = [shown.text(end) for end in ends(link)]
        if preferences().roman:
            words = [" ".join(dict.fromkeys([word, romanized(word)])) for word in words]
        kinds = [
            "sure" if link in x.sure else "possible" if link in x.links else "no link"
            for x in claims
        ]
        first, second = self._annotators
        said = f"{first.name}: {kinds[0]}, {second.name}: {kinds[1]}"
        return f"“{words[0]}” and “{words[1]}”      {said}"

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
