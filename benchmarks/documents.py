"""From two Word files to the first links, and the review of a long book. Needs a display.

python benchmarks/documents.py DATA_FOLDER
"""

import os
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import docx
from common import data_folder, report, write_bible
from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from wordweft import Corpus, Pair
from wordweft.formats import documents
from wordweft.links import Side
from wordweft.operations import repair
from wordweft.pairing import inputs
from wordweft.project.project import Project
from wordweft_app.features.import_export.import_dialog import ImportDialog
from wordweft_app.features.import_export.review_pane import ReviewPane
from wordweft_app.shell.application import prepare
from wordweft_app.shell.window import Window

BOOK = 10_000


def cpu(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def wait(until: Callable[[], object]) -> None:
    while not until():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def word_file(path: Path, lines: Sequence[str]) -> Path:
    document = docx.Document()
    for start in range(0, len(lines), 5):
        document.add_paragraph(" ".join(lines[start : start + 5]))
    document.save(str(path))
    return path


def first_links(data: Path, folder: Path) -> None:
    texts = {x: (data / f"parallel/flores/{x}.txt").read_text("utf-8") for x in ("eng", "tel")}
    files = [word_file(folder / f"{x}.docx", texts[x].splitlines()[:100]) for x in texts]
    (window := Window()).show()
    start = time.perf_counter()
    window.open_files(files)
    (dialog,) = window.findChildren(ImportDialog)
    wait(dialog.main_button.isEnabled)
    report("Two Word files of 100 sentences: the review", f"{time.perf_counter() - start:.1f} s")
    dialog.main_button.click()
    wait(lambda: window.explorer and window.explorer.workspace.shown.alignment.links)
    report(
        "Two Word files of 100 sentences: the first links", f"{time.perf_counter() - start:.1f} s"
    )
    window.close()


def gestures(files: Sequence[Path]) -> None:
    """Each with the painting that follows it, at random places in the book."""
    start = time.process_time()
    source, target = map(documents.read, files)
    report(f"Reading two Word files of {BOOK:,} verses", f"{time.process_time() - start:.1f} s")
    review, random = inputs.review((source, target), "sentences", use_model=False), Random(0)
    (pane := ReviewPane()).resize(1050, 450)
    pane.show()
    pane.show_review(review)

    def do(name: str) -> None:
        pane.commands[name].trigger()
        pane.view.viewport().repaint()

    for name in ("Next doubtful", "Row is right", "Join with next", "Shift down", "Undo"):
        times = []
        for _ in range(40):
            pane.view.go_to(review.first_in(random.randrange(len(review.groups)), Side.SOURCE))
            pane.view.viewport().repaint()
            times.append(1000 * cpu(partial(do, name)))
        figure = f"{median(times):.0f} ms, at worst {max(times):.0f} ms"
        report(f"{name}, among {len(review.groups):,} rows", figure)
    pane.close()


def repairing(sources: Sequence[str], targets: Sequence[str], folder: Path) -> None:
    shifted = zip(sources, [*targets[:100], *targets[101:], ""], strict=True)
    corpus = Corpus.of([Pair.tokenized(*row) for row in shifted])
    with Project.create(folder / "drifted.weft", corpus) as project:
        groups = repair.review(project.path, use_model=False).groups
        addition = repair.prepare(project, repair.plan(project.path, groups))
        parts = [slice(start, start + 200) for start in range(0, addition.size, 200)]
        storing = sum(cpu(partial(addition.store, part)) for part in parts)
        figure = f"{storing:.1f} s in slices, then {1000 * cpu(addition.finish):.0f} ms"
        report(f"Repairing {addition.size:,} pairs of a project", figure)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = name
        prepare(application := QApplication([]))
        books = write_bible(data_folder(), folder := Path(name), BOOK)
        sources, targets = (book.read_text("utf-8").splitlines() for book in books)
        gestures([word_file(folder / "a.docx", sources), word_file(folder / "b.docx", targets)])
        repairing(sources, targets, folder)
        first_links(data_folder(), folder)
