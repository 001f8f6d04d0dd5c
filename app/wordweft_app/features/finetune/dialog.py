"""Fine-tuning a model: a new training, and every one that runs, was stopped or has finished."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QStackedWidget, QWidget

from wordweft.aligners import catalogue
from wordweft.encoder import models
from wordweft.tuning import record
from wordweft_app.features.finetune.form import RecipeForm
from wordweft_app.features.finetune.panel import TrainingPanel
from wordweft_app.features.finetune.trainer import Trainer
from wordweft_app.widgets.basic import button, column, row
from wordweft_app.workspace.workspace import Workspace


class FinetuneDialog(QDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent)
        self.setWindowTitle("Fine-tune a model")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._owner, self._workspace, self._trainer = parent, workspace, Trainer.of(workspace)
        self._folders: list[Path | None] = []
        self.list = QListWidget()
        self.list.setAccessibleName("Trainings")
        self.list.setFixedWidth(210)
        self.list.setSpacing(3)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.form = RecipeForm(workspace, self._trainer)
        self.training = TrainingPanel(self._trainer, self._align)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.form)
        self._pages.addWidget(self.training)
        layout = row(column(self.list, button("Close", self.reject)), self._pages, margin=16)
        layout.setSpacing(16)
        self.setLayout(layout)
        self.resize(820, 520)
        self.list.currentRowChanged.connect(self._turn_to)
        self.form.started.connect(self._list)
        self._trainer.changed.connect(self._relist)
        stopped = (folder for folder in record.trainings() if not models.is_model(folder))
        self._list(self._trainer.folder or next(stopped, None))

    def open(self) -> None:
        """Leaves the window free to work in, and takes the place of one that is open already."""
        for other in self._owner.findChildren(FinetuneDialog):
            if other is not self:
                other.close()
        self.show()

    def _relist(self) -> None:
        self._list(self._folders[self.list.currentRow()])

    def _list(self, chosen: Path | None) -> None:
        trainer = self._trainer
        own = [trainer.folder] if trainer.folder and (trainer.job or trainer.problem) else []
        folders = sorted({*record.trainings(), *own})
        self._folders = [None, *folders]
        self.list.clear()
        self.list.addItems(["New training", *(f"{f.name}\n{self._state(f)}" for f in folders)])
        self.list.setCurrentRow(self._folders.index(chosen) if chosen in folders else 0)

    def _state(self, folder: Path) -> str:
        if self._trainer.job and folder == self._trainer.folder:
            return "training"
        return "finished" if models.is_model(folder) else "stopped"

    def _turn_to(self, place: int) -> None:
        if place < 0:
            return
        if folder := self._folders[place]:
            self.training.show_training(folder)
        self._pages.setCurrentWidget(self.training if folder else self.form)

    def _align(self, folder: Path) -> None:
        recipe = record.Record.read(folder).recipe
        aligner = catalogue.aligner(
            "simalign-itermax", model=folder, layer=recipe.layer, tagged=recipe.tagged
        )
        self.close()
        self._workspace.align_dialog_requested.emit(aligner)
