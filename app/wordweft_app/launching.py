"""Starting runs and lessons: getting what they need, and offering a way on if they fail."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from wordweft import deriving, runs
from wordweft.aligners import catalogue
from wordweft.aligners.catalogue import Aligner
from wordweft.encoder import models
from wordweft.errors import (
    AmbiguousLinksError,
    ModelMissingError,
    SwappedLinksError,
    UnreadableScriptError,
)
from wordweft.files import read_bytes, replacing
from wordweft_app import tagging
from wordweft_app.dialogs.align import AlignDialog
from wordweft_app.dialogs.combine import CombineDialog
from wordweft_app.dialogs.files import choose_output
from wordweft_app.dialogs.messages import offer, show_error
from wordweft_app.dialogs.models import with_models
from wordweft_app.views.explorer import Explorer

_HEADS = "Weft heads (*.safetensors)"


def choose_aligners(explorer: Explorer, first: Aligner | None = None) -> None:
    start = partial(align, explorer)
    AlignDialog(explorer, explorer.workspace.size, start, first or catalogue.aligner()).open()


def rerun(explorer: Explorer) -> None:
    """Makes a new run like the one that is shown, whose settings can be changed first."""
    workspace = explorer.workspace
    if workspace.run:
        aligner = runs.aligner_of(workspace.project, workspace.run)
        if aligner.id in catalogue.ALIGNERS:
            choose_aligners(explorer, aligner)
        else:
            align(explorer, [aligner])


def align(explorer: Explorer, aligners: Sequence[Aligner]) -> None:
    """First gets any model that is missing, and any tags."""
    needed = [aligner.model for aligner in aligners]
    start = partial(explorer.aligning.start, aligners)
    if any(aligner.needs_tags for aligner in aligners) and tagging.has_gaps(explorer.workspace):
        with_models(
            explorer, [*needed, "labse"], partial(tagging.fill_gaps, explorer.workspace, start)
        )
    else:
        with_models(explorer, needed, start)


def aligning_failed(explorer: Explorer, error: Exception, aligners: Sequence[Aligner]) -> None:
    """Offers a way on, where there is one."""

    def retry(setting: str, value: object) -> Callable[[], None]:
        change = {setting: value}
        changed = [a.configured(**change) if hasattr(a.settings, setting) else a for a in aligners]
        return partial(align, explorer, changed)

    imported = any(aligner.id == catalogue.IMPORTED.id for aligner in aligners)
    match error:
        case UnreadableScriptError(alternative=str(model)):
            name = models.title(model)
            text = f"{error} Nothing was aligned. {name} reads many more scripts."
            offer(explorer, text, {f"Use {name}": retry("model", model)})
        case SwappedLinksError() if imported:
            offer(explorer, str(error), {"Read them target first": retry("swap", True)})
        case AmbiguousLinksError() if imported:
            offer(explorer, str(error), {f"From {n}": retry("counted_from", n) for n in (0, 1)})
        case ModelMissingError():
            with_models(explorer, [a.model for a in aligners], explorer.aligning.resume)
        case _:
            show_error(explorer, error)


def combine(explorer: Explorer) -> None:
    aligning = explorer.aligning
    aligning.release()
    CombineDialog(explorer, aligning.finished, aligning.start).open()


def import_run(explorer: Explorer) -> None:
    if chosen := QFileDialog.getOpenFileName(explorer, "Import another tool's links as a run")[0]:
        explorer.aligning.start([deriving.outside(Path(chosen))])


def learn(explorer: Explorer) -> None:
    with_models(explorer, [catalogue.aligner().model], explorer.learning.learn)


def save_head(explorer: Explorer) -> None:
    project, run = explorer.workspace.project, explorer.workspace.run
    path = choose_output(explorer, project, "Save what Weft learned", ".safetensors", _HEADS)
    if path and run and (head := project.results.head(run.id)):
        with replacing(path, unnamed=True) as draft:
            draft.write_bytes(head)
        explorer.workspace.told.emit(f"Saved the head to {path}")


def reuse_head(explorer: Explorer) -> None:
    if chosen := QFileDialog.getOpenFileName(explorer, "Align with a saved head", "", _HEADS)[0]:
        align(explorer, [catalogue.aligner().with_head(read_bytes(Path(chosen)))])
