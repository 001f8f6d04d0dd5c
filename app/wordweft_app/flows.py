"""The actions on an open project that take a dialog or several steps."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QInputDialog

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
from wordweft.files import check_writable, read_bytes, replacing
from wordweft.links import Side
from wordweft.project.layers import Run
from wordweft_app import editing, layering, tagging
from wordweft_app.dialogs.align import AlignDialog
from wordweft_app.dialogs.combine import CombineDialog
from wordweft_app.dialogs.export import ExportDialog
from wordweft_app.dialogs.messages import offer, show_error
from wordweft_app.dialogs.tagging import TagDialog
from wordweft_app.places import suggested_path
from wordweft_app.views.explorer import Explorer

_UPOS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
_HEADS = "Weft heads (*.safetensors)"


def choose_aligners(explorer: Explorer) -> None:
    AlignDialog(explorer, explorer.workspace.size, partial(align, explorer)).open()


def rerun(explorer: Explorer) -> None:
    """Makes a new run like the one that is shown, whose settings can be changed first."""
    workspace = explorer.workspace
    if workspace.run:
        aligner = runs.aligner_of(workspace.project, workspace.run)
        if aligner.id in catalogue.ALIGNERS:
            AlignDialog(explorer, workspace.size, partial(align, explorer), aligner).open()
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


def with_models(explorer: Explorer, needed: Iterable[str], then: Callable[[], None]) -> None:
    missing = [model for model in needed if model and not models.is_here(model)]
    if not missing:
        then()
        return
    from wordweft_app.dialogs.models import ModelDialog

    ModelDialog(explorer, missing[0], partial(with_models, explorer, missing, then)).open()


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


def finished_runs(explorer: Explorer) -> list[Run]:
    aligning = explorer.aligning
    return [r for r in explorer.workspace.runs if aligning.aligned(r) == explorer.workspace.size]


def combine(explorer: Explorer) -> None:
    explorer.aligning.release()
    CombineDialog(explorer, finished_runs(explorer), explorer.aligning.start).open()


def import_run(explorer: Explorer) -> None:
    if chosen := QFileDialog.getOpenFileName(explorer, "Import another tool's links as a run")[0]:
        explorer.aligning.start([deriving.outside(Path(chosen))])


def choose_tagger(explorer: Explorer) -> None:
    def start(tagger: str, packs: dict[Side, Path]) -> None:
        needed = ["labse"] * (tagger == "builtin")
        with_models(explorer, needed, partial(tagging.tag, explorer.workspace, tagger, packs))

    TagDialog(explorer, explorer.workspace, start).open()


def set_tag(explorer: Explorer) -> None:
    """Offers the tags in use in this pair, or else the universal ones; any other can be typed."""
    workspace = explorer.workspace
    if not (token := workspace.selection.cursor):
        return
    tags = workspace.shown.pair.side(token.side).tags
    universal = not tags or tags.tagset in ("UPOS", "")
    choices = sorted({*(tags.values if tags else ()), *_UPOS.split() * universal})
    current = choices.index(tags.values[token.place]) if tags else 0
    tag, accepted = QInputDialog.getItem(explorer, "Set tag", "Tag", choices, current)
    if accepted:
        editing.set_tag(workspace, "".join(tag.split()))


def learn(explorer: Explorer) -> None:
    with_models(explorer, [catalogue.aligner().model], explorer.learning.learn)


def learned_head(explorer: Explorer) -> bytes | None:
    run = explorer.workspace.run
    return explorer.workspace.project.results.head(run.id) if run else None


def save_head(explorer: Explorer) -> None:
    project = explorer.workspace.project.path
    default = suggested_path(project, ".safetensors")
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
    explorer.aligning.release()
    ExportDialog(explorer, explorer.workspace).open()


def add_pairs(explorer: Explorer) -> None:
    from wordweft_app.dialogs.importing import ImportDialog

    ImportDialog(explorer, [], lambda _: None, append_to=explorer.workspace).open()


def import_annotation(explorer: Explorer) -> None:
    from wordweft_app.dialogs import links

    links.import_annotation(explorer, explorer.workspace)


def merge(explorer: Explorer) -> None:
    from wordweft_app.dialogs.merge import merge_copy

    merge_copy(explorer, explorer.workspace)


def copy_figure(explorer: Explorer) -> None:
    from wordweft_app.dialogs import figure

    figure.copy_figure(explorer.workspace)


def look_up(explorer: Explorer) -> None:
    workspace = explorer.workspace
    chosen = workspace.selection.active
    words = sorted(set(map(workspace.shown.alignment.word, chosen)))
    text = " ".join(workspace.entry.pair.side(chosen[0].side).tokens[words[0] : words[-1] + 1])
    explorer.pages.turn_to("Concordance").look_up(text, chosen[0].side)


def add_annotation(explorer: Explorer) -> None:
    if name := _ask_name(explorer, "New annotation", "Annotation"):
        layering.add_annotation(explorer.workspace, name)


def rename_layer(explorer: Explorer) -> None:
    if name := _ask_name(explorer, "Rename layer", explorer.workspace.layer.name):
        layering.rename(explorer.workspace, name)


def delete_layer(explorer: Explorer) -> None:
    workspace = explorer.workspace
    delete = partial(layering.delete, workspace)
    if workspace.editable:
        text = f"Delete the annotation “{workspace.layer.name}” and all its links?"
        offer(explorer, text, {"Delete": delete})
    else:
        delete()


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
