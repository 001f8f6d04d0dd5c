"""Queries and a fix through the concordance page, on Telugu-Tamil verses. Needs a display.

python benchmarks/concordance.py DATA_FOLDER [VERSES]

The links are seeded: each source word has one, near the diagonal. Every time ends with a redraw.
"""

import os
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from common import data_folder, report, write_bible
from PySide6.QtWidgets import QApplication

import wordweft
from wordweft import Corpus, Pair
from wordweft.analysis.concordance import Lookup
from wordweft.analysis.fixes import Verb
from wordweft.links import Side
from wordweft.predictions import Prediction
from wordweft.project.project import Project
from wordweft.project.results import Result
from wordweft.text.romanize import plain
from wordweft_app.features.concordance.page import ConcordancePage
from wordweft_app.features.concordance.preview import FixDialog
from wordweft_app.shell.application import prepare
from wordweft_app.shell.window import Window

VERSES = 30_481


def seeded(pair: Pair, chance: random.Random) -> Prediction:
    rows, columns = pair.shape
    near = ((i, i * columns // rows + chance.randint(-1, 1)) for i in range(rows))
    return Prediction({(i, j): 0.9 for i, j in near if 0 <= j < columns})


def build(path: Path, pairs: tuple[Pair, ...]) -> None:
    chance = random.Random(0)
    with Project.create(path, Corpus(pairs, (None,) * len(pairs))) as project:
        run = project.results.add_run("Seeded", "fast-align", {"threshold": 0.5}, "")
        given = zip(project.pairs.ids(), pairs, strict=True)
        project.results.store([Result(run, id_, 0, seeded(pair, chance)) for id_, pair in given])
        project.results.suggest(project.layers.annotations[0].id, run)


def turns(start: Callable[[], object], busy: Callable[[], bool]) -> list[float]:
    """The milliseconds of each turn of the event loop, from the gesture to the last redraw."""
    times, began = [], time.perf_counter()
    start()
    while True:
        last = not busy()
        QApplication.processEvents()
        times.append(1000 * (time.perf_counter() - began))
        began = time.perf_counter()
        if last:
            return times


def queries(page: ConcordancePage, name: str, words: list[str]) -> None:
    def look_up(word: str) -> tuple[float, float, float, int]:
        times = turns(lambda: page.form.ask(Lookup(word)), lambda: page.searching)
        return times[0], sum(times), max(times), len(page.concordance.occurrences)

    first, whole, longest, found = zip(*map(look_up, words), strict=True)
    report(
        f"Query: {name}, {min(found):,} to {max(found):,} found",
        f"first redraw {median(first):.0f} ms, all {median(whole):.0f} ms (at most "
        f"{max(whole):.0f}), longest stall {max(longest):.0f} ms",
    )


def fix(page: ConcordancePage, word: str, undo: Callable[[], None]) -> None:
    """Unlinks the first 1,000 occurrences that have a link."""
    turns(lambda: page.look_up(word, Side.SOURCE), lambda: page.searching)
    linked = (each for each in page.concordance.occurrences if each.partners)
    for occurrence in islice(linked, 1000):
        page.results.lines.toggle(occurrence)

    def dialog() -> FixDialog:
        return page.findChildren(FixDialog)[-1]

    preview = turns(page.results.fixes[Verb.UNLINK].click, lambda: dialog().planning)
    name = dialog().main_button.text()
    saving = turns(dialog().main_button.click, lambda: False)
    turns(lambda: None, lambda: page.searching)
    undoing = turns(undo, lambda: False)
    report(name, f"preview {sum(preview):.0f} ms, fix {saving[0]:.0f} ms, undo {undoing[0]:.0f} ms")


def main(data: Path, folder: Path, size: int) -> None:
    os.environ["XDG_CONFIG_HOME"] = str(folder)
    verses = wordweft.read(*write_bible(data, folder, VERSES)).pairs
    counts = Counter(word for pair in verses for word in pair.source.tokens if word[0].isalpha())
    build(path := folder / "verses.weft", tuple(islice(cycle(verses), size)))
    del verses
    prepare(QApplication([]))
    window = Window()
    window.resize(1366, 740)
    window.show()
    window.open_project(path)
    assert window.explorer
    workspace = window.explorer.workspace
    page = window.explorer.turn_to("Concordance")
    QApplication.processEvents()

    def about(count: int) -> list[str]:
        return sorted(counts, key=lambda word: abs(counts[word] - count))[:7]

    report("Verses", f"{size:,}")
    queries(page, "before the index is built", about(1000)[-1:])
    indexing = turns(lambda: None, lambda: page.indexing)
    report("Index", f"{sum(indexing) / 1000:.1f} s, longest stall {max(indexing):.0f} ms")
    for count in (10, 100, 1000):
        queries(page, "Telugu", about(count))
        queries(page, "romanised", list(map(plain, about(count))))
    queries(page, "commonest word", [counts.most_common(1)[0][0]])
    queries(page, "with a star", [f"{word}*" for word in about(100)])
    fix(page, about(1500)[0], workspace.undo)
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(data_folder(), Path(scratch), int(sys.argv[2]) if sys.argv[2:] else VERSES)
