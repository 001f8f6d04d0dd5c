"""Which pairs the list shows, and in what order."""

from bisect import bisect
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from wordweft.analysis import agreement
from wordweft.operations.changes import Changes
from wordweft.progress import Report
from wordweft.project.project import Project
from wordweft.project.queries import Order, Query, Viewpoint
from wordweft.project.search import needle
from wordweft_app.background.jobs import Job, Request
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace.state import ScreenState

_AT_ONCE = 4000
"""A project of up to this many pairs is searched and sorted within a frame or two."""


def _find(path: Path, query: Query, view: Viewpoint, report: Report) -> Sequence[int]:
    with Project.open(path) as project:
        return project.positions(query, view, partial(report, None))


class Listing(QObject):
    """The list is a snapshot, so rows don't jump about while the user works through them."""

    changed = Signal()
    studied_changed = Signal()

    def __init__(self, workspace: ScreenState) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.query = Query()
        self.title = ""
        """What the listed pairs have in common, if another page has picked them."""
        self.order: Sequence[int] = range(workspace.size)
        self.row = workspace.entry.position
        """The place in `order` of the pair on screen, or -1."""
        self.studied: tuple[int, ...] | None = None
        """The positions of the only pairs that the pages count, if the user has limited them.

        They stay when the list changes, as it does whenever a page opens some examples.
        """
        self._job: Job | None = None
        self._read_from = workspace.annotation.id, workspace.blind
        workspace.shown_changed.connect(self._locate)
        workspace.changed.connect(self._follow_order)
        workspace.layer_shown.connect(self._follow_annotation)
        # Without this, the first search would wait for the romaniser.
        workspace.start(Request("Loading", lambda _: needle("అ"), shown=False))

    def ask(self, query: Query) -> None:
        self.query, self.title = query, ""
        self._fill(rewind=query != Query())

    def renew(self) -> None:
        if not self.title:
            self._fill(rewind=False)

    def pick(self, title: str, positions: Sequence[int]) -> None:
        self._stop()
        self.query, self.title = Query(), title
        self._show([int(position) for position in positions], rewind=True)

    def study_listed(self, only: bool) -> None:
        self.studied = tuple(sorted(self.order)) if only else None
        self.studied_changed.emit()

    def _follow_order(self, changes: Changes) -> None:
        """If the pairs have other positions, the rows must go at once."""
        if changes.order:
            if self.studied is not None:
                self.study_listed(False)
                self._workspace.told.emit("The pairs have new numbers, so all are studied again.")
            self.title = ""
            self._show(range(self._workspace.size), rewind=False)
            self.renew()

    def _follow_annotation(self) -> None:
        if (now := (self._workspace.annotation.id, self._workspace.blind)) != self._read_from:
            self._read_from = now
            self.renew()

    def _locate(self) -> None:
        position = self._workspace.entry.position
        if not (0 <= self.row < len(self.order) and self.order[self.row] == position):
            self.row = self.order.index(position) if position in self.order else -1

    def go_to_row(self, row: int) -> None:
        if 0 <= row < len(self.order):
            self.row = row
            self._workspace.go_to(self.order[row])

    def step(self, rows: int) -> None:
        row = self.row
        if row < 0 and self.query.order is Order.POSITION:  # between two rows of a filtered list
            row = bisect(self.order, self._workspace.entry.position)
            if rows > 0:
                row -= 1
        if row + rows >= len(self.order):
            self._workspace.told.emit("That is the last pair in the list.")
        self.go_to_row(max(row + rows, 0))

    def _fill(self, *, rewind: bool) -> None:
        self._stop()
        workspace, query = self._workspace, self.query
        a, b = workspace.comparison.rivals(workspace.layers)
        view = Viewpoint(
            workspace.annotation.id,
            workspace.scored.id if workspace.scored else None,
            workspace.run.id if workspace.run else None,
            sure_only=not preferences().count_possible,
            rivals=(a.id, b.id),
        )
        then = partial(
            self._by_dispute if query.order is Order.DISPUTED else self._show, rewind=rewind
        )
        if workspace.size <= _AT_ONCE or query == Query():
            then(workspace.project.positions(query, view))
        else:
            request = Request("Searching", _find, (workspace.project.path, query, view))
            self._job = workspace.start(request, on_result=then)

    def _by_dispute(self, found: Sequence[int], *, rewind: bool) -> None:
        workspace = self._workspace
        layers = workspace.comparison.shown(workspace.layers)
        arguments = workspace.project.path, layers, found
        request = Request("Sorting", agreement.most_disputed, arguments, in_worker=True)
        self._job = workspace.start(request, on_result=partial(self._show, rewind=rewind))

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()

    def _show(self, order: Sequence[int], *, rewind: bool) -> None:
        self.order = order
        self._locate()
        self.changed.emit()
        if rewind:
            self.go_to_row(0)
