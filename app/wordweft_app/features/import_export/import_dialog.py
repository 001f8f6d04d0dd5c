"""Importing parallel text, as a new project or into the open one."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from wordweft.corpus import Corpus
from wordweft.formats import reader
from wordweft.formats.choices import Choices, Tell
from wordweft.operations import add
from wordweft.project.project import SUFFIX
from wordweft.text.wording import counted
from wordweft_app.features.import_export import additions
from wordweft_app.features.import_export.choices import ChoicesForm, WordsField
from wordweft_app.features.import_export.preview_dialog import PreviewDialog
from wordweft_app.features.import_export.reader import ReadSummary, create_project, send_pairs
from wordweft_app.widgets.basic import button, dropped_files, label, row
from wordweft_app.widgets.fields import FileField, LanguageBox
from wordweft_app.widgets.files import as_project, choose_new_project
from wordweft_app.widgets.forms import titled_form
from wordweft_app.workspace.workspace import Workspace


class _TextDialog(PreviewDialog):
    """Reads parallel text from up to three files."""

    def __init__(self, parent: QWidget, title: str, action: str, files: Sequence[Path]) -> None:
        given = reader.sort_files(files)
        super().__init__(parent, title, action, ChoicesForm())
        self.text = FileField("Both sides (XLSX, CSV, TSV, TMX, ||| and more), or the source")
        self.target = FileField("Only if the translations are in a file of their own")
        self.links = FileField("Optional gold links: Pharaoh (0-0 1-2 2?1), NAACL or GIZA++")
        self._files = {"Text file": self.text, "Target file": self.target, "Links file": self.links}
        self._top = titled_form(self._files)
        self._fill(given)
        for field in self._files.values():
            field.textChanged.connect(self.changed if field is self.links else self.file_changed)
        self.words = WordsField("Source"), WordsField("Target")
        for side in self.words:
            side.changed.connect(self.changed)
        self.setAcceptDrops(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_files(event):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if self.text.isEnabled():
            self._fill(reader.sort_files(dropped_files(event)))

    def _fill(self, files: Sequence[Path | None]) -> None:
        for field, file in zip(self._files.values(), files, strict=True):
            field.setText(str(file or ""))

    @property
    def _inputs(self) -> list[Path]:
        return [field.path for field in self._files.values() if field.path]

    @property
    def _characters(self) -> tuple[str, str]:
        return self.words[0].words.characters, self.words[1].words.characters

    def reader(self, choices: Choices) -> Callable[[Tell], Corpus] | None:
        if not (text := self.text.path):
            return None
        choices = replace(choices, words=(self.words[0].words, self.words[1].words))
        return partial(reader.read, text, self.target.path, self.links.path, choices)

    def understood(self, summary: ReadSummary) -> list[str]:
        gold = f"{summary.linked:,} with gold links" if summary.linked else "no gold links"
        first = len(summary.start.pairs)
        shown = f" The first {first} are shown." if first < summary.pairs else ""
        return [f"{counted(summary.pairs, 'pair')}, {gold}.{shown}"]


class ImportDialog(_TextDialog):
    def __init__(
        self, parent: QWidget, files: Sequence[Path], on_created: Callable[[Path], None]
    ) -> None:
        super().__init__(parent, "Import parallel text", "Import", files)
        self._on_created = on_created
        self.languages = source, target = LanguageBox(), LanguageBox()
        self.project = FileField()
        source.setAccessibleName("Source language")
        target.setAccessibleName("Target language")
        self.project.setAccessibleName("Save as")
        saving = label("   Save as"), self.project, button("Browse…", self._choose_project)
        bottom = row(label("Languages"), source, label("to"), target, *saving)
        self.begin(self._top, row(*self.words), bottom)

    def understood(self, summary: ReadSummary) -> list[str]:
        for box, code in zip(self.languages, summary.start.languages, strict=True):
            box.choose(code)
        if self.text.path and not self.project.isModified():
            self.project.setText(str(_free_path(self.text.path, self.target.path)))
        return super().understood(summary)

    def _choose_project(self) -> None:
        if path := choose_new_project(self, "Save the project as", self.project.text()):
            self.project.setText(str(path))
            self.project.setModified(True)

    def accept(self) -> None:
        if not self.project.path:
            self._choose_project()
            return
        path = as_project(self.project.path)
        source, target = (box.currentData() for box in self.languages)
        create = partial(create_project, path, (source, target), self._characters, self._inputs)
        self.use(create, partial(self._on_created, path))


class AddPairsDialog(_TextDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Add pairs", "Add", [])
        self._workspace = workspace
        for side, marks in zip(self.words, add.word_characters(workspace.project), strict=True):
            with QSignalBlocker(side):
                side.characters.setText(marks)
        self.begin(self._top, row(*self.words))

    def understood(self, summary: ReadSummary) -> list[str]:
        warnings = add.language_warnings(self._workspace.project, summary.start.languages)
        return [*super().understood(summary), *warnings]

    def accept(self) -> None:
        self.use(send_pairs, self._add)

    def _add(self) -> None:
        corpus = Corpus.of(self.pairs, self.alignments)
        additions.add_pairs(self._workspace, corpus, self._inputs, self._characters)


def _free_path(text: Path, target: Path | None) -> Path:
    """Beside the text if possible, and never over an earlier project."""
    folder = text.resolve().parent
    if not os.access(folder, os.W_OK):
        folder = Path.home()
    stem = "-".join(dict.fromkeys(path.stem for path in (text, target) if path))
    names = (f"{stem}-{n}{SUFFIX}" if n > 1 else stem + SUFFIX for n in count(1))
    return next(folder / name for name in names if not (folder / name).exists())
