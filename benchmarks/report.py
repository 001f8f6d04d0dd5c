"""Making the report, receiving it, drawing its sections and opening a bar. Needs a display.

python benchmarks/report.py DATA_FOLDER [PAIRS ...]

The pairs are derived/test/en-te.tsv over and over, all with gold. Their tags and the run's scores
are random, which fills more cells than real ones would.
"""

import os
import pickle
import random
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from itertools import cycle, islice, pairwise, product
from pathlib import Path

from common import data_folder, report, seconds
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from window import wait

import wordweft
from wordweft import Corpus, Sentence
from wordweft.corpus import Tags
from wordweft.predictions import Prediction
from wordweft.project.project import Project
from wordweft.project.results import Result
from wordweft_app.features.report.page import ReportPage
from wordweft_app.shell.application import prepare
from wordweft_app.workspace.workspace import Workspace

_TAGS = [f"TAG{n}" for n in range(17)]


def make(path: Path, data: Path, size: int) -> None:
    draw, corpus = random.Random(0), wordweft.read(data / "derived/test/en-te.tsv")

    def tagged(sentence: Sentence) -> Sentence:
        tags = tuple(draw.choices(_TAGS, k=len(sentence)))
        return replace(sentence, tags=Tags(tags, "", "file"))

    made = []
    # Several different copies, so that the pairs behind a cell don't compress unusually well.
    for pair, gold in islice(cycle(zip(corpus.pairs, corpus.alignments, strict=True)), 10_000):
        assert gold
        rows, columns = pair.shape
        others = draw.sample(list(product(range(rows), range(columns))), min(rows, columns))
        scores = {link: draw.random() ** 3 for link in others}
        scores |= {link: draw.random() ** 0.3 for link in gold.sure}
        pair = replace(pair, source=tagged(pair.source), target=tagged(pair.target))
        made.append((pair, gold, Prediction(scores)))
    pairs, golds, predictions = zip(*draw.choices(made, k=size), strict=True)
    with Project.create(path, Corpus(pairs, golds)) as project:
        run = project.results.add_run("Run", "weft", {"threshold": 0.4}, "")
        found = zip(project.pairs.ids(), predictions, strict=True)
        project.results.store([Result(run, pair, 0, prediction) for pair, prediction in found])


def measure(path: Path, subject: int) -> None:
    """The errors are subject 0, and the description is 1."""
    workspace = Workspace(Project.open(path))
    page, ticks = ReportPage(workspace), [time.perf_counter()]
    clock = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
    clock.timeout.connect(lambda: ticks.append(time.perf_counter()))
    page.resize(1130, 610)
    page.show()
    page.subject.activated.emit(subject)
    clock.start()
    wait(lambda: page.section is not None)
    QTest.qWait(50)
    clock.stop()
    stall = max(later - earlier for earlier, later in pairwise(ticks[1:]))

    sections, openings = [], []
    for tab in reversed(range(page.tabs.count())):
        turning = seconds(partial(page.tabs.setCurrentIndex, tab))
        sections.append(turning + seconds(QApplication.processEvents))
        assert page.section
        charts = page.section.charts.values()
        openings += [seconds(partial(QTest.keyClick, x, Qt.Key.Key_Return)) for x in charts]
    assert page.making.finished
    size = len(pickle.dumps(page.making.finished.parts))
    name = f"{workspace.size:,} pairs, {'description' if subject else 'errors'}"
    report(
        f"{name}: the report",
        f"{ticks[-1] - ticks[0]:.1f} s, {size / 1e6:.1f} MB",
    )
    report(
        f"{name}: longest, in ms",
        f"stall {1000 * stall:.0f}, section {1000 * max(sections):.0f}, "
        f"opening a bar {1000 * max(openings):.0f}",
    )
    page.close()
    workspace.close()


def main(data: Path, folder: Path) -> None:
    os.environ["XDG_CONFIG_HOME"] = str(folder)
    prepare(QApplication([]))
    for size in map(int, sys.argv[2:] or (1_000, 30_000, 300_000)):
        make(path := folder / f"{size}.weft", data, size)
        measure(path, 0)
        measure(path, 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(data_folder(), Path(scratch))
