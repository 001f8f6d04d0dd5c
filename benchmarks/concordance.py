"""Queries and a fix through the concordance page, on English-Telugu verses. Needs a display.

python benchmarks/concordance.py DATA_FOLDER [VERSES]

The links are seeded: each source word has one, near the diagonal. So are the tags, of which
nearly a third are nouns. Both sides are searched, and every time ends with a redraw.
"""

import os
import random
import sys
import tempfile
import time
import zlib
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from common import data_folder, report, write_bible
from PySide6.QtWidgets import QApplication

import wordweft
from wordweft import Corpus, Pair
from wordweft.analysis.concordance import Grouping, Lookup
from wordweft.analysis.fixes import Verb
from wordweft.corpus import UPOS, Sentence, Tags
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


def tagged(pair: Pair) -> Pair:
    def sentence(own: Sentence) -> Sentence:
        sums = (zlib.crc32(token.encode()) for token in own.tokens)
        tags = tuple(UPOS[n // 4 % len(UPOS)] if n % 4 else "NOUN" for n in sums)
        return replace(own, tags=Tags(tags, "UPOS", "file"))

    return replace(pair, source=sentence(pair.source), target=sentence(pair.target))


def build(path: Path, verses: tuple[Pair, ...], size: int) -> None:
    chance = random.Random(0)
    links = [seeded(pair, chance) for pair in verses]
    corpus = Corpus(tuple(islice(cycle(verses), size)), (None,) * size)
    with Project.create(path, corpus) as project:
        run = project.results.add_run("Seeded", "fast-align", {"threshold": 0.5}, "")
        given = zip(project.pairs.ids(), cycle(links))
        project.results.store([Result(run, id_, 0, each) for id_, each in given])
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


def query(page: ConcordancePage, name: str, text: str, by: Grouping) -> None:
    page.form.ask(Lookup(""))
    page.groups.group_by(by)
    listed: list[int] = []

    def searching() -> bool:
        listed.append(page.results.lines.listed)
        return page.searching

    times = turns(lambda: page.form.ask(Lookup(text)), searching)
    first = sum(times[: listed.count(0) + 1])
    report(
        f"{name}, {len(page.concordance.occurrences):,} found",
        f"first {first:.0f} ms, all {sum(times):.0f} ms, longest stall {max(times):.0f} ms",
    )


def fix(page: ConcordancePage, word: str, undo: Callable[[], None]) -> None:
    """Unlinks the first 1,000 occurrences that have a link."""
    turns(lambda: page.look_up(word, Side.TARGET), lambda: page.searching)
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
    os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = str(folder)
    verses = tuple(map(tagged, wordweft.read(*write_bible(data, folder, VERSES, "eng tel")).pairs))
    words = (word for pair in verses for word in pair.target.tokens if word[0].isalpha())
    counts = Counter(words)
    build(path := folder / "verses.weft", verses, size)
    del verses
    prepare(QApplication([]))
    window = Window()
    window.resize(1366, 740)
    window.show()

    def opened() -> ConcordancePage:
        window.close_project()
        window.open_project(path)
        assert window.explorer
        page: ConcordancePage = window.explorer.turn_to("Concordance")
        QApplication.processEvents()
        return page

    def about(count: int) -> str:
        return min(counts, key=lambda word: abs(counts[word] - count))

    questions = [
        ("a rare word", about(10), Grouping.WORD),
        ("a word in romanisation", plain(about(1000)), Grouping.WORD),
        ("the commonest word", "the", Grouping.WORD),
        ("“with”, by ending", "with", Grouping.ENDING),
        ("a regular expression", '[word="[a-z]+(ed|ing)"]', Grouping.WORD),
        ("one tag", '[tag="ADP"]', Grouping.WORD),
        ("the commonest tag", '[tag="NOUN"]', Grouping.WORD),
        ("a row of tags", '[tag="ADP"] [tag="ADJ"]* [tag="NOUN"] linked to "ఆ.*"', Grouping.SHAPE),
    ]
    report("Verses", f"{size:,}")
    for name, text, by in questions:
        query(page := opened(), f"After opening: {name}", text, by)
    indexing = turns(lambda: None, lambda: page.indexing)
    report("Index", f"{sum(indexing) / 1000:.1f} s, longest stall {max(indexing):.0f} ms")
    for name, text, by in questions:
        query(page, f"Later: {name}", text, by)
    assert window.explorer
    fix(page, about(1500), window.explorer.workspace.undo)
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(data_folder(), Path(scratch), int(sys.argv[2]) if sys.argv[2:] else VERSES)
