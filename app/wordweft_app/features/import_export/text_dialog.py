"""A dialog that reads parallel text from up to three files, and pairs it if that is needed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFileDialog, QWidget

from wordweft.corpus import Corpus
from wordweft.formats import reader
from wordweft.formats.choices import Choices, Tell
from wordweft.pairing import inputs
from wordweft.pairing.inputs import Split
from wordweft.text.wording import counted
from wordweft_app.background.jobs import Request
from wordweft_app.background.warm import WarmWorker
from wordweft_app.features.import_export.choices import ChoicesForm, WordsField
from wordweft_app.features.import_export.preview_dialog import PreviewDialog
from wordweft_app.features.import_export.reader import ReadSummary, UseOrder, with_pairs
from wordweft_app.features.import_export.review_pane import ReviewPane
from wordweft_app.widgets.basic import ElidedLabel, button, dropped_files, label, row
from wordweft_app.widgets.fields import FileField, beside
from wordweft_app.widgets.forms import choice_box, titled_form
from wordweft_app.widgets.messages import show_error

_SPLITS = {
    None: "Automatic",
    "none": "Take the lines as they stand",
    "sentences": "Split into sentences, and pair them",
    "lines": "Pair the lines again",
}


class TextDialog(PreviewDialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        action: str,
        files: Sequence[Path],
        worker: WarmWorker | None = None,
    ) -> None:
        given = reader.sort_files(files)
        super().__init__(parent, title, action, ChoicesForm())
        self.text = FileField(
            "Both sides (Word, Excel, CSV, TMX, ELAN, FieldWorks…), or the source"
        )
        self.target = FileField("The translation, if it is apart (Word, text, USFM, subtitles…)")
        self.links = FileField("Optional gold links: Pharaoh (0-0 1-2 2?1), NAACL or GIZA++")
        self._files = {"Text file": self.text, "Target file": self.target, "Links file": self.links}
        self._fill(given)
        for field in self._files.values():
            field.textChanged.connect(self.changed if field is self.links else self.file_changed)
        self.words = WordsField("Source"), WordsField("Target")
        for side in self.words:
            side.changed.connect(self.changed)
        self.setAcceptDrops(True)

        self.pane, self._worker = ReviewPane(), worker
        self._paired: tuple[Any, ...] | None = None
        self._warnings: list[str] | None = None
        self.pages.addWidget(self.pane)
        self.pane.changed.connect(self.reviewed)
        self.pane.finished.connect(self.main_button.click)
        self.split = choice_box(_SPLITS)
        self.split.setAccessibleName("Pairing")
        self.split.activated.connect(self.changed)
        self.mend_lines = button("Pair the lines", partial(self._pair_by, "lines"), "primary")
        self.swap = button("Swap the sides", self.form.swap_sides.toggle)
        self._notice = ElidedLabel("error")
        self._links_part = QWidget()
        self._links_part.setLayout(row(label("   Links file"), self.links.with_button()))
        how = row(self.split, self.mend_lines, self.swap, self._notice)
        how.addWidget(self._links_part, 100)
        self.file_rows = {"Text file": _browsed(self.text), "Target file": _browsed(self.target)}
        self.top = titled_form({**self.file_rows, "Pairing": how})
        for name, field in self._files.items():
            field.setAccessibleName(name)

    def found_languages(self, codes: tuple[str, str]) -> list[str]:
        """Hears the languages of the text, and returns any warnings about them."""
        raise NotImplementedError

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_files(event):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        """One more file is the translation of a file that could not be read alone."""
        if not self.text.isEnabled():
            return
        files, alone = dropped_files(event), self.inputs
        if len(files) == len(alone) == 1 and files != alone and self._lacks_translation:
            files = alone + files
        self._fill(reader.sort_files(files))

    @property
    def _lacks_translation(self) -> bool:
        return any(advice in self.message.text() for advice in ("second file", "give two files"))

    def _fill(self, files: Sequence[Path | None]) -> None:
        for field, file in zip(self._files.values(), files, strict=True):
            field.setText(str(file or ""))

    @property
    def inputs(self) -> list[Path]:
        return [field.path for field in self._files.values() if field.path]

    @property
    def characters(self) -> tuple[str, str]:
        return self.words[0].words.characters, self.words[1].words.characters

    def _with_words(self, choices: Choices) -> Choices:
        return replace(choices, words=(self.words[0].words, self.words[1].words))

    def file_changed(self) -> None:
        self.split.setCurrentIndex(0)
        super().file_changed()

    def reader(self, choices: Choices) -> Callable[[Tell], Corpus] | None:
        if not (text := self.text.path):
            return None
        choices = replace(self._with_words(choices), by_line=self.split.currentData() == "none")
        return partial(inputs.matched, text, self.target.path, self.links.path, choices)

    def understood(self, summary: ReadSummary) -> list[str]:
        gold = f"{summary.linked:,} with gold links" if summary.linked else "no gold links"
        first = len(summary.start.pairs)
        shown = f" The first {first} are shown." if first < summary.pairs else ""
        warnings = self.found_languages(summary.start.languages)
        return [f"{counted(summary.pairs, 'pair')}, {gold}.{shown}", *warnings]

    def unpaired(self, *, running: bool) -> None:
        if running:
            self._pair_by("sentences")
        else:
            self.mend_lines.setVisible(not self.links.path)

    def _pair_by(self, split: Split) -> None:
        self.split.setCurrentIndex(self.split.findData(split))
        self.refresh()

    def pairing(self, split: Split, choices: Choices) -> tuple[Any, ...] | None:
        """A function that gives a `Review`, and its arguments. None while there is no file."""
        text = self.text.path
        return (inputs.review_files, text, self.target.path, choices, split) if text else None

    def refresh(self) -> None:
        """The sides and the words can change without the loss of any correction."""
        split, choices = self.split.currentData(), self.form.choices
        wanted = split in ("sentences", "lines") and not self.links.path
        paired = self.pairing(split, replace(choices, swap_sides=False)) if wanted else None
        self.mend_lines.hide()
        self.swap.setVisible(bool(paired))
        self._links_part.setVisible(not paired)
        self._notice.clear()
        is_new, self._paired = paired != self._paired, paired
        if is_new or self.pane.view.turned != choices.swap_sides:
            self._warnings = None
        self.pane.view.turn(choices.swap_sides)
        if not paired:
            self.pane.clear()
            super().refresh()
            return
        self.stop_reading()
        self.pages.setCurrentWidget(self.pane)
        if is_new:
            request = Request("Pairing the sentences", paired[0], paired[1:], warm=True)
            self.pane.begin(request, self._worker)
        else:
            self.reviewed()

    def reviewed(self) -> None:
        """The pairing has come, gone or changed. Nothing that would lose a correction is on."""
        review = self.pane.review
        corrected = bool(review and review.can_undo)
        for part in self.file_rows.values():
            part.setEnabled(not corrected)
        self.split.setEnabled(not (corrected or self.links.path))
        self.main_button.setEnabled(bool(review))
        if review and self._warnings is None:
            source, target = (text.language for text in review.documents)
            turned = self.pane.view.turned
            self._warnings = self.found_languages((target, source) if turned else (source, target))
        self._notice.setText(" ".join(self._warnings or ()))

    def use(self, use: UseOrder, then: Callable[[], None]) -> None:
        if review := self.pane.review:
            choices = self._with_words(self.form.choices)
            make = partial(inputs.paired, review.documents, review.groups, choices)
            use = partial(with_pairs, make, use)
            self.pane.hint.setText("Importing…")
        super().use(use, then)

    def refused(self, error: Exception) -> None:
        super().refused(error)
        if self.pane.review:
            self.pane.hint.clear()
            show_error(self, error)
            self.main_button.setEnabled(True)
        elif self.mend_lines.isVisible():
            self.preview.say(f"{error} If they have drifted, press “Pair the lines”.", error=True)

    def reject(self) -> None:
        self.pane.leave(super().reject)


def _browsed(field: FileField) -> QWidget:
    """The books of a Bible come as a folder for each language."""

    def choose_folder() -> None:
        if chosen := QFileDialog.getExistingDirectory(field, "Choose a folder of USFM books"):
            field.setText(chosen)

    return beside(field.with_button(), "Folder…", choose_folder)
