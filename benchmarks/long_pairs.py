"""Each gesture on pairs of 60 words a side, in each view. Needs a display.

python benchmarks/long_pairs.py DATA_FOLDER

The text and the links are those of scale.py. Every pair is new to the window when it is opened.
"""

import os
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from common import data_folder, report
from PySide6.QtWidgets import QApplication
from scale import Case, build, write_text
from timing import settle

from wordweft.links import Side, Token
from wordweft_app.background import warm
from wordweft_app.shell.application import prepare
from wordweft_app.shell.window import Window
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace import link_gestures
from wordweft_app.workspace.selection import Selection
from wordweft_app.workspace.workspace import Workspace

CASE = Case(pairs=200, words=60)
VIEWS = ("Interlinear", "Diagram", "Both", "Compare")


def gestures(workspace: Workspace) -> dict[str, Callable[[], object]]:
    return {
        "hover": partial(workspace.point_at, Token(Side.SOURCE, 30)),
        "select": partial(workspace.select, Selection.of(Token(Side.TARGET, 20))),
        "edit": partial(link_gestures.toggle, workspace, [(10, 20)]),
        "done and next": partial(link_gestures.finish, workspace),
        "next pair": partial(workspace.listing.step, 1),
    }


def main(data: Path, folder: Path) -> None:
    os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = str(folder)
    write_text(data, folder / "text.tsv", CASE)
    build(folder / "text.tsv", folder / "text.weft", CASE)
    prepare(QApplication([]))
    preferences().keep_learning = False
    warm.PAUSE_MS = 10**9  # or a model would be loading meanwhile
    window = Window()
    window.resize(1366, 705)
    window.showNormal()
    window.open_project(folder / "text.weft")
    assert window.explorer
    for view in VIEWS:
        preferences().views = view
        settle(window.explorer)
        times = defaultdict(list)
        for _ in range(24):
            for name, gesture in gestures(window.explorer.workspace).items():
                clock, processor = time.perf_counter(), time.thread_time()
                gesture()
                QApplication.processEvents()
                times[name].append((time.perf_counter() - clock, time.thread_time() - processor))
        for name, each in times.items():
            clock, processor = (1000 * median(column) for column in zip(*each, strict=True))
            report(f"{view}: {name}, median ms", f"{clock:.1f} ({processor:.1f} of CPU)")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(data_folder(), Path(scratch))
