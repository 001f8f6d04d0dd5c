"""Listing only some occurrences: a random sample, or the examples of a cell of a cross-table."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFormLayout, QSpinBox, QWidget

from wordweft.analysis.occurrences import OccurrenceSequence
from wordweft.analysis.sampling import RandomSample
from wordweft.codes import CodedWords
from wordweft.progress import Report, reporting
from wordweft.project.project import Project
from wordweft_app.background.jobs import Job, Request
from wordweft_app.widgets.basic import Dialog, column, label
from wordweft_app.workspace.workspace import Workspace

_ABOUT = (
    "The same seed draws the same sample on any computer, so give it when you report your study. "
    "A larger sample with that seed holds the smaller one."
)
_MOST = 2**31 - 1


def _draw(path: Path, found: OccurrenceSequence, sample: RandomSample, report: Report) -> list[int]:
    with Project.open(path) as project:
        return sample.draw(project, found, report)


def _pick(found: OccurrenceSequence, wanted: frozenset[CodedWords], report: Report) -> list[int]:
    every = enumerate(reporting(found, report, len(found), every=10_000))
    return [n for n, each in every if each.coded_words in wanted]


class OccurrenceSubset(QObject):
    chosen = Signal()
    """Other occurrences are wanted."""
    ready = Signal()

    def __init__(self, parent: QObject, workspace: Workspace) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.sample: RandomSample | None = None
        self.cell: tuple[str, frozenset[CodedWords]] | None = None
        self._found: OccurrenceSequence | None = None
        self._numbers: list[int] | None = None
        self._job: Job | None = None

    @property
    def title(self) -> str:
        """Empty if all are listed."""
        if self.cell:
            return self.cell[0]
        return f"Sample, seed {self.sample.seed}" if self.sample else ""

    @property
    def busy(self) -> bool:
        return bool(self.title) and self._numbers is None

    def show_sample(self, sample: RandomSample | None) -> None:
        self.sample, self.cell = sample, None
        self._start_over()

    def show_cell(self, title: str, words: frozenset[CodedWords]) -> None:
        self.cell = title, words
        self._start_over()

    def widen(self) -> None:
        """From a cell back to the sample, and from that to all."""
        self.show_sample(self.sample if self.cell else None)

    def follow(self, found: OccurrenceSequence | None) -> None:
        """Takes all the occurrences once a search has ended, and None as one begins."""
        if self._job:
            self._job.cancel()
        self._found, self._numbers = found, None
        if found is None:
            return
        if self.cell:
            request = Request("Listing", _pick, (found, self.cell[1]), shown=False)
        elif self.sample:
            arguments = self._workspace.project.path, found, self.sample
            request = Request("Drawing the sample", _draw, arguments, shown=False)
        else:
            return
        self._job = self._workspace.start(request, on_result=self._take)

    def of(self, listed: OccurrenceSequence) -> OccurrenceSequence:
        return listed.among(self._numbers or []) if self.title else listed

    def _start_over(self) -> None:
        self.follow(self._found)
        self.chosen.emit()

    def _take(self, numbers: list[int]) -> None:
        self._numbers = numbers
        self.ready.emit()


class SampleDialog(Dialog):
    def __init__(
        self, parent: QWidget, start: RandomSample, then: Callable[[RandomSample], None]
    ) -> None:
        super().__init__(parent, "Draw a random sample", "Draw")
        self.count, self.seed = QSpinBox(minimum=1, maximum=_MOST), QSpinBox(maximum=_MOST)
        self.count.setValue(min(start.size, _MOST))
        self.seed.setValue(start.seed)
        form = QFormLayout()
        form.addRow("Occurrences", self.count)
        form.addRow("Seed", self.seed)
        self.setLayout(column(form, label(_ABOUT, "muted", wrap=True), self.buttons, margin=16))
        self.setMinimumWidth(380)
        self.count.selectAll()
        self.accepted.connect(lambda: then(RandomSample(self.count.value(), self.seed.value())))
