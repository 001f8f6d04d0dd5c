"""What a step to the next pair costs the heatmap, and the comparison of many layers.

python benchmarks/comparing.py DATA_FOLDER

The words are FLORES's, and the scores random. Times are of the processor, on the window's thread.
"""

import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import numpy as np
from common import data_folder, flores, report
from PySide6.QtWidgets import QApplication

from wordweft import Corpus, Pair
from wordweft.predictions import Prediction
from wordweft.project.project import Project
from wordweft.project.results import Result
from wordweft_app.features.compare.view import MODES, CompareView
from wordweft_app.shell.application import prepare
from wordweft_app.shell.explorer import Explorer
from wordweft_app.shell.window import Window
from wordweft_app.widgets.preferences import preferences

PAIRS = 40


def make_project(path: Path, text: Corpus, words: int, runs: int) -> Path:
    """Each run links a word to one near the diagonal."""
    source = [word for pair in text.pairs for word in pair.source.tokens]
    target = [word for pair in text.pairs for word in pair.target.tokens]
    pairs = tuple(
        Pair.tokenized(" ".join(source[at : at + words]), " ".join(target[at : at + words]))
        for at in range(0, PAIRS * words, words)
    )
    random, places = np.random.default_rng(0), np.arange(words)

    def prediction() -> Prediction:
        scores = random.random((words, words), np.float32) ** 8 * 0.4
        scores[places, (places + random.integers(-2, 3, words)).clip(0, words - 1)] = 0.9
        return Prediction.of(scores, scores > 0.5)

    with Project.create(path, Corpus(pairs, (None,) * PAIRS)) as project:
        for _ in range(runs):
            run = project.results.add_run("Run", "awesome", {"threshold": 0.5}, "")
            project.results.store([Result(run, e.id, 0, prediction()) for e in project.pairs])
        project.results.suggest(project.layers.annotations[0].id, project.layers.runs[0].id)
    return path


def milliseconds(*steps: Callable[[], object]) -> float:
    start = time.thread_time()
    for step in steps:
        step()
    return 1000 * (time.thread_time() - start)


def opened(window: Window, path: Path, view: str) -> Explorer:
    preferences().views = view
    window.open_project(path)
    QApplication.processEvents()
    assert window.explorer
    return window.explorer


def heatmap_alone(explorer: Explorer) -> None:
    """The diagram has measured each pair's words by then, as it has in a real step."""
    workspace, heatmap, times = explorer.workspace, explorer.turn_to("Pair").heatmap, []
    workspace.shown_changed.disconnect(heatmap._refresh)
    for _ in range(PAIRS - 1):
        workspace.listing.step(1)
        QApplication.processEvents()
        times.append(milliseconds(heatmap._refresh, heatmap.viewport().repaint))
    report("Heatmap of 30 words, laid out and painted", f"median {median(times):.1f} ms")


def comparison(explorer: Explorer) -> None:
    workspace, settle = explorer.workspace, QApplication.processEvents
    for index, mode in enumerate(MODES):
        explorer.findChildren(CompareView)[0].modes.setCurrentIndex(index)
        settle()
        times = [milliseconds(lambda: workspace.listing.step(1), settle) for _ in range(9)]
        report(
            f"Step in 20 layers of 150 words: {mode}",
            f"median {median(times):.0f} ms, longest {max(times):.0f} ms",
        )


def main(data: Path, folder: Path) -> None:
    os.environ["XDG_CONFIG_HOME"] = str(folder)
    application = QApplication([])
    prepare(application)
    window, text = Window(), flores(data)
    window.show()
    heatmap_alone(opened(window, make_project(folder / "one.weft", text, 30, 1), "Both"))
    comparison(opened(window, make_project(folder / "many.weft", text, 150, 19), "Compare"))
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(data_folder(), Path(scratch))
