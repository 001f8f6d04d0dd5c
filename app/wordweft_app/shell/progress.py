"""The status bar's jobs, each with its progress and Cancel, and how much of the work is done."""

from PySide6.QtWidgets import QProgressBar, QWidget

from wordweft_app.background.jobs import Job
from wordweft_app.widgets.basic import button, keep_keys_on_pair, label, row
from wordweft_app.workspace.workspace import Workspace


class JobRow(QWidget):
    def __init__(self, job: Job) -> None:
        super().__init__()
        self._job = job
        self.text, self._bar = label(), QProgressBar(textVisible=False)
        self._bar.setFixedWidth(110)
        self._bar.setAccessibleName("Progress")
        self.cancel = button("Cancel", job.cancel, "flat")
        keep_keys_on_pair(self.cancel)
        self.setLayout(row(self.text, self._bar, self.cancel))
        job.changed.connect(self._refresh)
        job.ended.connect(self.hide)
        job.ended.connect(self.deleteLater)
        self._refresh()

    def _refresh(self) -> None:
        progress = self._job.progress
        done, total, title = progress.done, progress.total, progress.stage[:70]
        self._bar.setRange(0, total)
        self._bar.setValue(done)
        facts = filter(None, [title, f"{done:,} of {total:,}", self._job.time_left])
        self.text.setText("  ·  ".join(facts) if total else f"{title}…")


class ProgressBar(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._jobs, self._parts = workspace, row(), row()
        self.blind = label("Blind mode: runs and other annotations are hidden", "heading")
        self.done = label()
        layout = row(None, self._jobs, self._parts, self.blind, self.done)
        layout.setContentsMargins(0, 0, 8, 0)
        layout.setSpacing(12)
        self.setLayout(layout)
        self.setMinimumHeight(button("Cancel", role="flat").sizeHint().height())
        workspace.job_started.connect(lambda job: self._jobs.addWidget(JobRow(job)))
        workspace.layers_changed.connect(self._refresh)
        workspace.changed.connect(self._refresh)
        self._refresh()

    def add(self, parts: list[QWidget]) -> None:
        for part in parts:
            self._parts.addWidget(part)

    def _refresh(self) -> None:
        workspace = self._workspace
        wanted = workspace.size - workspace.project.pairs.excluded
        self.done.setText(f"{workspace.annotation.done:,} of {wanted:,} done")
        self.blind.setVisible(workspace.blind)
