"""Starting the Qt application."""

import gc
import os
import signal
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import (
    QEvent,
    QMessageLogContext,
    QObject,
    QTimer,
    QtMsgType,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from wordweft_app.shell import crashes
from wordweft_app.shell.typed_paths import ClickThrough
from wordweft_app.shell.window import Window
from wordweft_app.widgets import log_text, theme
from wordweft_app.widgets.places import crash_logs
from wordweft_app.widgets.preferences import preferences
from wordweft_resources import ICONS


def prepare(application: QApplication) -> None:
    application.setApplicationName("wordweft")
    application.setDesktopFileName("wordweft")
    application.setStyle("Fusion")
    application.setWindowIcon(QIcon(str(ICONS / "wordweft.svg")))
    theme.apply(application)
    ClickThrough(application)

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


def _start_qt(log: crashes.CrashLog) -> QApplication:
    """Qt's messages go to the log. If it can't open a window, it would abort: we say why."""
    held: list[str] | None = []

    def hear(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        log.add(f"{kind.name} ({context.category}): {log_text.qt_message(message)}")
        if held is None:
            print(message, file=sys.stderr)
        elif kind == QtMsgType.QtFatalMsg:
            from wordweft_app.shell.system_packages import qt_advice

            why = qt_advice() or f"Qt says: {(held or [message])[0]}"
            print(f"wordweft: the window can't open. {why}", file=sys.stderr, flush=True)
            log.close()
            os._exit(2)
        else:
            held.append(message)

    qInstallMessageHandler(hear)
    application = QApplication(sys.argv[:1])
    for message in held or ():
        print(message, file=sys.stderr)
    held = None
    application.commitDataRequest.connect(lambda _: log.note_logging_out())
    return application


def _offer_crash_log(window: Window) -> None:
    if left := crashes.collect(crash_logs()):
        from wordweft_app.widgets.messages import show_crash

        show_crash(window, left)


def run_window(files: list[Path]) -> int:
    log = crashes.CrashLog(crash_logs())
    try:
        status = _run(_start_qt(log), files)
    except Exception as error:  # the log then stays, and is offered at the next start
        log.add(f"Fatal error:\n{log_text.traceback(error)}")
        raise
    finally:
        qInstallMessageHandler(None)
    log.close()
    return status


def _run(application: QApplication, files: list[Path]) -> int:
    prepare(application)
    window = Window()
    sys.excepthook = lambda _, error, __: window.explain(error)
    signal.signal(signal.SIGINT, lambda *_: window.close())
    if sys.platform == "darwin":
        application.installEventFilter(_Finder(window))
    window.show()
    if files:
        QTimer.singleShot(0, partial(window.open_files, files))
    QTimer.singleShot(0, partial(_offer_crash_log, window))
    return application.exec()
