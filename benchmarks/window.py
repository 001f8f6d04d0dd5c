"""The window's start, its first links, a mended pair, and stalls during a run. Needs a display.

python benchmarks/window.py DATA_FOLDER
"""

import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median, quantiles

from common import data_folder, flores, report, seconds, write_bible
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

import wordweft
from wordweft import Corpus
from wordweft.aligners.catalogue import ALIGNERS
from wordweft.encoder import models
from wordweft.links import Side
from wordweft.operations import mend
from wordweft.project.project import Project
from wordweft_app.features.align.runner import Runner
from wordweft_app.shell.application import prepare
from wordweft_app.shell.explorer import Explorer
from wordweft_app.shell.window import Window
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace import link_gestures
from wordweft_app.workspace.workspace import Workspace

# Both programs stop at their window's first paint.
_STOP = """
import os
from PySide6.QtWidgets import QApplication, QLabel, QMainWindow
QMainWindow.paintEvent = lambda *_: QTimer.singleShot(0, lambda: os._exit(0))
from PySide6.QtCore import QTimer
"""
_BARE = """
class Window(QMainWindow): pass
application, window = QApplication([]), Window()
window.setCentralWidget(QLabel("Hello"))
window.show()
application.exec()
"""
_OURS = "from wordweft_app.shell.entry import main; main([])"
# These two stop once they have one pair's links; ours has drawn them.
_OUR_FIRST = """
import os, pathlib, sys
from PySide6.QtWidgets import QApplication
from wordweft_app.features.align.runner import Runner
from wordweft.aligners.catalogue import aligner
from wordweft_app.shell.application import Window, prepare
prepare(application := QApplication([]))
(window := Window()).show()
window.open_project(pathlib.Path(sys.argv[1]))
window.explorer.findChildren(Runner)[0].start([aligner("weft")])
workspace = window.explorer.workspace
workspace.shown_changed.connect(lambda: workspace.shown.alignment.links and application.exit())
application.exec()
window.repaint()
window.close()
os._exit(0)
"""
_STOCK_FIRST = """
import logging, os, sys
logging.disable()
from simalign import SentenceAligner
SentenceAligner(sys.argv[1], matching_methods="i").get_word_aligns(*sys.argv[2:])
os._exit(0)
"""
_MENDS: dict[str, Callable[[Workspace], mend.Mend]] = {
    "a word edited": lambda w: mend.retype(w.entry, Side.SOURCE, 1, "new"),
    "two pairs joined": lambda w: mend.join(w.project, w.entry),
    "a pair split": lambda w: mend.split(w.entry, (2, 2)),
}


def launch(program: str, *arguments: str | Path) -> float:
    command = [sys.executable, "-c", program, *arguments]
    return seconds(lambda: subprocess.run(command, check=True, capture_output=True))


def versus(name: str, times: list[tuple[float, float]]) -> None:
    ours, peer = map(median, zip(*times, strict=True))
    report(name, f"{ours:.2f} s against {peer:.2f} s: {ours / peer:.2f}x")


def starting(corpus: Corpus, folder: Path) -> None:
    times = [(launch(_STOP + _OURS), launch(_STOP + _BARE)) for _ in range(9)]
    versus("Start, against a bare window", times)
    times = []
    for path in (folder / f"cold-{n}.weft" for n in range(3)):
        Project.create(path, corpus).close()
        stock = launch(_STOCK_FIRST, models.find("mbert"), *corpus.pairs[0].words)
        times.append((launch(_OUR_FIRST, path), stock))
    versus("From launch to Weft's first links, against stock SimAlign's", times)


def wait(until: Callable[[], bool]) -> None:
    while not until():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def opened(window: Window, path: Path) -> Explorer:
    window.open_project(path)
    QApplication.processEvents()
    assert window.explorer
    return window.explorer


def pause(ms: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(ms, loop.quit)
    loop.exec()


def warm(window: Window, folder: Path, corpus: Corpus) -> None:
    """From the gesture until the pair on screen is painted with its new links."""
    times = defaultdict(list)

    def timed(name: str, workspace: Workspace, gesture: Callable[[], object]) -> None:
        began = time.perf_counter()
        gesture()
        if not workspace.shown.prediction.scores:
            wait(lambda: bool(workspace.shown.prediction.scores))
            window.repaint()
            times[f"{name}, before the statistics"].append(time.perf_counter() - began)
        wait(lambda: bool(workspace.shown.prediction.heatmap))
        window.repaint()
        times[name].append(time.perf_counter() - began)

    for n in range(3):
        Project.create(path := folder / f"warm-{n}.weft", corpus).close()
        workspace = opened(window, path).workspace
        pause(15_000)  # as long as a person takes to look around, and the worker to warm up
        timed("first links", workspace, partial(workspace.align_requested.emit, [ALIGNERS["weft"]]))
        runner = workspace.findChildren(Runner)[0]
        for when in ("during the run", "after it"):
            for name, plan in _MENDS.items():
                workspace.go_to(workspace.entry.position + 1)
                pause(300)
                gesture = partial(workspace.perform, mend.carry_out, plan(workspace))
                timed(f"{name}, {when}", workspace, gesture)
            while runner.is_running(workspace.runs[0]):
                pause(100)
        window.close_project()
    for name, each in times.items():
        report(f"With the worker warm: {name}", f"{median(each):.2f} s, longest {max(each):.2f} s")


def stalls(window: Window, path: Path, corpus: Corpus, ids: list[str]) -> None:
    """Gaps between the ticks of a 5 ms timer, while a pair is also corrected every half second."""
    Project.create(path, corpus).close()
    explorer = opened(window, path)
    workspace, ticks = explorer.workspace, [time.perf_counter()]
    clock = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
    clock.timeout.connect(lambda: ticks.append(time.perf_counter()))
    clock.start()
    explorer.findChildren(Runner)[0].start([ALIGNERS[id_] for id_ in ids])
    wait(lambda: bool(workspace.shown.alignment.links))
    first = time.perf_counter() - ticks[0]
    user = QTimer(interval=500)
    user.timeout.connect(lambda: link_gestures.toggle(workspace, [(0, 0)]))
    user.timeout.connect(lambda: link_gestures.finish(workspace))
    user.start()
    wait(lambda: not explorer.findChildren(Runner)[0].is_running(workspace.runs[0]))
    gaps = [1000 * (later - earlier) for earlier, later in pairwise(ticks)]
    name = ids[0] if len(ids) == 1 else f"{len(ids)} aligners"
    report(
        f"{len(corpus.pairs):,} pairs in the window: {name}",
        f"first pair {first:.1f} s, all {ticks[-1] - ticks[0]:.0f} s; "
        f"stalls: 99% under {quantiles(gaps, n=100)[-1]:.0f} ms, longest {max(gaps):.0f} ms",
    )
    window.close_project()


def main(data: Path, folder: Path) -> None:
    os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = str(folder)
    starting(flores(data), folder)
    application = QApplication([])
    prepare(application)
    preferences().keep_learning = False
    window = Window()
    window.show()
    warm(window, folder, flores(data))
    stalls(window, folder / "weft.weft", flores(data), ["weft"])
    four = ["simalign-argmax", "simalign-itermax", "simalign-match", "awesome"]
    stalls(window, folder / "four.weft", flores(data), four)
    bible = wordweft.read(*write_bible(data, folder, 30_481))
    stalls(window, folder / "eflomal.weft", bible, ["eflomal"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(data_folder(), Path(scratch))
