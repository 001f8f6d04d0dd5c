"""The form for a new fine-tuning, which estimates its time as it is filled in."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from wordweft.encoder import models
from wordweft.errors import ModelMissingError, WordweftError
from wordweft.operations.changes import Changes
from wordweft.tagging.model import models_needed
from wordweft.tuning import record
from wordweft.tuning.estimate import Pace
from wordweft.tuning.recipe import LIMITS, OBJECTIVES, Recipe
from wordweft_app.background.jobs import Job, Request
from wordweft_app.features.finetune.trainer import Trainer, TrainingRequest
from wordweft_app.widgets.basic import button, column, label, row
from wordweft_app.widgets.fields import FileField, model_field
from wordweft_app.widgets.forms import tick_box
from wordweft_app.workspace.derived import explained
from wordweft_app.workspace.workspace import Workspace

_TEXTS = ("This project's text", "Other parallel text", "Both")
_EXPLAINED = {
    "mlm": "guess hidden words in each sentence",
    "tlm": "guess hidden words with the translation in view",
    "self-training": "sharpen the links that the model finds itself",
    "supervised": "learn the links in the other text, or else the gold's",
}
_PAUSE_MS = 500


class RecipeForm(QWidget):
    started = Signal(object)
    """The new training's folder."""

    def __init__(self, workspace: Workspace, trainer: Trainer) -> None:
        super().__init__()
        self._workspace = workspace
        self._project, self._trainer, usual = workspace.project.path, trainer, Recipe()
        self._job: Job | None = None
        self._measured: dict[TrainingRequest, tuple[Pace, str]] = {}
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._measure)
        self.model, self.text = model_field(usual.model), QComboBox()
        self.text.addItems(_TEXTS)
        if workspace.gold and workspace.gold.done >= workspace.size:  # all are test pairs
            self.text.setCurrentIndex(1)
        hints = "Pairs, or source sentences", "Only if they are in a second file"
        self.files = [FileField(hint) for hint in hints]
        self.objectives = {
            name: tick_box(f"{title}: {_EXPLAINED[name]}", name in usual.objectives)
            for name, title in OBJECTIVES.items()
        }
        self.tagged = QCheckBox("Tagged: the model reads each word followed by its tag")
        self.sample = QSpinBox(maximum=int(LIMITS["sample"][1]), singleStep=1000)
        self.sample.setSpecialValueText("All")
        self.epochs = QSpinBox(minimum=1, maximum=int(LIMITS["epochs"][1]), value=usual.epochs)
        self.epochs.setToolTip("How many times the model reads the text (epochs).")
        self.name = QLineEdit()
        self.note, self.estimate = label(wrap=True), label(role="heading", wrap=True)
        self.problem = label(role="error", wrap=True)
        self.get_model = button("Get the model…", self._get_model)
        self.start = button("Start", self._start, "primary")
        self._form = form = QFormLayout()
        self._file_rows = [file.with_button() for file in self.files]
        for title, editor, widget in (
            ("Start from", self.model.editor, self.model.widget),
            ("Train on", self.text, self.text),
            ("File", self.files[0], self._file_rows[0]),
            ("Translations", self.files[1], self._file_rows[1]),
            ("Objectives", None, column(*self.objectives.values())),
            ("Input", None, self.tagged),
            ("Pairs at most", self.sample, row(self.sample, None)),
            ("Training passes", self.epochs, row(self.epochs, None)),
            ("Name", self.name, self.name),
        ):
            form.addRow(title, widget)
            if editor:
                editor.setAccessibleName(title)
        for signal in (
            *(box.currentTextChanged for box in (self.model.editor, self.text)),
            *(line.textChanged for line in (*self.files, self.name)),
            *(tick.toggled for tick in (*self.objectives.values(), self.tagged)),
            *(number.valueChanged for number in (self.sample, self.epochs)),
            trainer.changed,
        ):
            signal.connect(self._refresh)
        workspace.changed.connect(self._project_changed)
        heading = label("Teach a model your languages, for SimAlign and awesome-align", "heading")
        actions = row(None, self.get_model, self.start)
        self.setLayout(column(heading, form, None, self.note, self.estimate, self.problem, actions))

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop_measuring()

    def _project_changed(self, changes: Changes) -> None:
        """The window is free meanwhile, and the estimate depends on the text and the gold."""
        gold = self._workspace.gold
        if changes.text or changes.gold or (gold and gold.id in changes.layers):
            self._measured.clear()
            self._refresh()

    def _request(self) -> TrainingRequest:
        own, other = self.text.currentIndex() != 1, self.text.currentIndex() != 0
        if other and not self.files[0].path:
            raise WordweftError("Choose the file to train on.")
        recipe = Recipe(
            model=models.canonical(self.model.value()),
            tagged=self.tagged.isChecked(),
            objectives=tuple(name for name, tick in self.objectives.items() if tick.isChecked()),
            sample=self.sample.value(),
            epochs=self.epochs.value(),
        )
        models.find(recipe.model, full=True)
        files = tuple(file.path for file in self.files if other and file.path)
        return TrainingRequest(self._project, own, files, recipe)

    def _paced(self) -> TrainingRequest:
        """The request, without what makes no difference to the time for a pair."""
        request = self._request()
        return replace(request, recipe=replace(request.recipe, sample=0, epochs=1))

    def _folder(self) -> Path:
        folder = record.named(self.name.text().strip() or self.name.placeholderText())
        if record.is_training(folder):
            raise WordweftError(f"There is a model called {folder.name}; choose another name.")
        return folder

    def _refresh(self) -> None:
        for widget in self._file_rows:
            self._form.setRowVisible(widget, self.text.currentIndex() != 0)
        text = self.files[0].path if self.text.currentIndex() == 1 else None
        name = record.usual_name(self.model.value(), text or self._project, self.tagged.isChecked())
        self.name.setPlaceholderText(record.free_name(name))
        self._stop_measuring()
        try:
            self._folder()
            measured = self._measured.get(self._paced())
        except WordweftError as error:
            self._show(error=error)
            return
        if self._trainer.job:
            self._show("Another model is being trained. Wait for it, or cancel it.")
        elif measured:
            self._show(measured[0].sentence(self._request().recipe), measured[1], ready=True)
        elif self.isVisible():
            warns = self.objectives["supervised"].isChecked()  # of what it does to the gold
            self._show("Timing a few steps, to estimate how long it will take…", ready=not warns)
            self._pause.start()

    def _show(
        self,
        estimate: str = "",
        note: str = "",
        error: Exception | None = None,
        *,
        ready: bool = False,
    ) -> None:
        problem = explained(error) if error else ""
        for shown, text in ((self.estimate, estimate), (self.note, note), (self.problem, problem)):
            shown.setText(text)
            shown.setVisible(bool(text))
        self.get_model.setVisible(isinstance(error, ModelMissingError))
        self.start.setEnabled(ready)

    def _measure(self) -> None:
        def keep(measured: tuple[Pace, str]) -> None:
            self._measured[request] = measured
            self._refresh()

        request = self._paced()
        self._job = self._workspace.start(
            Request("Estimating", request.measure, in_worker=True, shown=False),
            on_result=keep,
            on_error=lambda error: self._show(error=error),
        )

    def _stop_measuring(self) -> None:
        self._pause.stop()
        if self._job:
            self._job.cancel()

    def _get_model(self) -> None:
        if not models.is_here(model := models.canonical(self.model.value()), full=True):
            self._workspace.model_requested.emit(self, model, self._get_tagger)
        else:
            self._get_tagger()

    def _get_tagger(self) -> None:
        needed = models_needed() if self.tagged.isChecked() else []
        self._workspace.with_models(self, needed, self._refresh)

    def _start(self) -> None:
        self._trainer.start(folder := self._folder(), self._request().train)
        self.name.clear()
        self.started.emit(folder)
