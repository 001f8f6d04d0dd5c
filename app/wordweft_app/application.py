"""Starting the Qt application."""

import gc
import signal
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from wordweft_app import theme
from wordweft_app.preferences import preferences
from wordweft_app.window import Window
from wordweft_resources import ICONS


def prepare(application: QApplication) -> None:
    application.setApplicationName("wordweft")
    application.setDesktopFileName("wordweft")
    application.setStyle("Fusion")
    application.setWindowIcon(QIcon(str(ICONS / "wordweft.svg")))
    theme.apply(application)

    def restyle(preference: str) -> None:
        if preference == "theme":
            theme.apply(application)

    preferences().changed.connect(restyle)  # before any view hears of it
    application.styleHints().colorSchemeChanged.connect(lambda: preferences().changed.emit("theme"))
    # A collection that started on a job's thread could destroy widgets there.
    gc.disable()
    collector = QTimer(application, interval=500)
    collector.timeout.connect(_collect)
    collector.start()
    sys.setswitchinterval(0.001)  # a job's thread then hands the GIL back within a frame


def _collect() -> None:
    """What the collector would have done by itself, but on the window's thread."""
    due = [
        n
        for n, (count, limit) in enumerate(zip(gc.get_count(), gc.get_threshold(), strict=True))
        if count > limit
    ]
    if due:
        gc.collect(due[-1])


class _Finder(QObject):
    """macOS hands a double-clicked file over as an event, not as an argument."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, _: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.open_files([Path(event.file())])
        return False


def run_window(files: list[Path]) -> int:
    application = QApplication(sys.argv[:1])
    prepare(application)
    window = Window()
    sys.excepthook = lambda _, error, __: window.explain(error)
    signal.signal(signal.SIGINT, lambda *_: window.close())
    if sys.platform == "darwin":
        application.installEventFilter(_Finder(window))
    window.show()
    if files:
        QTimer.singleShot(0, partial(window.open_files, files))
    return application.exec()
