"""Importing parallel text, through a preview of what was understood."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFileDialog,
    QFormLayout,
    QWidget,
)

from wordweft.corpus import Corpus
from wordweft.errors import AmbiguousLinksError, SwappedLinksError, UnevenFilesError, WordweftError
from wordweft.formats import reader
from wordweft.formats.diagnosis import Hints
from wordweft.project.project import SUFFIX, Project
from wordweft_app.dialogs.fields import FileField, LanguageBox
from wordweft_app.dialogs.preview import Preview
from wordweft_app.jobs import Job, end_jobs
from wordweft_app.widgets import Dialog, button, column, counted, label, row

_COUNTED_FROM: dict[str, Literal[0, 1] | None] = {
    "as the file shows": None,
    "from 0": 0,
    "from 1": 1,
}
_REMEDIES: dict[type[Exception], str] = {
    AmbiguousLinksError: " Say which under “Links count”.",
    SwappedLinksError: " Tick “Links are target first”.",
}


class ImportDialog(Dialog):
    def __init__(
        self, parent: QWidget, files: Sequence[Path], on_created: Callable[[Path], None]
    ) -> None:
        super().__init__(parent, "Import parallel text", "Import")
        self._on_created = on_created
        self._corpus: Corpus | None = None
        self._job: Job | None = None
        self.text = FileField("Both sides (TSV, CSV or |||), or the source sentences")
        self.target = FileField("Only if the translations are in a file of their own")
        self.links = FileField("Optional gold, such as 0-0 1-2 2?1, one pair to a line")
        self.tokenized = QCheckBox("Already tokenised")
        self.swap = QCheckBox("Links are target first")
        self.counted_from = QComboBox()
        self.counted_from.addItems(list(_COUNTED_FROM))
        self.languages = LanguageBox(), LanguageBox()
        self.project = FileField()
        self.preview, self.message = Preview(), label(wrap=True)
        top, bottom = QFormLayout(), QFormLayout()
        for title, field in (("Text", self.text), ("Target", self.target), ("Links", self.links)):
            top.addRow(title, field.with_button())
        turn = button("Swap the two files", self._swap_files, "flat")
        counting = label("  Links count"), self.counted_from
        top.addRow("", row(self.tokenized, self.swap, *counting, None, turn))
        bottom.addRow("Languages", row(self.languages[0], label("to"), self.languages[1], None))
        bottom.addRow("Save as", row(self.project, button("Browse…", self._choose_project)))
        self.setLayout(column(top, self.preview, self.message, bottom, self.buttons, margin=16))
        self.resize(940, 620)
        self._typing = QTimer(self, singleShot=True, interval=200)
        self._typing.timeout.connect(self._read)
        for field, file in zip(
            (self.text, self.target, self.links), reader.sort_files(files), strict=True
        ):
            field.setText(str(file or ""))
            field.textChanged.connect(self._changed)
        self.tokenized.toggled.connect(self._changed)
        self.swap.toggled.connect(self._changed)
        self.counted_from.currentIndexChanged.connect(self._changed)
        self._read()

    def _changed(self) -> None:
        if self._job:
            self._job.cancel()
        self.main_button.setEnabled(False)
        self._typing.start()

    def _swap_files(self) -> None:
        if target := self.target.text():
            self.target.setText(self.text.text())
            self.text.setText(target)

    def _read(self) -> None:
        self._show(None, "Reading…" if self.text.path else "Choose a file to see its pairs here.")
        if not self.text.path:
            return
        hints = Hints(_COUNTED_FROM[self.counted_from.currentText()], self.swap.isChecked())
        files = self.text.path, self.target.path, self.links.path
        read = partial(reader.read, *files, tokenized=self.tokenized.isChecked(), hints=hints)
        self._job = Job(
            self, "Reading", lambda _: read(), on_result=self._understood, on_error=self._refused
        )

    def _show(self, corpus: Corpus | None, message: str, *, error: bool = False) -> None:
        self._corpus = corpus
        self.preview.show_corpus(corpus)
        self._say(message, error=error)
        self.main_button.setEnabled(bool(corpus))

    def _say(self, message: str, *, error: bool = False) -> None:
        self.message.setText(message)
        self.message.setProperty("role", "error" if error else "")
        self.message.style().polish(self.message)

    def _understood(self, corpus: Corpus) -> None:
        gold = (
            f"{corpus.linked_pairs:,} with gold links" if corpus.linked_pairs else "no gold links"
        )
        more = [f"And {len(corpus.notes) - 4:,} more notes."] * (len(corpus.notes) > 4)
        summary = f"{counted(len(corpus.pairs), 'pair')}, {gold}."
        self._show(corpus, "\n".join([summary, *corpus.notes[:4], *more]))
        for box, code in zip(self.languages, corpus.languages, strict=True):
            box.choose(code)
        if self.text.path and not self.project.isModified():
            self.project.setText(str(_free_path(self.text.path, self.target.path)))

    def _refused(self, error: Exception) -> None:
        remedy = _REMEDIES.get(type(error), "")
        self._show(None, f"{error}{remedy}", error=True)
        if isinstance(error, UnevenFilesError):
            self.preview.show_lines(error.source, error.target)
        elif not isinstance(error, WordweftError):
            raise error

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
        if not (self._corpus and (path := self.project.path)):
            return
        path = path if path.suffix.lower() == SUFFIX else path.with_name(path.name + SUFFIX)
        source, target = (box.currentData() for box in self.languages)
        corpus = replace(self._corpus, languages=(source, target))
        inputs = [field.path for field in (self.text, self.target, self.links) if field.path]
        self.setEnabled(False)
        self._say("Saving…")
        self._job = Job(
            self,
            "Saving",
            lambda _: Project.create(path, corpus, inputs).close(),
            on_result=lambda _: self._created(path),
            on_error=self._not_created,
        )

    def _created(self, path: Path) -> None:
        super().accept()
        self._on_created(path)

    def _not_created(self, error: Exception) -> None:
        self.setEnabled(True)
        self._say(str(error), error=True)

    def done(self, result: int) -> None:
        self._typing.stop()
        end_jobs(self)
        super().done(result)


def _free_path(text: Path, target: Path | None) -> Path:
    """Beside the text if possible, and never over an earlier project."""
    folder = text.resolve().parent
    if not os.access(folder, os.W_OK):
        folder = Path.home()
    stem = "-".join(dict.fromkeys(path.stem for path in (text, target) if path))
    names = (f"{stem}{f'-{n}' * (n > 1)}{SUFFIX}" for n in count(1))
    return next(folder / name for name in names if not (folder / name).exists())
