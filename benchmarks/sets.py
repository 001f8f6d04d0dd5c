"""A set of three translations of the Bible: matching, stepping, lighting and counting.

python benchmarks/sets.py DATA_FOLDER

It needs a display. The links are made up, one for each source word, so that no aligner has to run.
"""

import lzma
import os
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from common import data_folder, report
from PySide6.QtWidgets import QApplication
from timing import settle

import wordweft
from wordweft.links import Side, Token
from wordweft.predictions import Prediction
from wordweft.project.project import Project
from wordweft.project.results import Result
from wordweft.sets.sentences import SourceText, out_of_order, same_sentences
from wordweft_app.background import warm
from wordweft_app.shell.application import prepare
from wordweft_app.shell.window import Window
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace.selection import Selection
from wordweft_app.workspace.workspace import Workspace

LANGUAGES = "eng", "tel", "tam", "ory"
STEPS = 100
_PAUSE = "work in the pause"
"""Between two steps, as while a key is held down, the next pair is read ahead."""


def timed(name: str, work: Callable[[], object]) -> None:
    clock, processor = time.perf_counter(), time.process_time()
    work()
    figures = time.perf_counter() - clock, time.process_time() - processor
    report(f"{name}, s", "{:.2f} ({:.2f} of CPU)".format(*figures))


def link(path: Path) -> None:
    with Project.open(path) as project:
        run = project.results.add_run("Made up", "ibm1", {"threshold": 0.5}, "")
        for entries in project.pairs.chunks():
            results = []
            for entry in entries:
                sources, targets = entry.pair.shape
                scores = {(i, i * targets // sources): 0.9 for i in range(sources) if targets}
                results.append(Result(run, entry.id, 0, Prediction(scores)))
            project.results.store(results)
        project.results.suggest(project.own.id, run)


def matching(verses: list[str]) -> None:
    """Each side lacks its own 5% of the verses. Some verses of the Bible are the same."""
    random = Random(1)
    for case in ("in order", "shuffled", "shuffled, with ids"):
        sides = [[n for n in range(len(verses)) if random.random() > 0.05] for _ in range(2)]
        if "shuffled" in case:
            random.shuffle(sides[1])
        ours, theirs = (
            SourceText([f"v{n}" if "ids" in case else None for n in x], [verses[n] for n in x])
            for x in sides
        )
        found = {own[0]: other[0] for own, other in same_sentences(ours, theirs)}
        twins = {i for i, j in found.items() if sides[0][i] != sides[1][j]}
        silent, shared = twins - {*out_of_order(ours, theirs, found)}, {*sides[0]} & {*sides[1]}
        right = f"{len(found) - len(twins):,} of {len(shared):,}"
        report(f"Matched, {case}", f"{right}; {len(twins)} twins, {len(silent)} without a note")


def gestures(workspace: Workspace) -> dict[str, Callable[[], object]]:
    return {
        "next pair": partial(workspace.listing.step, 1),
        _PAUSE: QApplication.processEvents,
        "hover": partial(workspace.point_at, Token(Side.SOURCE, 1)),
        "select": partial(workspace.select, Selection.of(Token(Side.TARGET, 0))),
    }


def step(workspace: Workspace, case: str) -> None:
    times = defaultdict(list)
    for _ in range(STEPS):
        for name, gesture in gestures(workspace).items():
            if name == _PAUSE:
                time.sleep(0.03)
            clock, processor = time.perf_counter(), time.thread_time()
            gesture()
            for _ in range(2):  # lays out and draws, but leaves the timers to the pause
                QApplication.sendPostedEvents()
            times[name].append((time.perf_counter() - clock, time.thread_time() - processor))
    for name, each in times.items():
        clock_ms, cpu_ms = (
            f"{1000 * x[STEPS // 2]:.1f}, {1000 * x[STEPS * 95 // 100]:.1f}"
            for x in map(sorted, zip(*each, strict=True))
        )
        report(f"{case}: {name}, median and p95, ms", f"{clock_ms} ({cpu_ms} of CPU)")


def in_the_window(path: Path) -> None:
    prepare(QApplication([]))
    preferences().keep_learning = False
    warm.PAUSE_MS = 10**9  # or a model would be loading meanwhile
    window = Window()
    window.resize(1366, 705)
    window.showNormal()
    window.open_project(path)
    assert window.explorer
    workspace = window.explorer.workspace
    settle(window.explorer)
    for start, shown in ((10_000, False), (10_200, True)):
        preferences().other_translations = shown
        workspace.go_to(start)
        settle(window.explorer)
        step(workspace, "With the others" if shown else "Alone")
    window.close()


def main(data: Path, folder: Path) -> None:
    os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = str(folder)
    files = [folder / f"{language}.txt" for language in LANGUAGES]
    for file in files:
        file.write_bytes(lzma.decompress((data / f"parallel/bible/{file.name}.xz").read_bytes()))
    matching(files[0].read_text(encoding="utf-8").splitlines())
    timed("Making three projects", partial(wordweft.make_set, *files, name="bible"))
    for path in folder.glob("*.weft"):
        link(path)
    first = folder / "bible-te.weft"
    timed("Matching two members", partial(wordweft.set_members, first))
    timed("Matching, and counting all renderings", partial(wordweft.renderings, first))
    in_the_window(first)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(data_folder(), Path(scratch))
