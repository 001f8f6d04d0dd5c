"""Getting a model that is not on this computer: one download, or a folder."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDialogButtonBox, QFileDialog, QProgressBar, QWidget

from wordweft.encoder import download, models
from wordweft.errors import WordweftError
from wordweft_app.child import Report
from wordweft_app.jobs import Job, end_jobs
from wordweft_app.widgets import Dialog, button, column, label


def _ask_size(model: str, _: Report) -> download.Offer:
    return download.offer(model)


class ModelDialog(Dialog):
    def __init__(self, parent: QWidget, model: str, on_ready: Callable[[], None]) -> None:
        super().__init__(parent, f"Get {models.title(model)}", "Download")
        self._model, self._on_ready = model, on_ready
        self._offer: download.Offer | None = None
        self.message = label(wrap=True)
        self.message.setMinimumSize(460, 64)
        self.bar = QProgressBar(textVisible=False)
        self.folder = button("Choose a folder…", self._choose_folder)
        if model in models.KNOWN:
            self.buttons.addButton(self.folder, QDialogButtonBox.ButtonRole.ResetRole)
        heading = label(f"{models.title(model)} is not on this computer yet.", "heading")
        self.setLayout(column(heading, self.message, self.bar, self.buttons, margin=16))
        self._ask()

    def accept(self) -> None:
        if self._offer:
            work = partial(download.fetch, self._offer)
            self._start("Downloading…", work, lambda _: self._finish())
        else:
            self._ask()

    def done(self, result: int) -> None:
        end_jobs(self)
        super().done(result)

    def _ask(self) -> None:
        self._start("Asking for its size…", partial(_ask_size, self._model), self._offered)

    def _start(self, message: str, work: Callable[[Report], object], on_result: Report) -> None:
        self._show(message, busy=True)
        self._job = Job(
            self,
            message,
            work,
            in_child=True,
            on_report=self._received,
            on_result=on_result,
            on_error=self._failed,
        )

    def _show(self, message: str, *, busy: bool = False) -> None:
        self.message.setText(message)
        self.bar.setRange(0, 0)
        self.bar.setVisible(busy)
        self.main_button.setEnabled(not busy)

    def _offered(self, offer: download.Offer) -> None:
        self._offer = offer
        self.main_button.setText(f"Download {offer.size_text}")
        self._show(
            f"It is a one-time download of {offer.size_text} from huggingface.co. After that, "
            "Wordweft needs no network. Your text never leaves this computer."
        )

    def _received(self, received: int) -> None:
        assert self._offer
        self._job.advance(received, self._offer.size)
        self.bar.setRange(0, 1000)
        self.bar.setValue(1000 * received // max(self._offer.size, 1))
        self.message.setText(
            f"{received / 1e6:,.0f} MB of {self._offer.size_text}   {self._job.time_left}"
        )

    def _failed(self, error: Exception) -> None:
        self._show(str(error) if isinstance(error, WordweftError) else "That didn't work.")
        self.main_button.setText("Try again")
        if not isinstance(error, WordweftError):
            raise error

    def _choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Choose the model's folder"):
            models.use_folder(self._model, folder)
            self._finish()

    def _finish(self) -> None:
        super().accept()
        self._on_ready()
