"""How long the window stalls during a split, a long shift, and their Undo and Redo.

    python benchmarks/mends.py [PAIRS]

The sentences are short, since the last step of a mend doesn't depend on their length.
"""

import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from common import report
from PySide6.QtWidgets import QApplication
from timing import stalled

from wordweft import Corpus, Pair
from wordweft.links import Side
from wordweft.project.project import Project
from wordweft_app.features.annotate import mend_gestures
from wordweft_app.shell.application import prepare
from wordweft_app.shell.window import Window


def measure(path: Path, pairs: int) -> None:
    text = [Pair.tokenized(f"a b s{n}", f"c d t{n}") for n in range(pairs)]
    Project.create(path, Corpus.of(text)).close()
    del text
    prepare(QApplication([]))
    (window := Window()).show()
    window.open_project(path)
    assert window.explorer
    explorer, workspace = window.explorer, window.explorer.workspace
    stalled(explorer, lambda: None)
    steps: dict[str, Callable[[], object]] = {
        "split the first pair": lambda: mend_gestures.split_pair(window, workspace, (1, 1)),
        "undo the split": workspace.undo,
        "shift every pair": lambda: mend_gestures.shift(window, workspace, Side.TARGET),
        "undo the shift": workspace.undo,
        "redo the shift": workspace.redo,
    }
    for name, step in steps.items():
        report(f"{pairs:,} pairs: {name}, s (stall, ms)", stalled(explorer, step))
    assert workspace.size == pairs + 1
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = folder
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        measure(Path(folder, "mends.weft"), int(sys.argv[1]) if sys.argv[1:] else 300_000)
