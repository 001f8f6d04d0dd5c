"""The status bar's jobs, each with its progress and Cancel, and how much of the work is done."""

from PySide6.QtWidgets import QProgressBar, QWidget

from wordweft_app.aligning import Aligning
from wordweft_app.jobs import Job
from wordweft_app.widgets import button, counted, keep_keys_on_pair, label, row
from wordweft_app.workspace import Workspace


class JobRow(QWidget):
    def __init__(self, job: Job) -> None:
        super().__init__()
        self._job = job
        self.text, self._bar = label(), QProgressBar(textVisible=False)
        self._bar.setFixedWidth(110)
        self.cancel = button("Cancel", job.cancel, "flat")
        keep_keys_on_pair(self.cancel)
        self.setLayout(row(self.text, self._bar, self.cancel))
        job.changed.connect(self._refresh)
        job.ended.connect(self.hide)
        job.ended.connect(self.deleteLater)
        self._refresh()

    def _refresh(self) -> None:
        job = self._job
        self._bar.setRange(0, job.total)
        self._bar.setValue(job.done)
        facts = [f"{job.done:,} of {job.total:,}", job.time_left] if job.total else []
        self.text.setText("  ·  ".join(filter(None, [job.title[:70] + "…" * (not facts), *facts])))


class ProgressBar(QWidget):
    def __init__(self, workspace: Workspace, aligning: Aligning) -> None:
        super().__init__()
        self._workspace, self._aligning = workspace, aligning
        self._jobs = row()
        self.left = label(role="muted")
        self.resume = button("Go on", aligning.resume, "flat")
        keep_keys_on_pair(self.resume)
        self.blind = label("Blind mode: runs and other annotations are hidden", "heading")
        self.done = label()
        layout = row(None, self._jobs, self.left, self.resume, self.blind, self.done)
        layout.setContentsMargins(0, 0, 8, 0)
        layout.setSpacing(12)
        self.setLayout(layout)
        self.setMinimumHeight(self.resume.sizeHint().height())
        workspace.job_started.connect(self._add)
        workspace.changed.connect(self._refresh)
        aligning.stopped.connect(self._refresh)
        self._refresh()

    def _add(self, job: Job) -> None:
        self._jobs.addWidget(JobRow(job))

    def _refresh(self) -> None:
        workspace, unfinished = self._workspace, self._aligning.unfinished
        if unfinished:
            least = min(run.aligned for run in unfinished)
            self.left.setText(f"{counted(workspace.size - least, 'pair')} left to align")
        self.left.setVisible(bool(unfinished))
        self.resume.setVisible(bool(unfinished))
        wanted = workspace.size - workspace.project.pairs.excluded
        self.done.setText(f"{workspace.annotation.done:,} of {wanted:,} done")
        self.blind.setVisible(workspace.blind)
