"""How long coding takes in the window, for a word that is in every fifth pair.

python benchmarks/coding.py [PAIRS]
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from common import report
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from timing import stalled

from wordweft import Alignment, Corpus, Pair
from wordweft.analysis.lookup import Lookup
from wordweft.analysis.sampling import RandomSample
from wordweft.analysis.saved_queries import SavedQuery
from wordweft.operations import coding
from wordweft.project.project import Project
from wordweft_app.features.concordance.page import ConcordancePage
from wordweft_app.shell.application import prepare
from wordweft_app.shell.window import Window


def create(path: Path, pairs: int) -> None:
    rest = " ".join(f"word{n}" for n in range(20))
    text = [
        Pair.tokenized(f"{'by' if n % 5 else 'with'} s{n} {rest}", f"t{n % 40} {rest}")
        for n in range(pairs)
    ]
    with Project.create(path, Corpus.of(text, [Alignment(frozenset({(0, 0)}))] * pairs)) as project:
        coding.add_column(project, "Kind", ["suffix", "nothing"])


def measure(path: Path, pairs: int) -> None:
    prepare(QApplication([]))
    (window := Window()).show()
    window.open_project(path)
    assert window.explorer
    explorer, page = window.explorer, window.explorer.turn_to("Concordance")
    assert isinstance(page, ConcordancePage)
    tools, lines = page.coding, page.results.lines
    tools.ask(SavedQuery(Lookup("with")))
    while page.searching or page.indexing or not lines.listed:
        QApplication.processEvents()
    stalled(explorer, lambda: None)

    def timed(name: str, work: Callable[[], object]) -> None:
        start = time.process_time()
        figures = f"{stalled(explorer, work)}, {time.process_time() - start:.2f}"
        report(f"{pairs:,} pairs: {name}, s (stall, ms), CPU s", figures)

    timed("sample of 100", lambda: tools.subset.show_sample(RandomSample(100)))
    times = []
    for _ in range(30):
        start = time.perf_counter(), time.thread_time()
        QTest.keyClicks(lines, "1")
        QApplication.processEvents()
        times.append((time.perf_counter() - start[0], time.thread_time() - start[1]))
    figures = ", ".join(f"{1000 * median(each):.1f}" for each in zip(*times, strict=True))
    report(f"{pairs:,} pairs: a digit, median ms, CPU ms", figures)
    tools.widen.click()
    lines.tick_all(True)
    timed(f"code {lines.listed:,}", lambda: QTest.keyClicks(lines, "2"))
    timed("undo that", explorer.workspace.undo)
    explorer.workspace.redo()
    timed("cross-table", tools.cross.click)
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = folder
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        size = int(sys.argv[1]) if sys.argv[1:] else 300_000
        create(Path(folder, "coding.weft"), size)
        measure(Path(folder, "coding.weft"), size)
