"""A dialog that reads files as the user's choices change, and shows what was understood."""

from collections.abc import Callable
from multiprocessing import Pipe

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QStackedWidget, QWidget

from wordweft.corpus import Corpus, Pair
from wordweft.errors import AmbiguousLinksError, SwappedLinksError, WordweftError
from wordweft.formats.choices import Choices, Layout, Tell
from wordweft.formats.counted_tokens import UnclearTokensError
from wordweft.links import Alignment
from wordweft_app.background.jobs import Job, Request, end_jobs, start
from wordweft_app.features.import_export.choices import ChoicesForm
from wordweft_app.features.import_export.preview import ImportPreview
from wordweft_app.features.import_export.reader import (
    NeedsPairing,
    ReadOrder,
    ReadSummary,
    UnevenLines,
    UseOrder,
    serve,
)
from wordweft_app.widgets.basic import Dialog, LayoutItem, column, row

_REMEDIES: dict[type[Exception], str] = {
    AmbiguousLinksError: " Say which under “Links count”.",
    SwappedLinksError: " Tick “Links are target first”.",
    UnclearTokensError: " Or say which under “Links number”.",
}


def roomy(dialog: QWidget) -> QSize:
    """A size for showing text, which grows with the screen."""
    return QSize(1080, 660).expandedTo(dialog.screen().availableSize() * 0.7)


class PreviewDialog(Dialog):
    """A subclass says how to read, what to say of the result, and what to do with it."""

    def __init__(self, parent: QWidget, title: str, action: str, form: ChoicesForm) -> None:
        super().__init__(parent, title, action)
        self.form, self.preview = form, ImportPreview()
        self.message = self.preview.message
        self.pairs: list[Pair] = []
        self.alignments: list[Alignment | None] = []
        """These two gather what the worker is told to send."""
        self._fields, self._as_read, self.pages = QWidget(), QWidget(), QStackedWidget()
        self._as_read.setLayout(row(self.form, self.preview))
        self.pages.addWidget(self._as_read)
        self._job: Job | None = None
        self._busy = False
        self._layout = Layout()
        self._on_used: Callable[[], None] | None = None
        self._typing = QTimer(self, singleShot=True, interval=200)
        self._typing.timeout.connect(self.refresh)
        form.changed.connect(self.changed)

    def reader(self, choices: Choices) -> Callable[[Tell], Corpus] | None:
        """What the worker is to call, or None while there is no file."""
        raise NotImplementedError

    def understood(self, summary: ReadSummary) -> list[str]:
        """Sentences to go above the reader's notes."""
        raise NotImplementedError

    def unpaired(self, *, running: bool) -> None:
        """Hears that two files hold running text, or else that their lines don't match."""

    def answered(self, layout: Layout) -> None:
        """Hears how the file was understood, once it has been read or refused."""

    def begin(self, top: LayoutItem, *bottom: LayoutItem) -> None:
        self._fields.setLayout(layout := column(top, self.pages, *bottom))
        layout.setStretchFactor(self.pages, 1)
        self.setLayout(column(self._fields, self.buttons, margin=14))
        self.resize(roomy(self))
        self.refresh()

    def stop_reading(self) -> None:
        if self._busy and self._job:
            self._job.cancel()

    def changed(self) -> None:
        self.stop_reading()
        self.main_button.setEnabled(False)
        self._typing.start()

    def file_changed(self) -> None:
        self.form.forget()
        self.changed()

    def use(self, use: UseOrder, then: Callable[[], None]) -> None:
        """Has the worker use the pairs, and closes the dialog once it has."""
        if self.main_button.isEnabled():
            self._on_used = then
            self._fields.setEnabled(False)
            self._order(use, "Importing…")

    def refresh(self) -> None:
        self.pages.setCurrentWidget(self._as_read)
        self.preview.show_pairs(None)
        self._layout = Layout()
        if read := self.reader(self.form.choices):
            self.form.show()
            self._order(ReadOrder(read), "Reading…")
        else:
            self.main_button.setEnabled(False)
            self.form.hide()
            self.preview.say("Choose a file to see its pairs here.")

    def _order(self, order: ReadOrder | UseOrder, doing: str) -> None:
        if not (self._job and self._job.running):
            theirs, self._orders = Pipe(duplex=False)
            request = Request("Reading", serve, (theirs,), in_worker=True)
            self._job = start(self, request, on_part=self._heard, on_error=self.refused)
        self._busy = True
        self.main_button.setEnabled(False)
        self.preview.say(doing, busy=True)
        self._orders.send(order)

    def _heard(self, news: object) -> None:
        match news:
            case Layout():
                self._layout = news
            case UnevenLines(rows):
                self.preview.add_lines(rows)
                self.unpaired(running=False)
            case NeedsPairing():
                self._busy = False
                self.unpaired(running=True)
            case Corpus():
                self.pairs += news.pairs
                self.alignments += news.alignments
            case ReadSummary(first):
                self._busy = False
                self.form.show_layout(self._layout, links=news.linked > 0)
                self.preview.show_pairs(first)
                self.preview.say("\n".join([*self.understood(news), *first.notes]))
                self.main_button.setEnabled(True)
                self.answered(self._layout)
            case None if then := self._on_used:
                super().accept()
                then()
            case Exception():
                self.refused(news)
                self.answered(self._layout)

    def refused(self, error: Exception) -> None:
        self._busy = False
        if not self._on_used:
            self.form.show_layout(self._layout, links=True)  # they may be what is wrong
        self._fields.setEnabled(True)
        self.main_button.setEnabled(bool(self._on_used and self._job and self._job.running))
        self._on_used = None
        if not isinstance(error, WordweftError):
            self.preview.say("The files could not be read.", error=True)
            raise error
        self.preview.say(f"{error}{_REMEDIES.get(type(error), '')}", error=True)

    def done(self, result: int) -> None:
        self._typing.stop()
        end_jobs(self)
        super().done(result)
