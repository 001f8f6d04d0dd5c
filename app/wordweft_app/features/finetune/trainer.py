"""Fine-tuning in the background. A training outlives the dialog that started it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from wordweft import api
from wordweft.errors import WordweftError
from wordweft.progress import Progress, Report
from wordweft.tuning import estimate, examples, record
from wordweft.tuning.recipe import Recipe
from wordweft.tuning.record import Losses, Record, TrainingStep, is_training
from wordweft_app.background.jobs import Job, Request
from wordweft_app.workspace.workspace import Workspace


@dataclass(frozen=True, slots=True)
class TrainingRequest:
    """A training as it was asked for. Its methods run in the worker."""

    project: Path
    own: bool
    """Whether the project's own text is trained on."""
    files: tuple[Path, ...]
    """Extra text: none, a file of pairs, or source sentences and their translations."""
    recipe: Recipe

    def measure(self, _: Report) -> tuple[estimate.Pace, str]:
        """The pace, and what happens to the gold."""
        found = self._material()
        return estimate.measure(found, self.recipe, api.tag), found.note

    def train(self, folder: Path, report: Report) -> Path:
        from wordweft.tuning.training import finetune

        found = self._material()
        texts = [self.project, *self.files[:1]] if self.own else self.files[:1]
        return finetune(
            found.pairs,
            self.recipe,
            folder,
            gold=found.gold,
            held_out=found.held_out,
            tag=api.tag,
            origin=" and ".join(path.name for path in texts),
            report=report,
        )

    def _material(self) -> examples.TrainingText:
        extra = api.read(*self.files) if self.files else None
        supervised = "supervised" in self.recipe.objectives
        return examples.from_project(self.project, extra, own=self.own, supervised=supervised)


def resume(folder: Path, report: Report) -> Path:
    from wordweft.tuning import training

    return training.resume(folder, report=report)


class Trainer(QObject):
    """One training at a time, since one takes every core."""

    changed = Signal()
    """A training began, ended or was deleted."""
    stepped = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.job: Job | None = None
        self.folder: Path | None = None
        """Of the training that runs, or ran last."""
        self.losses: list[Losses] = []
        self.problem = ""

    @classmethod
    def of(cls, workspace: Workspace) -> "Trainer":
        return workspace.findChild(cls) or cls(workspace)

    def cancel(self) -> None:
        if self.job:
            self.job.cancel()

    def delete(self, folder: Path) -> None:
        record.delete(folder)
        self.problem = ""
        self.changed.emit()

    def start(self, folder: Path, work: Callable[[Path, Report], Path]) -> None:
        """The work is a request's `train`, or `resume`."""

        def step(step: TrainingStep) -> None:
            self.losses[step.done - 1 :] = [step.losses]
            job.advance(Progress(step.done, step.total, f"Fine-tuning {folder.name}"))
            self.stepped.emit()

        self.losses = [*Record.read(folder).losses] if is_training(folder) else []
        self.folder, self.problem = folder, ""
        request = Request("Preparing to fine-tune", work, (folder,), in_worker=True)
        job = self.job = self._workspace.start(
            request, on_part=step, on_result=self._finished, on_error=self._failed
        )
        job.ended.connect(self._ended)
        self.changed.emit()

    def _ended(self) -> None:
        self.job = None
        self.changed.emit()

    def _finished(self, folder: Path) -> None:
        self._workspace.told.emit(f"{folder.name} is fine-tuned, and is in the list of models.")

    def _failed(self, error: Exception) -> None:
        self.problem = str(error) if isinstance(error, WordweftError) else "The training failed."
        self.changed.emit()
        raise error  # shown in a box, since the dialog may be closed
