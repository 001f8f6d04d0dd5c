"""Starting runs and learning: getting what they need, and offering a way on if they fail."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from wordweft.aligners import catalogue
from wordweft.aligners.catalogue import Aligner
from wordweft.encoder import models, small
from wordweft.errors import (
    AmbiguousLinksError,
    ModelMissingError,
    SwappedLinksError,
    UnclearLanguageError,
    UnreadableScriptError,
)
from wordweft.files import read_bytes, replacing
from wordweft.operations import derived_runs, runs
from wordweft.operations.tag import has_gaps
from wordweft.tagging.model import models_needed
from wordweft_app.features.align import tagger
from wordweft_app.features.align.combine_dialog import CombineDialog
from wordweft_app.features.align.dialog import AlignDialog
from wordweft_app.features.align.language_dialog import LanguageDialog
from wordweft_app.features.align.learner import Learner
from wordweft_app.features.align.runner import Runner
from wordweft_app.widgets.files import choose_output
from wordweft_app.widgets.messages import offer, show_error
from wordweft_app.workspace.workspace import Workspace

_HEADS = "What Weft learned (*.safetensors)"


class AlignCommands(QObject):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(workspace)
        self._workspace, self._parent = workspace, parent
        self.runner = Runner(workspace)
        self.learner = Learner(workspace, self.runner)
        self.runner.failed.connect(self._failed)
        workspace.align_requested.connect(self.align)
        workspace.resume_requested.connect(self.runner.resume)
        workspace.align_dialog_requested.connect(self.choose_aligners)

    def choose_aligners(self, first: Aligner | None = None) -> None:
        first = first or catalogue.aligner()
        AlignDialog(self._parent, self._workspace.size, self.align, first).open()

    def rerun(self) -> None:
        """Makes a new run like the one that is shown, whose settings can be changed first."""
        workspace = self._workspace
        if workspace.run:
            aligner = runs.aligner_of(workspace.project, workspace.run)
            if aligner.id in catalogue.ALIGNERS:
                self.choose_aligners(aligner)
            else:
                self.align([aligner])

    def align(self, aligners: Sequence[Aligner]) -> None:
        """First gets any model that is missing, and any tags."""
        needed = [aligner.model for aligner in aligners]
        start = partial(self.runner.start, aligners)
        if any(a.needs_tags for a in aligners) and has_gaps(self._workspace.project):
            needed += models_needed()
            start = partial(tagger.fill_gaps, self._parent, self._workspace, start)
        self._workspace.with_models(self._parent, needed, start)

    def _failed(self, error: Exception, aligners: Sequence[Aligner]) -> None:
        """Offers a way on, where there is one."""

        def retry(setting: str, value: object) -> Callable[[], None]:
            change = {setting: value}
            changed = [
                a.configured(**change) if hasattr(a.settings, setting) else a for a in aligners
            ]
            return partial(self.align, changed)

        imported = any(aligner.id == catalogue.IMPORTED.id for aligner in aligners)
        match error:
            case UnreadableScriptError(alternative=str(model)):
                name = models.title(model)
                text = f"{error} Nothing was aligned. {name} reads many more scripts."
                offer(self._parent, text, {f"Use {name}": retry("model", model)})
            case UnclearLanguageError():
                again = partial(self.align, aligners)
                LanguageDialog(self._parent, self._workspace, error, again).open()
            case SwappedLinksError() if imported:
                offer(self._parent, str(error), {"Read them target first": retry("swap", True)})
            case AmbiguousLinksError() if imported:
                offer(
                    self._parent,
                    str(error),
                    {f"From {n}": retry("counted_from", n) for n in (0, 1)},
                )
            case models.SmallModelError():
                again = partial(self.align, aligners)
                self._workspace.model_requested.emit(self._parent, small.MODEL, again)
            case ModelMissingError():
                self._workspace.with_models(
                    self._parent, [a.model for a in aligners], self.runner.resume
                )
            case _:
                show_error(self._parent, error)

    def combine(self) -> None:
        self.runner.release()
        CombineDialog(self._parent, self.runner.finished, self.runner.start).open()

    def import_run(self) -> None:
        if chosen := QFileDialog.getOpenFileName(
            self._parent, "Import another tool's links as a run"
        )[0]:
            self.runner.start([derived_runs.outside(Path(chosen))])

    def learn(self) -> None:
        self._workspace.with_models(self._parent, [catalogue.aligner().model], self.learner.learn)

    def save_head(self) -> None:
        project, run = self._workspace.project, self._workspace.run
        path = choose_output(
            self._parent, project, "Save what Weft learned", ".safetensors", _HEADS
        )
        if path and run and (head := project.results.head(run.id)):
            with replacing(path, unnamed=True) as draft:
                draft.write_bytes(head)
            self._workspace.told.emit(f"Saved what Weft learned to {path}")

    def reuse_head(self) -> None:
        if chosen := QFileDialog.getOpenFileName(
            self._parent, "Align with what Weft learned", "", _HEADS
        )[0]:
            self.align([catalogue.aligner().with_head(read_bytes(Path(chosen)))])
