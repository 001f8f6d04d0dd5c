"""Choosing whether the models run on the processor or on a GPU."""

from PySide6.QtWidgets import QComboBox, QWidget

from wordweft.encoder import devices
from wordweft.progress import Report
from wordweft_app.background.jobs import Request, end_jobs, start
from wordweft_app.widgets.basic import Dialog, column, label


def _find_gpus(_: Report) -> dict[str, str]:
    return {name: devices.title(name) for name in devices.gpus()}


class DeviceDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Processor or GPU", "Use")
        self.choice = QComboBox()
        self.choice.setAccessibleName("Where models run")
        self.choice.addItem("A GPU if there is one", "")
        self.choice.addItem("The processor", devices.CPU)
        if self.choice.findData(preferred := devices.preferred()) < 0:
            self.choice.addItem(f"GPU ({preferred})", preferred)
        self.choice.setCurrentIndex(self.choice.findData(preferred))
        self.found = label("Looking for a GPU…", wrap=True)
        about = label(
            "This holds for all work with a model that starts from now on. If a GPU fails, "
            "Wordweft tells you and goes on with the processor.",
            "muted",
            wrap=True,
        )
        about.setMinimumWidth(420)
        heading = label("Where should the models run?", "heading")
        self.setLayout(column(heading, self.choice, self.found, about, self.buttons, margin=16))
        start(self, Request("Looking", _find_gpus, in_worker=True), on_result=self._offer)

    def _offer(self, gpus: dict[str, str]) -> None:
        for name, title in gpus.items():
            if (known := self.choice.findData(name)) < 0:
                self.choice.addItem(title, name)
            else:
                self.choice.setItemText(known, title)
        names = ", ".join(gpus.values())
        self.found.setText(f"Found {names}." if gpus else "Wordweft found no GPU that it can use.")

    def accept(self) -> None:
        devices.prefer(self.choice.currentData())
        super().accept()

    def done(self, result: int) -> None:
        end_jobs(self)
        super().done(result)
