"""Importing several translations of one source, as a set of projects."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QComboBox, QFileDialog, QLineEdit, QTableWidget, QWidget

from wordweft.aligners import catalogue
from wordweft.encoder import models
from wordweft.formats.choices import NO_CHOICES, Choices
from wordweft.sets import making
from wordweft.sets.making import SetPlan, SetText
from wordweft_app.background.jobs import Request, end_jobs, start
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import (
    Dialog,
    ElidedLabel,
    button,
    column,
    dropped_files,
    label,
    plain_table,
    put,
    row,
)
from wordweft_app.widgets.fields import FileField
from wordweft_app.widgets.forms import tick_box, titled_form
from wordweft_app.widgets.language_box import LanguageSearchBox
from wordweft_app.workspace.derived import explained

_WELCOME = (
    "Choose a spreadsheet with a column for each language, a file for each language, "
    "or several files of pairs. Each translation becomes a project of its own."
)


class SetDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        files: Sequence[Path],
        on_created: Callable[[Path], None],
        choices: Choices = NO_CHOICES,
    ) -> None:
        super().__init__(parent, "Import several translations", "Import")
        self._on_created, self._choices = on_created, choices
        self._files: list[Path] = []
        self._texts: list[SetText] = []
        self._unfinished: list[Path] = []
        self.languages: list[LanguageSearchBox] = []
        self._named, self.message = ElidedLabel(), label(wrap=True)
        self.table = plain_table(QTableWidget(0, 3), row_height=34)
        self.table.setAccessibleName("Texts")
        self.table.setFont(theme.font(10))
        self.table.setHorizontalHeaderLabels(["Import", "Language", "First sentence"])
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.table.horizontalHeader().setStretchLastSection(True)
        for n in (0, 1):
            self.table.setColumnWidth(n, 180)
        self.source, self.folder, self.name = QComboBox(), FileField(folder=True), QLineEdit()
        self.align = tick_box("Align them all", models.is_here(catalogue.aligner().model))
        fields = {"Source": self.source, "Save in": self.folder, "Names begin with": self.name}
        self._form = titled_form(fields)
        top = row(button("Add files…", self._browse), button("Clear", self._clear), self._named)
        self._fields = QWidget()
        self._fields.setLayout(column(top, self.table, self._form, self.align))
        self.setLayout(column(self._fields, self.message, self.buttons, margin=14))
        self.resize(900, 500)
        self.setAcceptDrops(True)
        self.table.itemChanged.connect(self._describe)
        self.source.activated.connect(self._describe)
        for field in (self.folder, self.name):
            field.textChanged.connect(self._describe)
        self.add_files(files)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_files(event) and self._fields.isEnabled():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.add_files(dropped_files(event))

    def _browse(self) -> None:
        if chosen := QFileDialog.getOpenFileNames(self, "Choose the files")[0]:
            self.add_files([Path(name) for name in chosen])

    def _clear(self) -> None:
        self._files, self._choices = [], NO_CHOICES
        self.add_files([])

    def add_files(self, files: Sequence[Path]) -> None:
        end_jobs(self)
        self._files = list(dict.fromkeys([*self._files, *files]))
        self._named.setText(", ".join(path.name for path in self._files))
        self._show([])
        self._say("Reading…" if self._files else _WELCOME)
        if self._files:
            request = Request(
                "Reading", making.survey, (self._files, self._choices), in_worker=True
            )
            start(self, request, on_result=self._show, on_error=self._refused)

    def _show(self, texts: list[SetText]) -> None:
        self._texts, self.languages = texts, [LanguageSearchBox(text.language) for text in texts]
        with QSignalBlocker(self.table):
            self.table.setRowCount(0)
            self.table.setRowCount(len(texts))
            for n, (text, box) in enumerate(zip(texts, self.languages, strict=True)):
                state = Qt.CheckState.Checked if text.likely else Qt.CheckState.Unchecked
                put(self.table, (n, 0), text.title).setCheckState(state)
                put(self.table, (n, 2), " ".join(text.sample.split()))
                self.table.setCellWidget(n, 1, box)
                box.setAccessibleName(f"Language of {text.title}")
                box.changed.connect(self._describe)
        self.source.clear()
        self.source.addItems([text.title for text in texts if not text.with_source])
        if len(self._files) > 1 and "en" in (codes := [text.language for text in texts]):
            self.source.setCurrentIndex(codes.index("en"))  # files come in no particular order
        self._form.setRowVisible(self.source, bool(self.source.count()))
        if texts and not self.folder.text():
            beside = self._files[0].resolve().parent
            self.folder.setText(str(beside if os.access(beside, os.W_OK) else Path.home()))
        if texts and not self.name.isModified():
            self.name.setText(self._files[0].stem)
        self._describe()

    @property
    def plan(self) -> SetPlan:
        both = zip(self._texts, self.languages, strict=True)
        texts = [replace(text, language=box.language) for text, box in both]
        source = self.source.currentIndex()
        cells = (self.table.item(n, 0) for n in range(len(texts)) if n != source)
        ticked = [texts[x.row()] for x in cells if x and x.checkState() is Qt.CheckState.Checked]
        where = self.folder.path or Path.home(), self.name.text().strip()
        return SetPlan(texts[source] if source >= 0 else None, ticked, *where, self._choices)

    def _describe(self) -> None:
        paths = self.plan.paths()
        self.main_button.setEnabled(len(paths) > 1)
        names = ", ".join(path.name for path in paths)
        self._say(f"This makes {names}." if len(paths) > 1 else "Choose two or more translations.")

    def _say(self, text: str, role: str = "") -> None:
        self.message.setText(text)
        self.message.setProperty("role", role)
        self.message.style().polish(self.message)

    def _refused(self, error: Exception) -> None:
        self._unfinished = []
        self._fields.setEnabled(True)
        self._describe()
        self._say(explained(error), "error")

    def accept(self) -> None:
        if not self.main_button.isEnabled():
            return
        plan = self.plan
        self._unfinished = plan.paths()
        self._fields.setEnabled(False)
        self.main_button.setEnabled(False)
        arguments = plan, self.align.isChecked()
        request = Request("Importing", making.make_to_open, arguments, in_worker=True)
        job = start(self, request, on_result=self._finish, on_error=self._refused)
        job.changed.connect(lambda: self._say(f"{job.progress.stage}…"))
        self._say("Importing…")

    def _finish(self, first: Path) -> None:
        self._unfinished = []
        super().accept()
        self._on_created(first)

    def done(self, result: int) -> None:
        end_jobs(self)
        for path in self._unfinished:  # it was cancelled, and these names were free before
            path.unlink(missing_ok=True)
        super().done(result)
