"""The step in which a person checks how sentences were paired, and corrects it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QProgressBar, QToolBar, QWidget

from wordweft.errors import RefusedError, WordweftError
from wordweft.links import Side
from wordweft.pairing.review import Review, SentenceAt
from wordweft.text.wording import counted
from wordweft_app.background.jobs import Job, Request, start
from wordweft_app.background.warm import WarmWorker
from wordweft_app.features.import_export.review_view import ReviewView
from wordweft_app.widgets.basic import button, column, label, row, tooltip
from wordweft_app.widgets.keyboard import key_names
from wordweft_app.widgets.messages import offer
from wordweft_app.widgets.notice import NoticeOr

_HINT = (
    "Tab: next doubtful row.  Enter: the row is right.  "
    "To pair two sentences, drag one onto the other, or press Space on each."
)
Correction = Callable[[Review, SentenceAt], None]


class ReviewPane(QWidget):
    changed = Signal()
    """The pairing has come, gone or been corrected."""
    finished = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.view = view = ReviewView()
        self.summary, self.hint = label(role="heading"), label(_HINT, "muted", wrap=True)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Pairing")
        self.bar.setFixedWidth(320)
        self.stop, self.again = button("Cancel", self._stopped), button("Pair them", self._start)
        self.quickly = button("Pair them quickly, with no model", partial(self._start, False))
        self.notice = NoticeOr(view, self.bar, self.stop, self.again, self.quickly)
        self._tools = QToolBar()
        self._job: Job | None = None
        self._add_actions()
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.customContextMenuRequested.connect(self._show_menu)
        view.dragged.connect(self._dragged)
        self.setFocusProxy(view)
        layout = column(row(self._tools, None, self.summary), self.notice, self.hint)
        layout.setStretchFactor(self.notice, 1)
        self.setLayout(layout)
        self._refresh()

    @property
    def review(self) -> Review | None:
        return self.view.review

    def begin(self, request: Request[Review], worker: WarmWorker | None = None) -> None:
        """The request's work also takes `use_model`."""
        self._request, self._worker = request, worker
        self._start()

    def clear(self) -> None:
        if self._job:
            self._job.cancel()
        self.show_review(None)

    def leave(self, then: Callable[[], None]) -> None:
        """Asks first if corrections would be lost."""
        if self.review and self.review.can_undo:
            offer(self, "Your corrections will be lost. Close anyway?", {"Close": then})
        else:
            then()

    def _start(self, use_model: bool = True) -> None:
        self.clear()
        request = replace(self._request, work=partial(self._request.work, use_model=use_model))
        self._job = start(
            self, request, on_result=self.show_review, on_error=self._failed, worker=self._worker
        )
        self._job.changed.connect(partial(self._advance, self._job))
        self._advance(self._job)

    def _advance(self, job: Job) -> None:
        self.bar.setMaximum(job.progress.total)
        self.bar.setValue(job.progress.done)
        self._say(f"{job.progress.stage}… {job.time_left}".strip(), busy=True)

    def _stopped(self) -> None:
        self.clear()
        self._say("The sentences have not been paired.")

    def _failed(self, error: Exception) -> None:
        known = isinstance(error, WordweftError)
        self._say(str(error) if known else "The sentences could not be paired.")
        if not known:
            raise error

    def _say(self, text: str, *, busy: bool = False) -> None:
        self.notice.say(text)
        self.bar.setVisible(busy)
        self.stop.setVisible(busy)
        self.again.setVisible(not busy)
        self.quickly.setVisible(not busy)

    def show_review(self, review: Review | None) -> None:
        if review:
            self._say("")
        self.view.show_review(review)
        if review:
            self.view.setFocus()
            if (first := review.next_to_check(-1)) is not None:
                self.view.go_to(review.first_in(first, self.view.left))
        self._refresh()

    def _add_actions(self) -> None:
        def correct(name: str, correction: Correction, *keys: str) -> QAction:
            return self._action(name, partial(self._correct, correction), *keys)

        tools = [
            self._action("Next doubtful", partial(self._jump, 1), "Tab"),
            self._action("Row is right", self._confirm, "Return", "Enter"),
            correct("Join with next", partial(Review.join, step=1), "Del"),
            correct("Split", Review.split, "Shift+Return", "Shift+Enter", "Ins"),
            correct("Shift up", partial(Review.shift, step=-1), "Shift+Up"),
            correct("Shift down", partial(Review.shift, step=1), "Shift+Down"),
            self._action("Undo", partial(self._step, Review.undo), "Ctrl+Z"),
            self._action("Redo", partial(self._step, Review.redo), "Ctrl+Shift+Z", "Ctrl+Y"),
        ]
        others = [
            correct("Join with previous", partial(Review.join, step=-1), "Backspace"),
            self._action("Pair with another sentence", self._pick, "Space"),
            self._action("Previous doubtful", partial(self._jump, -1), "Shift+Tab"),
        ]
        self.commands = {action.text(): action for action in (*tools, *others)}
        self.commands["Row is right"].setAutoRepeat(False)  # or it would confirm unseen rows
        self._tools.addActions(tools)
        self._tools.setStyleSheet("QToolBar { border: 0; padding: 0; }")
        self._action("Finish", self.finished.emit, "Ctrl+Return", "Ctrl+Enter")
        self._action("Leave the texts", self.focusNextChild, "Ctrl+Tab", "F6")
        self._action("Other side", self._cross, "Left", "Right")
        for key, step in (("Up", -1), ("Down", 1)):
            self._action(key, partial(self._walk, step), key)
        for key, pages in (("PgUp", -1), ("PgDown", 1), ("Home", -(10**9)), ("End", 10**9)):
            self._action(key, partial(self._turn, pages), key)

    def _action(self, name: str, run: Callable[[], object], *keys: str) -> QAction:
        action = QAction(name, self.view)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        shown = key_names(action.shortcut().toString())
        action.setToolTip(tooltip(f"{name} ({shown})"))
        action.setShortcutVisibleInContextMenu(True)
        action.triggered.connect(lambda: (self.view.setFocus(), run()))
        self.view.addAction(action)
        return action

    def _show_menu(self, point: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(list(self.commands.values()))
        menu.popup(self.view.viewport().mapToGlobal(point))

    def _walk(self, step: int) -> None:
        """To the next sentence of this side."""
        side, place = self.view.at
        if self.review and 0 <= place + step < len(self.review.documents[side]):
            self.view.go_to(SentenceAt(side, place + step))

    def _cross(self) -> None:
        """To the other side of this row, or of the nearest row that has one."""
        if review := self.review:
            other = Side(1 - self.view.at.side)
            start = review.groups[review.row_of(self.view.at)].start[other]
            self.view.go_to(SentenceAt(other, min(start, len(review.documents[other]) - 1)))

    def _turn(self, pages: int) -> None:
        if review := self.review:
            to = review.row_of(self.view.at) + pages * max(len(self.view.rows()) - 1, 1)
            to = min(max(to, 0), len(review.groups) - 1)
            self.view.go_to(review.first_in(to, self.view.at.side))

    def _jump(self, step: int) -> None:
        if not (review := self.review):
            return
        if (found := review.next_to_check(review.row_of(self.view.at), step)) is None:
            self.hint.setText(key_names("No doubtful row is left. Press Ctrl+Enter to finish."))
        else:
            self.view.go_to(review.first_in(found, self.view.at.side))

    def _confirm(self) -> None:
        self._correct(Review.confirm)
        self._jump(1)

    def _pick(self) -> None:
        view = self.view
        if (picked := view.picked) and picked.side != view.at.side:
            self._correct(lambda review, at: review.pair(picked, at))
        else:
            view.picked = None if picked == view.at else view.at
            view.viewport().update()
            self._refresh()

    def _dragged(self, _: SentenceAt, goal: SentenceAt | int) -> None:
        if isinstance(goal, SentenceAt):
            self._correct(lambda review, at: review.pair(at, goal))
        else:
            self._correct(lambda review, at: review.shift(at, goal - review.row_of(at)))

    def _correct(self, correction: Correction) -> None:
        if not (review := self.review):
            return
        view = self.view
        rows_above = review.row_of(view.at) - view.verticalScrollBar().value()
        try:
            correction(review, view.at)
        except RefusedError as refusal:
            self.hint.setText(str(refusal))
            return
        view.picked = None
        view.go_to(view.at, rows_above)
        self._refresh()

    def _step(self, step: Callable[[Review], SentenceAt | None]) -> None:
        if self.review and (at := step(self.review)):
            self.view.go_to(at)
            self._refresh()

    def _refresh(self) -> None:
        review = self.review
        for action in self.view.actions():
            action.setEnabled(bool(review))
        self.commands["Undo"].setEnabled(bool(review and review.can_undo))
        self.commands["Redo"].setEnabled(bool(review and review.can_redo))
        self.summary.setText(_summary(review) if review else "")
        if self.view.picked:
            self.hint.setText("Now go to its translation, and press Space again.")
        else:
            self.hint.setText(" ".join([*review.notes, _HINT]) if review else "")
        self.changed.emit()


def _summary(review: Review) -> str:
    groups = review.groups
    parts = [counted(len(groups), "row"), f"{sum(g.doubtful for g in groups):,} doubtful"]
    if alone := sum(not group.translated for group in groups):
        parts.append(f"{alone:,} untranslated")
    return "  ·  ".join(parts)
