"""The consistency check: word pairs that are linked in some done pairs and not in others."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from wordweft.analysis.concordance import Lookup, Relation
from wordweft.analysis.consistency import Inconsistency, inconsistencies
from wordweft.analysis.phrases import exactly
from wordweft.errors import WordweftError
from wordweft.links import Side
from wordweft.progress import Report
from wordweft.project.layers import Annotation
from wordweft.project.project import Project
from wordweft.text.wording import counted
from wordweft_app.background.jobs import Request
from wordweft_app.features.concordance.words import WordTable
from wordweft_app.widgets.basic import column, label
from wordweft_app.widgets.notice import NoticeOr
from wordweft_app.widgets.rows import Role
from wordweft_app.workspace.derived import Derived
from wordweft_app.workspace.workspace import Workspace

_SENT = 2000  # rows in one message, which the window's process takes in at one go
_LINKED = 2  # the column


def _check(
    path: Path, annotation: Annotation, among: Sequence[int] | None, report: Report
) -> list[Inconsistency]:
    with Project.open(path) as project:
        found = inconsistencies(project, annotation, report, among)
    for start in range(0, len(found), _SENT):
        report(found[start : start + _SENT])
    return []


class _InconsistencyTable(WordTable):
    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__(
            "Inconsistent word pairs", ("Source", "Target", "Linked", "Unlinked"), (54, 68)
        )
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
        self.checking = Derived(self, workspace, self._request, lambda c: c.by_person)
        self.table, self.order = _InconsistencyTable(), QComboBox()
        self.order.addItems(["Mostly linked first", "Seldom linked first"])
        self.order.setAccessibleName("Order")
        self.order.activated.connect(self._list)
        self.order.activated.connect(self.table.scrollToTop)
        self.summary, found = label(role="muted", wrap=True), QWidget()
        found.setLayout(column(column(self.summary, self.order, margin=6), self.table))
        self.notice = NoticeOr(found, self.checking.restart_button())
        self.setLayout(column(self.notice))
        self.checking.changed.connect(self._refresh)

    def _request(self) -> Request[list[Inconsistency]]:
        workspace, annotation = self._workspace, self._workspace.annotation
        if annotation.done < 2:
            raise WordweftError(
                f"Mark some pairs of “{annotation.name}” as done, and they are compared here."
            )
        arguments = workspace.project.path, annotation, workspace.listing.studied
        return Request("Checking consistency", _check, arguments, in_worker=True)

    @property
    def _parts(self) -> list[list[Inconsistency]]:
        """Of the last check of this annotation, which may be out of date."""
        last, annotation = self.checking.finished, self._workspace.annotation
        return last.parts if last and last.request.arguments[1].id == annotation.id else []

    def _list(self) -> None:
        every = list(chain(*self._parts))
        self.table.show_found(every[::-1] if self.order.currentIndex() else every)

    def _refresh(self) -> None:
        """After a fix the old list stays, with the user's place in it, until the next is ready."""
        checking, annotation = self.checking, self._workspace.annotation
        if checking.complete or not self._parts:
            self._list()
        found = [] if checking.stopped or checking.problem else self.table.found
        done = f"In the {counted(annotation.done, 'done pair')} of “{annotation.name}”"
        if self._workspace.listing.studied:
            done = f"In the studied pairs that are done in “{annotation.name}”"
        if not checking.complete:
            text = checking.status
        elif found:
            text = f"{done}: {counted(len(found), 'word pair')} linked only some of the time."
        else:
            text = f"{done}, any two words are linked always or never."
        self.summary.setText(text)
        self.notice.say("" if found else text)
