"""Importing parallel text, as a new project or into the open one."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from platformdirs import user_documents_path
from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from wordweft.corpus import Corpus
from wordweft.errors import WordweftError
from wordweft.files import can_write_in
from wordweft.formats import reader
from wordweft.formats.choices import Choices, Layout
from wordweft.formats.documents import WrittenText
from wordweft.operations import add
from wordweft.pairing import inputs
from wordweft.pairing.inputs import Split
from wordweft.project.project import SUFFIX
from wordweft.sets.making import holds_several
from wordweft_app.features.import_export import additions
from wordweft_app.features.import_export.reader import create_project, send_pairs
from wordweft_app.features.import_export.set_dialog import SetDialog
from wordweft_app.features.import_export.text_dialog import TextDialog
from wordweft_app.widgets.basic import Dialog, button, dropped_files, label, row
from wordweft_app.widgets.fields import FileField
from wordweft_app.widgets.files import as_project, choose_new_project
from wordweft_app.widgets.language_box import LanguageSearchBox
from wordweft_app.workspace.workspace import Workspace


def dialog_for(
    parent: QWidget, files: Sequence[Path], on_created: Callable[[Path], None]
) -> Dialog:
    return (SetDialog if _are_many(files) else ImportDialog)(parent, files, on_created)


def _are_many(files: Sequence[Path]) -> bool:
    """Whether they are more than a text, its translation and their links."""
    try:
        reader.sort_files(files)
    except WordweftError:
        return len(files) > 2
    return False


class ImportDialog(TextDialog):
    def __init__(
        self, parent: QWidget, files: Sequence[Path], on_created: Callable[[Path], None]
    ) -> None:
        super().__init__(parent, "Import parallel text", "Import", files)
        self._on_created = on_created
        self.languages = source, target = LanguageSearchBox(), LanguageSearchBox()
        self._filled = ["", ""]
        """What was put in the boxes. Anything else there is the user's word, and stays."""
        self.form.swap_sides.toggled.connect(self._swap_languages)
        self.project = FileField()
        source.setAccessibleName("Source language")
        target.setAccessibleName("Target language")
        self.project.setAccessibleName("Save as")
        saving = label("   Save as"), self.project, button("Browse…", self._choose_project)
        bottom = row(label("Languages"), source, label("to"), target, *saving)
        self.as_set = button("Import all the languages as a set…", self._offer_taken, "primary")
        self.as_set.hide()
        self.begin(self.top, row(None, self.as_set), row(*self.words), bottom)

    def answered(self, layout: Layout) -> None:
        advice = "has several columns", "holds both languages", "is a workbook"
        two_of_pairs = self.target.path and any(x in self.message.text() for x in advice)
        self.as_set.setVisible(holds_several(layout) or bool(two_of_pairs))

    def changed(self) -> None:
        self.as_set.hide()
        super().changed()

    def dropEvent(self, event: QDropEvent) -> None:
        if _are_many(files := dropped_files(event)):
            self._import_set(files)
        else:
            super().dropEvent(event)

    def _offer_taken(self) -> None:
        self._import_set([path for path in (self.text.path, self.target.path) if path])

    def _import_set(self, files: Sequence[Path]) -> None:
        said, parent = self.form.choices, self.parentWidget()
        words = self.words[0].words, self.words[1].words
        choices = Choices(words, sheet=said.sheet, header=said.header, encoding=said.encoding)
        self.done(0)
        SetDialog(parent or self, files, self._on_created, choices).open()

    def found_languages(self, codes: tuple[str, str]) -> list[str]:
        for box, filled, code in zip(self.languages, self._filled, codes, strict=True):
            if box.language == filled:
                box.choose(code)
        self._filled = list(codes)
        if not self.project.isModified():
            self.project.setText(str(self._usual_path()))
        return []

    def _swap_languages(self) -> None:
        self._filled.reverse()
        for box, code in zip(
            self.languages, [b.language for b in self.languages][::-1], strict=True
        ):
            box.choose(code)

    def _usual_path(self) -> Path:
        """Beside the text."""
        texts = [path for path in (self.text.path, self.target.path) if path]
        stem = "-".join(dict.fromkeys(path.stem for path in texts))
        return _free_path(texts[0].resolve().parent, stem) if texts else Path()

    def _choose_project(self) -> None:
        if path := choose_new_project(self, "Save the project as", self.project.text()):
            self.project.setText(str(path))
            self.project.setModified(True)

    def accept(self) -> None:
        if not self.project.path:
            self._choose_project()
            return
        path = as_project(self.project.path)
        source, target = (box.language for box in self.languages)
        about = (source, target), self.characters, self.inputs, bool(self.pane.review)
        self.use(partial(create_project, path, *about), partial(self._on_created, path))


class PastedDialog(ImportDialog):
    """One sentence and its translation need no review, and are imported at once."""

    def __init__(
        self, parent: QWidget, source: str, target: str, on_created: Callable[[Path], None]
    ) -> None:
        self._texts = WrittenText.typed(source), WrittenText.typed(target)
        super().__init__(parent, [], on_created)
        self.setAcceptDrops(False)
        for part in self.file_rows.values():
            self.top.setRowVisible(part, False)
        self.split.setCurrentIndex(self.split.findData("sentences"))
        for _ in range(self.split.currentIndex()):  # there are no files to take as they stand
            self.split.removeItem(0)
        self.changed()

    def pairing(self, split: Split, choices: Choices) -> tuple[Any, ...] | None:
        return inputs.review, self._texts, split, None

    def reviewed(self) -> None:
        super().reviewed()
        if (review := self.pane.review) and all(len(text) == 1 for text in review.documents):
            self.accept()

    def _usual_path(self) -> Path:
        return _free_path(user_documents_path(), "Pasted text")


class AddPairsDialog(TextDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Add pairs", "Add", [], workspace.worker)
        self._workspace = workspace
        for side, marks in zip(self.words, add.word_characters(workspace.project), strict=True):
            with QSignalBlocker(side):
                side.characters.setText(marks)
        self.begin(self.top, row(*self.words))

    def found_languages(self, codes: tuple[str, str]) -> list[str]:
        return add.language_warnings(self._workspace.project, codes)

    def accept(self) -> None:
        self.use(send_pairs, self._add)

    def _add(self) -> None:
        corpus = Corpus.of(self.pairs, self.alignments)
        additions.add_pairs(self._workspace, corpus, self.inputs, self.characters)


def _free_path(folder: Path, stem: str) -> Path:
    """In the folder if possible, and never over an earlier project."""
    if not can_write_in(folder):
        folder = Path.home()
    names = (f"{stem}-{n}{SUFFIX}" if n > 1 else stem + SUFFIX for n in count(1))
    return next(folder / name for name in names if not (folder / name).exists())
