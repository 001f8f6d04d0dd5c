"""The real `main`, in a process of its own."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import wordweft
from wordweft.project.project import Project

MAIN = Path(__file__).parents[3] / "main.py"

# Runs main.py, and reports on the window's thread once the window shows what is asked for.
WATCHER = """
import json, runpy, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QPushButton

def watch():
    window = next((w for w in QApplication.topLevelWidgets() if hasattr(w, "explorer")), None)
    if not (window and window.isActiveWindow() and (window.explorer or len(sys.argv) == 1)):
        return QTimer.singleShot(500, watch)
    found = {"modules": list(sys.modules), "platform": QApplication.platformName()}
    if window.explorer:
        diagram = window.explorer.turn_to("Pair").diagram
        for (side, place), box in diagram.places.boxes.items():
            found["st"[side] + str(place)] = diagram.mapToGlobal(box.center().toPoint()).toTuple()
    print(json.dumps(found), flush=True)
    point_at_open()

def point_at_open():
    dialog = QApplication.activeModalWidget()
    if not (dialog and QApplication.activePopupWidget() and ".weft" in dialog.focusWidget().text()):
        return QTimer.singleShot(500, point_at_open)
    button = next(x for x in dialog.findChildren(QPushButton) if x.text() == "&Open")
    print(json.dumps(button.mapToGlobal(button.rect().center()).toTuple()), flush=True)

run = QApplication.exec
QApplication.exec = lambda *_: (QTimer.singleShot(1000, watch), run())[1]
sys.argv = sys.argv[1:]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def test_the_window_opens_before_any_heavy_library_is_imported():
    command, offscreen = [sys.executable, "-c", WATCHER, MAIN], {"QT_QPA_PLATFORM": "offscreen"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | offscreen) as window:
        line = window.stdout.readline()
        window.terminate()
    modules = json.loads(line)["modules"]
    assert not {"torch", "transformers", "numpy", "nltk", "pyqtgraph"} & set(modules)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_it_says_so_and_its_example_works():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    result = subprocess.run([sys.executable, MAIN], env=environment, capture_output=True, text=True)
    message, example, *_ = result.stderr.splitlines()
    assert (result.returncode, "there is no display" in message) == (2, True)
    output = subprocess.check_output(shlex.split(example), env=environment)
    assert len(output.splitlines()) == 25


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have what Qt needs")
@pytest.mark.parametrize(
    ("library", "package"), [("libxcb-cursor.so.0", "libxcb-cursor0"), ("libEGL.so.1", "libegl1")]
)
def test_without_a_library_it_names_the_package(tmp_path, library, package):
    (tmp_path / library).touch()  # which the loader finds first, and can't load
    (tmp_path / "apt-get").touch(mode=0o755)
    environment = os.environ | {
        "LD_LIBRARY_PATH": str(tmp_path),
        "PATH": f"{tmp_path}:{os.environ['PATH']}",
        "QT_QPA_PLATFORM": "xcb",
    }
    result = subprocess.run([sys.executable, MAIN], env=environment, capture_output=True, text=True)
    lack, _, command = result.stderr.splitlines()
    assert (result.returncode, lack.endswith(f"system: {library}.")) == (2, True)
    assert command.endswith(f"apt-get install -y --no-install-recommends {package}")


@pytest.mark.full
def test_in_a_real_window_one_click_opens_a_path_that_was_typed(screen, tmp_path):
    text, path = tmp_path / "text.txt", tmp_path / "story.weft"
    text.write_text("a tree ||| ఒక చెట్టు\n", encoding="utf-8")
    Project.create(path, wordweft.read(text)).close()
    with screen.running([sys.executable, "-c", WATCHER, MAIN]) as window:
        window.stdout.readline()
        screen.press("ctrl+o")
        screen.wait_for("Open a project")
        screen.type(path)
        button = json.loads(window.stdout.readline())
        screen.drag(button, button)
        screen.wait_for("story")


@pytest.mark.full
def test_a_real_window_is_worked_by_mouse_and_keys_and_killing_it_loses_nothing(screen, tmp_path):
    text, path = tmp_path / "text.txt", tmp_path / "text.weft"
    text.write_text("the red house ||| ఎర్ర ఇల్లు\na tree ||| ఒక చెట్టు\n", encoding="utf-8")
    Project.create(path, wordweft.read(text)).close()
    with screen.running([sys.executable, "-c", WATCHER, MAIN, path]) as window:
        at = json.loads(window.stdout.readline())
        assert at["platform"] == "xcb"
        for start, end in (("s1", "s1"), ("t0", "t0"), ("s2", "t1")):
            screen.drag(at[start], at[end])
        screen.press("Return", "Right", "Down", "space", "Right", "space", "ctrl+z")
        screen.press("Up", "Right", "shift+space", "Return")
        screen.wait(lambda: wordweft.read(path).linked_pairs == 2)
        window.kill()
    first, second = wordweft.read(path).alignments
    assert first.sure == {(1, 0), (2, 1)}
    assert (second.sure, second.possible) == ({(0, 0)}, {(1, 1)})
