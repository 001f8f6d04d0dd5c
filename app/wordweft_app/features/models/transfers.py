"""Getting models onto this computer, by a download or from a folder, and off it to another."""

import time
from collections.abc import Callable
from functools import partial
from itertools import permutations
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QDialogButtonBox, QFileDialog, QProgressBar, QWidget

from wordweft.encoder import download, models, packing, small
from wordweft.errors import WordweftError
from wordweft.progress import Progress, Report
from wordweft_app.background.jobs import Request, end_jobs, start
from wordweft_app.widgets.basic import Dialog, button, column, label
from wordweft_app.widgets.forms import tick_box

_REPORT_SECONDS = 0.1
_USES = {
    small.NAME: "Small LaBSE (0.45 GB), for Weft and the built-in tagger",
    "labse": "Full LaBSE (1.9 GB), also for fine-tuning it and for its deeper layers",
    "mbert": "mBERT (0.7 GB), for SimAlign and awesome-align",
    "xlmr": "XLM-R (1.1 GB), for Trankit, or in place of mBERT",
}


def _ask_size(model: str, _: Report) -> download.DownloadOffer:
    return download.offer(model)


def _fetch(offer: download.DownloadOffer, report: Report) -> Path:
    """Bytes come in thousands of pieces a second, and showing each would hold the download up."""
    due = 0.0

    def progress(received: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            report(Progress(received, offer.size))
            due = time.monotonic() + _REPORT_SECONDS

    return download.fetch(offer, progress)


def _use(model: str, folder: str, _: Report) -> None:
    models.use_folder(model, folder)


def _pack(folder: str, names: list[str], report: Report) -> list[str]:
    return packing.pack(folder, names, report)


def _unpack(folder: str, report: Report) -> list[str]:
    return packing.unpack(folder, report)


def _absence(model: str) -> str:
    try:
        models.find(model, full=True)
    except models.SmallModelError:
        return "This needs the full LaBSE, and only the small one is on this computer."
    except WordweftError as error:
        if isinstance(error, models.UnusableModelError):
            return f"The copy of {models.title(model)} on this computer is damaged."
    return f"{models.title(model)} is not on this computer yet."


def _can_pack(name: str) -> bool:
    model, full = packing.source_of(name)
    return models.is_here(model, full=full)


class _TransferDialog(Dialog):
    """Runs one job at a time, which reports its bytes so far and their total."""

    def __init__(self, parent: QWidget, title: str, action: str, other: str) -> None:
        super().__init__(parent, title, action)
        self.message = label(wrap=True)
        self.message.setMinimumSize(480, 64)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        (policy := self.bar.sizePolicy()).setRetainSizeWhenHidden(True)
        self.bar.setSizePolicy(policy)
        self.folder = button(other)
        self.buttons.addButton(self.folder, QDialogButtonBox.ButtonRole.ResetRole)

    def done(self, result: int) -> None:
        end_jobs(self)
        super().done(result)

    def _start(
        self, then: Callable[[Any], None], doing: str, work: Callable[..., Any], *arguments: object
    ) -> None:
        end_jobs(self)
        self._show(doing, busy=True)
        request = Request(doing, work, arguments, in_worker=True)
        self._job = start(self, request, on_result=then, on_error=self._failed)
        self._job.changed.connect(self._advance)

    def _show(self, message: str, *, busy: bool = False) -> None:
        self.message.setText(message)
        self.bar.setRange(0, 0)
        self.bar.setVisible(busy)
        self.main_button.setEnabled(not busy)

    def _advance(self) -> None:
        done, total = self._job.progress.done, self._job.progress.total
        self.bar.setRange(0, 1000)
        self.bar.setValue(1000 * done // max(total, 1))
        amount = f"{done / 1e6:,.0f} MB of {download.size_text(total)}"
        self.message.setText(f"{amount}   {self._job.time_left}")

    def _failed(self, error: Exception) -> None:
        self._show(str(error) if isinstance(error, WordweftError) else "That didn't work.")
        if not isinstance(error, WordweftError):
            raise error


class ModelDialog(_TransferDialog):
    """Gets a model that is needed now."""

    def __init__(self, parent: QWidget, model: str, on_ready: Callable[[], None]) -> None:
        super().__init__(parent, f"Get {models.title(model)}", "Download", "Choose a folder…")
        self._model, self._on_ready = model, on_ready
        self._offer: download.DownloadOffer | None = None
        self.folder.clicked.connect(self._choose_folder)
        self.folder.setVisible(model in models.KNOWN)
        heading = label(_absence(model), "heading")
        self.setLayout(column(heading, self.message, self.bar, self.buttons, margin=16))
        self.accept()

    def accept(self) -> None:
        if self._offer:
            self._start(self._finish, "Downloading…", _fetch, self._offer)
        else:
            self._start(self._offered, "Asking for its size…", _ask_size, self._model)

    def _offered(self, offer: download.DownloadOffer) -> None:
        self._offer = offer
        self.main_button.setText(f"Download {offer.size_text}")
        self._show(
            f"It is a one-time download of {offer.size_text} from huggingface.co. After that, "
            "Wordweft needs no network. Your text never leaves this computer."
        )

    def _failed(self, error: Exception) -> None:
        self.main_button.setText("Try again" if self._offer else "Try to download")
        super()._failed(error)

    def _choose_folder(self) -> None:
        folder = QFileDialog.getExistingDirectory(self, "Choose packed models, or a model's folder")
        if not folder:
            return
        packed = packing.packed(Path(folder))
        if small.is_small(packed.get(self._model, Path(folder))) and models.is_here(self._model):
            end_jobs(self)
            self._show(f"{folder} holds the small LaBSE too. Pack the full one, or download it.")
        elif self._model in packed:
            self._start(self._finish, "Copying…", _unpack, folder)
        elif packed:
            raise WordweftError(f"{models.title(self._model)} was not packed into {folder}.")
        else:
            self._start(self._finish, "Checking…", _use, self._model, folder)

    def _finish(self, _: object) -> None:
        super().accept()
        self._on_ready()


class PackDialog(_TransferDialog):
    """Both ends of carrying models to a computer that is never online."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Offline models", "Pack into a folder…", "Unpack a folder…")
        usual = packing.usual()
        self.ticks = {name: tick_box("", name in usual) for name in packing.NAMES}
        for one, other in permutations([self.ticks[small.NAME], self.ticks[small.MODEL]]):
            one.clicked.connect(lambda _=False, other=other: other.setChecked(False))
        self.folder.clicked.connect(self._choose_packed)
        heading = label("Carry models to a computer that is never online", "heading")
        parts = heading, *self.ticks.values(), self.message, self.bar, self.buttons
        self.setLayout(column(*parts, margin=16))
        self._show("Pack them on a computer that is online, then unpack the folder on the other.")

    def accept(self) -> None:
        names = [name for name, tick in self.ticks.items() if tick.isChecked()]
        if not names:
            self._show("Tick the models to pack.")
        elif missing := [name for name in names if not _can_pack(name)]:
            ModelDialog(self, packing.source_of(missing[0])[0], self.accept).open()
        elif folder := QFileDialog.getExistingDirectory(self, "Choose a folder to pack into"):
            self._start(partial(self._packed, folder), "Packing…", _pack, folder, names)

    def _packed(self, folder: str, names: list[str]) -> None:
        titles = packing.titles(names)
        self._finish(f"Packed {titles} into {folder}. Unpack that folder on the other computer.")

    def _choose_packed(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Choose the packed folder"):
            told = "The models are on this computer now, and the folder is no longer needed."
            self._start(lambda _: self._finish(told), "Copying…", _unpack, folder)

    def _finish(self, message: str) -> None:
        self._show(message)
        self.cancel_button.setText("Close")

    def _show(self, message: str, *, busy: bool = False) -> None:
        super()._show(message, busy=busy)
        self.folder.setEnabled(not busy)
        for name, tick in self.ticks.items():
            absent = "" if _can_pack(name) else " (not on this computer)"
            tick.setText(_USES[name] + absent)
