"""Telling the user that a GPU has failed. The work itself has gone on with the processor."""

import logging

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox, QWidget


class GpuFailures(QObject):
    """It speaks once, because each later piece of work may well meet the same failure."""

    _heard = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._heard.connect(self._tell, Qt.ConnectionType.SingleShotConnection)
        log, heard = logging.getLogger("wordweft.devices"), self._heard

        class Listener(logging.Handler):
            def emit(self, record: logging.LogRecord) -> None:
                heard.emit(record.getMessage())

        log.addHandler(listener := Listener())
        self.destroyed.connect(lambda: log.removeHandler(listener))

    def _tell(self, message: str) -> None:
        """The box takes neither the keyboard nor the mouse from the user's work."""
        from wordweft.encoder import devices

        box = QMessageBox(QMessageBox.Icon.Information, "Wordweft", "", parent=self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(f"{message} Nothing is lost.")
        box.addButton(QMessageBox.StandardButton.Close)
        always = box.addButton("Always use the processor", QMessageBox.ButtonRole.ActionRole)
        always.clicked.connect(lambda: devices.prefer(devices.CPU))
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        box.setModal(False)
        box.show()
