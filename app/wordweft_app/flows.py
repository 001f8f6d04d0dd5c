"""The actions on an open project that take a dialog or several steps."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QInputDialog

from wordweft.aligners import catalogue
from wordweft.aligners.catalogue import Aligner
from wordweft.encoder import models
from wordweft.errors import ModelMissingError, UnreadableScriptError
from wordweft.files import check_writable, read_bytes, replacing
from wordweft_app import layering
from wordweft_app.dialogs.align import AlignDialog
from wordweft_app.dialogs.export import ExportDialog
from wordweft_app.dialogs.messages import offer, show_error
from wordweft_app.views.explorer import Explorer

_HEADS = "Weft heads (*.safetensors)"


def choose_aligners(explorer: Explorer) -> None:
    AlignDialog(explorer, explorer.workspace.size, partial(align, explorer)).open()


def align(explorer: Explorer, aligners: Sequence[Aligner]) -> None:
    with_models(explorer, aligners, partial(explorer.aligning.start, aligners))


def with_models(explorer: Explorer, aligners: Iterable[Aligner], then: Callable[[], None]) -> None:
    """Gets each model that is missing, and then goes on."""
    missing = [a for a in aligners if not models.is_here(a.model)]
    if not missing:
        then()
        return
    from wordweft_app.dialogs.models import ModelDialog  # the only way to the network

    rest = partial(with_models, explorer, missing, then)
    ModelDialog(explorer, missing[0].model, rest).open()


def aligning_failed(explorer: Explorer, error: Exception, aligners: Sequence[Aligner]) -> None:
    if isinstance(error, UnreadableScriptError) and (model := error.alternative):
        others = [a.configured(model=model) for a in aligners]
        text = f"{error} Nothing was aligned. {models.title(model)} reads many more scripts."
        offer(explorer, text, f"Use {models.title(model)}", partial(align, explorer, others))
    elif isinstance(error, ModelMissingError):
        with_models(explorer, aligners, explorer.aligning.resume)
    else:
        show_error(explorer, error)


def learn(explorer: Explorer) -> None:
    with_models(explorer, [catalogue.aligner()], explorer.learning.learn)


def learned_head(explorer: Explorer) -> bytes | None:
    run = explorer.workspace.run
    return explorer.workspace.project.results.head(run.id) if run else None


def save_head(explorer: Explorer) -> None:
    project = explorer.workspace.project.path
    default = str(project.with_suffix(".safetensors"))
    chosen, _ = QFileDialog.getSaveFileName(explorer, "Save what Weft learned", default, _HEADS)
    if chosen and (head := learned_head(explorer)):
        check_writable(Path(chosen), [project])
        with replacing(Path(chosen)) as draft:
            draft.write_bytes(head)
        explorer.workspace.told.emit(f"Saved the head to {chosen}")


def reuse_head(explorer: Explorer) -> None:
    if chosen := QFileDialog.getOpenFileName(explorer, "Align with a saved head", "", _HEADS)[0]:
        align(explorer, [catalogue.aligner().with_head(read_bytes(Path(chosen)))])


def export(explorer: Explorer) -> None:
    ExportDialog(explorer, explorer.workspace).open()


def add_annotation(explorer: Explorer) -> None:
    if name := _ask_name(explorer, "New annotation", "Annotation"):
        layering.add_annotation(explorer.workspace, name)


def rename_layer(explorer: Explorer) -> None:
    if name := _ask_name(explorer, "Rename layer", explorer.workspace.layer.name):
        layering.rename(explorer.workspace, name)


def go_to_pair(explorer: Explorer) -> None:
    workspace = explorer.workspace
    number, accepted = QInputDialog.getInt(
        explorer, "Go to pair", "Pair number", workspace.entry.position + 1, 1, workspace.size
    )
    if accepted:
        workspace.go_to(number - 1)


def _ask_name(explorer: Explorer, title: str, default: str) -> str:
    name, accepted = QInputDialog.getText(explorer, title, "Name", text=default)
    return name.strip()[:100] if accepted else ""
