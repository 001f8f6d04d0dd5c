"""Each run against each other: whether their scores differ, and how far their links agree."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QTableWidget, QWidget

from wordweft.analysis import agreement
from wordweft.errors import WordweftError
from wordweft.experiment.scores import Scoreboard
from wordweft.experiment.tables import p_text
from wordweft.operations.changes import Changes
from wordweft.project.layers import Run
from wordweft.scoring.metrics import percent
from wordweft.scoring.significance import LEVEL
from wordweft.text.wording import counted
from wordweft_app.background.jobs import Request
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import column, label, plain_table, put, row, tooltip
from wordweft_app.widgets.notice import NoticeOr
from wordweft_app.widgets.preferences import preferences
from wordweft_app.widgets.rows import PLAIN_HEADERS
from wordweft_app.workspace.derived import Derived
from wordweft_app.workspace.workspace import Workspace

_LONGEST_NAME = 44


@dataclass(frozen=True, slots=True)
class _Finding:
    text: str = ""
    color: str = "transparent"
    opacity: float = 0
    detail: str = ""


class _RunGrid(QWidget):
    def __init__(self, name: str, cell_width: str) -> None:
        super().__init__()
        self.about = label(role="muted", wrap=True)
        self.matrix = plain_table(QTableWidget(), row_height=24)
        self.matrix.setAccessibleName(name)
        self.matrix.setFrameShape(QFrame.Shape.NoFrame)
        self.matrix.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectItems)
        self.matrix.verticalHeader().show()
        width = self.fontMetrics().horizontalAdvance(cell_width) + 14
        self.matrix.horizontalHeader().setDefaultSectionSize(width)
        self.matrix.setStyleSheet(PLAIN_HEADERS)
        self.notice = NoticeOr(self.matrix)
        self._layout = column(self.notice, self.about)
        self.setLayout(self._layout)
        preferences().changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def _refresh(self) -> None:
        if self.isVisible():
            self._fill()

    def _fill(self) -> None:
        raise NotImplementedError

    def _say(self, notice: str) -> None:
        self.about.clear()
        self.matrix.setRowCount(0)
        self.notice.say(notice)

    def _show(self, about: str, runs: Sequence[Run], cell: Callable[[Run, Run], _Finding]) -> None:
        self.about.setText(about)
        self.notice.say("")
        self.matrix.setRowCount(len(runs))
        self.matrix.setColumnCount(len(runs))
        names = [f"{n}  {run.name[:_LONGEST_NAME]}" for n, run in enumerate(runs, 1)]
        self.matrix.setVerticalHeaderLabels(names)
        for (r, one), (c, other) in product(enumerate(runs), repeat=2):
            shown = cell(one, other) if r != c else _Finding()
            item = put(self.matrix, (r, c), shown.text)
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            item.setBackground(theme.faded(shown.color, shown.opacity))
            item.setToolTip(tooltip(f"{one.name}\nagainst {other.name}\n{shown.detail}".strip()))


class SignificanceGrid(_RunGrid):
    def __init__(self, scoring: Derived[Scoreboard]) -> None:
        super().__init__("Significance", "▲ <0.001")
        self._scoring = scoring
        scoring.changed.connect(self._refresh)

    def _fill(self) -> None:
        if not (board := self._scoring.result):
            self._say(self._scoring.status)
        elif not board.tests:
            self._say("Make two runs with Align to test whether their scores differ.")
        else:
            self._show(
                "▲ means that the row's run is better than the column's, and ▼ worse. Without a "
                f"mark, the difference may be chance: the p-value is not under {LEVEL}. It is from "
                "a paired randomisation test of AER, with Holm's correction for "
                f"{counted(len(board.tests), 'comparison')}.",
                [score.run for score in board.scores],
                partial(self._cell, board),
            )

    @staticmethod
    def _cell(board: Scoreboard, one: Run, other: Run) -> _Finding:
        if not (test := board.tests.get(frozenset((one.id, other.id)))):
            return _Finding("–", detail="They have no pair with gold in common.")
        detail = (
            f"AER differs by {percent(test.gap)} on {counted(test.pairs, 'pair')}; "
            f"uncorrected, p = {test.uncorrected:.2g}"
        )
        if test.p >= LEVEL:
            return _Finding(p_text(test), detail=detail)
        colors = theme.colors()
        sign, color = ("▲", colors.accent) if test.better == one.id else ("▼", colors.wrong)
        return _Finding(f"{sign} {p_text(test)}", color, 0.25, detail)


class AgreementGrid(_RunGrid):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Agreement", "100.0")
        self._workspace = workspace
        self._agreeing = Derived(self, workspace, self._request, _touches_runs)
        self._layout.addLayout(row(self._agreeing.restart_button(), None))
        self._agreeing.changed.connect(self._refresh)

    def _request(self) -> Request[dict[frozenset[int], float]]:
        if len(runs := self._workspace.runs) < 2:
            raise WordweftError("Make two runs with Align to see how far they agree.")
        arguments = self._workspace.project.path, runs
        return Request("Comparing", agreement.pairwise, arguments, in_worker=True)

    def _fill(self) -> None:
        if (found := self._agreeing.result) is None:
            self._say(self._agreeing.status)
            return

        def cell(one: Run, other: Run) -> _Finding:
            f1 = found.get(frozenset((one.id, other.id)))
            return _Finding(percent(f1), theme.colors().accent, 0.45 * (f1 or 0) ** 3)

        about = "The F1 of each run's links against each other's. It needs no gold."
        self._show(about, self._workspace.runs, cell)


def _touches_runs(changes: Changes) -> bool:
    """A pair's text or its exclusion does, where an annotation's links don't."""
    return changes.text or (changes.by_person and not changes.layers)
