"""The consistency check: word pairs that are linked in some done pairs and not in others."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QWidget

from wordweft.analysis.concordance import Lookup, Relation
from wordweft.analysis.consistency import Inconsistency, inconsistencies
from wordweft.analysis.phrases import exactly
from wordweft.links import Side
from wordweft.project.layers import Annotation
from wordweft.project.project import Project
from wordweft_app.child import Report
from wordweft_app.jobs import Job
from wordweft_app.views.concordance.rows import Role, WordTable
from wordweft_app.widgets import button, column, counted, label, row
from wordweft_app.workspace import Workspace

_SENT = 2000  # rows in one message, which the window's process takes in at one go
_LINKED = 2  # the column


def _check(path: Path, annotation: Annotation, report: Report) -> None:
    with Project.open(path) as project:
        found = inconsistencies(project, annotation, report)
    for start in range(0, len(found), _SENT):
        report(found[start : start + _SENT])


class _Table(WordTable):
    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__("Inconsistent word pairs", ("Source", "Target", "Linked", "Not"), (54, 44))
        self.found: list[Inconsistency] = []

    def show_found(self, found: list[Inconsistency]) -> None:
        """The word pair that was chosen stays chosen, if it is still listed."""
        row = self.currentIndex().row()
        chosen, self.found = self.found[row][:2] if row >= 0 else None, found
        rows = (n for n, each in enumerate(found) if each[:2] == chosen)
        self.show_rows(len(found), next(rows, -1) if chosen else -1)

    def pick(self, index: QModelIndex) -> None:
        source, target, *_ = self.found[index.row()]
        relation = Relation.LINKED if index.column() == _LINKED else Relation.UNLINKED
        self.picked.emit(Lookup(exactly(source), Side.SOURCE, exactly(target), relation, True))

    def cell(self, row: int, column: int, role: int) -> object:
        if isinstance(value := self.found[row][column], str):
            return self.word(value, role)
        if role == Role.ToolTipRole:
            return f"Show the pairs where they are {'' if column == _LINKED else 'not '}linked"
        return f"{value:,}" if role == Role.DisplayRole else None


class ConsistencyPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._job: Job | None = None
        self._checked: int | None = None
        """The annotation that the list is true of."""
        self._found: list[Inconsistency] = []
        self._listed = workspace.annotation.id
        self.table, self.order = _Table(), QComboBox()
        self.order.addItems(["Mostly linked first", "Seldom linked first"])
        self.order.setAccessibleName("Order")
        self.order.activated.connect(self._reorder)
        self.summary = label(role="muted", wrap=True)
        self.again = button("Check again", self._check)
        top = column(self.summary, row(self.order, self.again), margin=6)
        self.setLayout(column(top, self.table))
        workspace.edited.connect(self._outdated)
        workspace.rescored.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._job and self._job.running:
            self._job.cancel()
            self._checked = None

    def _outdated(self) -> None:
        self._checked = None
        self._follow()

    def _follow(self) -> None:
        if self.isVisible() and self._checked != self._workspace.annotation.id:
            self._check()

    def _check(self) -> None:
        workspace, annotation = self._workspace, self._workspace.annotation
        self._checked, found = annotation.id, list[Inconsistency]()
        if self._job:
            self._job.cancel()
        self.again.hide()
        if annotation.done < 2 or annotation.id != self._listed:
            self._show(annotation, [])
        if annotation.done < 2:
            return

        def take(message: int | list[Inconsistency]) -> None:
            if isinstance(message, int):
                job.advance(message // 2, workspace.size)
            else:
                found.extend(message)

        self.summary.setText(f"Checking {counted(annotation.done, 'done pair')}…")
        job = self._job = Job(
            workspace,
            "Checking consistency",
            partial(_check, workspace.project.path, annotation),
            in_child=True,
            on_report=take,
            on_result=lambda _: self._show(annotation, found),
        )
        job.ended.connect(self._stopped)
        workspace.job_started.emit(job)

    def _stopped(self) -> None:
        """What stays on screen unless a result follows."""
        self.summary.setText("The check was stopped.")
        self.again.show()

    def _show(self, annotation: Annotation, found: list[Inconsistency]) -> None:
        done = f"the {counted(annotation.done, 'done pair')} of “{annotation.name}”"
        if found:
            text = f"In {done}: {counted(len(found), 'word pair')} linked only some of the time."
        elif annotation.done < 2:
            text = f"Mark some pairs of “{annotation.name}” as done, and they are compared here."
        else:
            text = f"In {done}, any two words are linked always or never."
        self.summary.setText(text)
        self.again.hide()
        self.order.setVisible(bool(found))
        self._found, self._listed = found, annotation.id
        self._list()

    def _reorder(self) -> None:
        self._list()
        self.table.scrollToTop()

    def _list(self) -> None:
        self.table.show_found(self._found[:: -1 if self.order.currentIndex() else 1])
