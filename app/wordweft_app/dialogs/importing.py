"""Importing parallel text, as a new project or into the open one."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QFormLayout, QWidget

from wordweft import languages
from wordweft.corpus import Corpus
from wordweft.formats import reader
from wordweft.formats.choices import Choices, Tell
from wordweft.project.project import SUFFIX
from wordweft_app.dialogs.choices import ChoicesForm
from wordweft_app.dialogs.fields import FileField, LanguageBox
from wordweft_app.dialogs.previewing import PreviewDialog
from wordweft_app.reading import PREVIEWED, Summary, create_project, send_pairs
from wordweft_app.widgets import button, counted, label, row
from wordweft_app.workspace import Workspace


class ImportDialog(PreviewDialog):
    def __init__(
        self,
        parent: QWidget,
        files: Sequence[Path],
        on_created: Callable[[Path], None],
        append_to: Workspace | None = None,
    ) -> None:
        given = reader.sort_files(files)
        titles = ("Add pairs", "Add") if append_to else ("Import parallel text", "Import")
        super().__init__(parent, *titles, ChoicesForm())
        self._on_created, self._workspace = on_created, append_to
        self.text = FileField("Both sides (XLSX, CSV, TSV, TMX, ||| and more), or the source")
        self.target = FileField("Only if the translations are in a file of their own")
        self.links = FileField("Optional gold links: Pharaoh (0-0 1-2 2?1), NAACL or GIZA++")
        self.languages = LanguageBox(), LanguageBox()
        self.project = FileField()
        top = QFormLayout()
        for title, field, file in zip(("Text", "Target", "Links"), self._files, given, strict=True):
            top.addRow(title, field.with_button())
            field.setAccessibleName(title)
            field.setText(str(file or ""))
            field.textChanged.connect(self.changed if field is self.links else self.file_changed)
        source, target = self.languages
        names = "Source language", "Target language", "Save as"
        for widget, name in zip((source, target, self.project), names, strict=True):
            widget.setAccessibleName(name)
        saving = label("   Save as"), self.project, button("Browse…", self._choose_project)
        bottom = QWidget()
        bottom.setLayout(row(label("Languages"), source, label("to"), target, *saving))
        self.begin(top, bottom)
        bottom.setVisible(not append_to)

    @property
    def _files(self) -> tuple[FileField, FileField, FileField]:
        return self.text, self.target, self.links

    def reader(self, choices: Choices) -> Callable[[Tell], Corpus] | None:
        text = self.text.path
        return text and partial(reader.read, text, self.target.path, self.links.path, choices)

    def understood(self, summary: Summary) -> list[str]:
        for box, code in zip(self.languages, summary.start.languages, strict=True):
            box.choose(code)
        if self.text.path and not self.project.isModified():
            self.project.setText(str(_free_path(self.text.path, self.target.path)))
        gold = f"{summary.linked:,} with gold links" if summary.linked else "no gold links"
        shown = f" The first {PREVIEWED} are shown." * (summary.pairs > PREVIEWED)
        own = self._workspace.project.languages if self._workspace else ("", "")
        return [
            f"{counted(summary.pairs, 'pair')}, {gold}.{shown}",
            *_unlike(summary.start.languages, own),
        ]

    def _choose_project(self) -> None:
        chosen, _ = QFileDialog.getSaveFileName(
            self,
            *("Save the project as", self.project.text(), f"Projects (*{SUFFIX})"),
            options=QFileDialog.Option.DontConfirmOverwrite,
        )
        if chosen:
            self.project.setText(chosen)
            self.project.setModified(True)

    def accept(self) -> None:
        inputs = [field.path for field in self._files if field.path]
        if workspace := self._workspace:
            self.use(
                send_pairs,
                lambda: workspace.append(Corpus(tuple(self.pairs), tuple(self.alignments)), inputs),
            )
        elif path := self.project.path:
            path = path if path.suffix.lower() == SUFFIX else path.with_name(path.name + SUFFIX)
            source, target = (box.currentData() for box in self.languages)
            create = partial(create_project, path, (source, target), inputs)
            self.use(create, partial(self._on_created, path))
        else:
            self._choose_project()


def _unlike(found: tuple[str, str], own: tuple[str, str]) -> list[str]:
    """Warns of pairs whose languages are not the project's."""
    return [
        f"Check the sides: this {side} looks like {languages.NAMES.get(new, new)}, but the "
        f"project's is {languages.NAMES.get(old, old)}."
        for side, new, old in zip(("source", "target"), found, own, strict=True)
        if new and old and new != old
    ]


def _free_path(text: Path, target: Path | None) -> Path:
    """Beside the text if possible, and never over an earlier project."""
    folder = text.resolve().parent
    if not os.access(folder, os.W_OK):
        folder = Path.home()
    stem = "-".join(dict.fromkeys(path.stem for path in (text, target) if path))
    names = (f"{stem}{f'-{n}' * (n > 1)}{SUFFIX}" for n in count(1))
    return next(folder / name for name in names if not (folder / name).exists())
