"""One training: its losses, how far it has come, and what can be done with it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QProgressBar, QWidget

from wordweft.encoder import models
from wordweft.errors import WordweftError
from wordweft.tuning import record
from wordweft_app.features.finetune.losses import LossPlot
from wordweft_app.features.finetune.trainer import Trainer, resume
from wordweft_app.widgets.basic import button, column, label, row
from wordweft_app.widgets.messages import offer


class TrainingPanel(QWidget):
    def __init__(self, trainer: Trainer, align: Callable[[Path], None]) -> None:
        super().__init__()
        self._trainer = trainer
        self._folder = Path()
        self._record: record.Record | None = None
        self.heading, self.summary = label(role="heading", wrap=True), label(wrap=True)
        self.status, self.problem = label(role="muted", wrap=True), label(role="error", wrap=True)
        self.plot, self.bar = LossPlot(), QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.cancel = button("Cancel training", trainer.cancel)
        self.resume = button("Resume", lambda: trainer.start(self._folder, resume), "primary")
        self.align = button("Align with it…", lambda: align(self._folder), "primary")
        self.reveal = button("Show folder", self._reveal)
        self.delete = button("Delete…", self._ask_to_delete)
        actions = row(self.reveal, self.delete, None, self.cancel, self.resume, self.align)
        layout = column(
            self.heading, self.summary, self.plot, self.bar, self.status, self.problem, actions
        )
        layout.setStretchFactor(self.plot, 1)
        self.setLayout(layout)
        trainer.stepped.connect(self._refresh)

    def show_training(self, folder: Path) -> None:
        self._folder, self._record = folder, None
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.isVisible():  # light or dark
            self._refresh()

    def _refresh(self) -> None:
        folder, trainer = self._folder, self._trainer
        job = trainer.job if folder == trainer.folder else None
        problem = trainer.problem if folder == trainer.folder else ""
        begun, finished = record.is_training(folder), models.is_model(folder)
        try:
            found = self._record = self._record or (record.Record.read(folder) if begun else None)
        except WordweftError as error:
            found, problem = None, str(error)
        steps = found.steps if found else 0
        losses = trainer.losses if job else found.losses if found else ()
        if job and job.progress.total:
            step = ", ".join(filter(None, [f"{job.progress.done:,} of {steps:,}", job.time_left]))
            status = f"Step {step}. You can close this and go on working."
        elif job:
            status = "Preparing the text and the model…"
        elif finished:
            status = "Finished. It is in the Align dialog's list of models."
        else:
            saved = f"{len(losses):,} of {steps:,} steps"
            status = f"Stopped. It resumes from its last checkpoint, after {saved}."
        self.heading.setText(folder.name)
        self.summary.setText(found.summary if found else "")
        self.status.setText(status if job or finished or found else "")
        self.problem.setText(problem)
        self.plot.draw(losses, steps)
        self.bar.setRange(0, job.progress.total if job else max(steps, 1))
        self.bar.setValue(len(losses))
        self.resume.setEnabled(not trainer.job)
        for widget, shown in (
            (self.problem, problem),
            (self.cancel, job),
            (self.resume, found and not job and not finished),
            (self.align, finished),
            (self.reveal, begun),
            (self.delete, begun and not job),
        ):
            widget.setVisible(bool(shown))

    def _reveal(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self._folder))

    def _ask_to_delete(self) -> None:
        text = f"Delete {self._folder.name}? Runs that it made are kept, but can't be run again."
        offer(self, text, {"Delete": partial(self._trainer.delete, self._folder)})
