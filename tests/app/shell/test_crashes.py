"""The log that a window leaves when it vanishes."""

import os
import subprocess
import sys
import traceback
from pathlib import Path

import pytest

from wordweft_app.shell import crashes
from wordweft_app.widgets import log_text
from wordweft_app.widgets.places import crash_logs, log_file

MAIN = Path(__file__).parents[3] / "main.py"

# Runs main.py, prints the details that the window offers, and then ends in the given way.
DRIVER = """
import ctypes, os, runpy, sys
from PySide6.QtCore import QTimer, qFatal, qWarning
from PySide6.QtWidgets import QApplication, QMessageBox

def end():
    boxes = [w for w in QApplication.topLevelWidgets() if isinstance(w, QMessageBox)]
    print(repr([box.detailedText() for box in boxes if box.isVisible()]), flush=True)
    qWarning("QPainter::begin: Cannot open Ramu రహస్యం in /home/ramu/the secret.weft")
    eval(ending)

run, ending = QApplication.exec, sys.argv.pop()
QApplication.exec = lambda *_: (QTimer.singleShot(100, end), run())[1]
sys.argv = sys.argv[1:]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def start(ending):
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    command, pipe = [sys.executable, "-c", DRIVER, MAIN, ending], subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, text=True)


def offered(ending="QApplication.exit()"):
    return start(ending).communicate(timeout=120)[0].strip()


@pytest.mark.skipif(sys.platform == "win32", reason="ctypes catches the fault there")
@pytest.mark.parametrize(
    ("ending", "trace"),
    [
        ("ctypes.string_at(0)", "Segmentation fault"),
        ("qFatal('QThread: Destroyed while thread is still running')", "Destroyed while thread"),
        ("os.kill(os.getpid(), 9)", "The window is starting"),
    ],
)
def test_the_log_of_a_window_that_vanished_is_offered_once(ending, trace):
    assert offered(ending) == "[]"
    for log in (offered(), log_file().read_text(encoding="utf-8")):
        assert trace in log
        assert "QPainter::begin: Cannot open … in …" in log
        assert not any(x in log.lower() for x in ("ramu", "రహస్యం", "secret", str(MAIN.parent)))
    assert offered() == "[]"
    assert list(crash_logs().iterdir()) == []


def test_a_window_that_is_still_running_has_not_vanished():
    with start("(sys.stdin.read(), QApplication.exit())") as first:
        first.stdout.readline()
        assert offered() == "[]"
        assert len(list(crash_logs().glob("*.log"))) == 1
    assert offered() == "[]"


def test_the_log_stays_small(tmp_path, monkeypatch):
    monkeypatch.setattr(crashes.faulthandler, "enable", lambda _: None)  # pytest has its own
    monkeypatch.setattr(crashes.faulthandler, "disable", lambda: None)
    log = crashes.CrashLog(tmp_path)
    for n in range(20_000):
        log.add(f"Line {n}")
    (text,) = (path.read_text() for path in tmp_path.glob("*.log"))
    log.close()
    assert (len(text) < 70_000, text.endswith("Line 19999\n")) == (True, True)


@pytest.mark.parametrize(
    ("message", "kept"),
    [
        ('QObject::connect: No such signal "to be or not"', "QObject::connect: No …"),
        ("Cannot open file 'the end.svg', because: gone", "Cannot open file …"),
        (r"Failed to load C:\Users\the\file", "Failed to load …"),
        ("QAReport QSecret::plan ఇల్లు 9876543210 not found", "… not found"),
    ],
)
def test_only_qts_own_words_are_kept(message, kept):
    assert log_text.qt_message(message) == kept


def test_an_error_from_a_child_process_keeps_its_places_but_not_its_message():
    try:
        int("ఇల్లు house")
    except ValueError:
        error = RuntimeError(traceback.format_exc())
    place, *types = log_text.traceback(error).splitlines()
    assert place.endswith("keeps_its_places_but_not_its_message")
    assert types == ["ValueError", "RuntimeError"]
