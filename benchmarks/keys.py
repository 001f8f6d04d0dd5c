"""How many keys it takes to correct Weft's links to the gold, with the first release's and today's.

Today's keys are then pressed in a real window, which needs no display, and must give the gold.

python benchmarks/keys.py DATA_FOLDER
"""

import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from annotator import Keys, NewKeys, OldKeys, shortest_keys
from common import data_folder, report
from PySide6.QtCore import QEvent, QSettings, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import wordweft
from wordweft import Corpus
from wordweft.aligners.catalogue import aligner
from wordweft.api import predict
from wordweft.links import Alignment
from wordweft.predictions import Prediction
from wordweft.project.project import Project
from wordweft.project.results import Result
from wordweft.scoring.review import LinkReview
from wordweft_app.shell.application import prepare
from wordweft_app.shell.window import Window
from wordweft_app.widgets.preferences import preferences

WIDTH = 3
THRESHOLD = aligner("weft").settings.threshold
_BEFORE_ONE = 1 if sys.platform == "win32" else 9  # the scan code before that of the key 1


def measure(name: str, gold: Corpus, predictions: Sequence[Prediction], folder: Path) -> None:
    golds = [links or Alignment() for links in gold.alignments]
    reviews = [
        LinkReview(pair.shape, Alignment.above(found.scores, THRESHOLD), found, THRESHOLD, True)
        for pair, found in zip(gold.pairs, predictions, strict=True)
    ]
    old, new = (
        [shortest_keys(kind, *both, WIDTH) for both in zip(reviews, golds, strict=True)]
        for kind in (OldKeys, NewKeys)
    )
    if reviews[0].doubtful_words:  # no Enter has led to it
        new[0].insert(0, ("Tab",))
    before, after = (sum(len(keys) for pair in x for keys in pair) / len(x) for x in (old, new))
    report(f"{name}: keys a pair, old and new", f"{before:.2f}, {after:.2f}: {after / before:.1%}")
    made = replayed(folder / f"{name}.weft", gold, predictions, new)
    right = sum(
        links is not None and truth.sure <= links.sure <= truth.links
        for links, truth in zip(made, golds, strict=True)
    )
    report(f"{name}: pairs that are the gold in the window", f"{right} of {len(golds)}")


def replayed(
    path: Path, gold: Corpus, predictions: Sequence[Prediction], strokes: list[list[Keys]]
) -> Sequence[Alignment | None]:
    with Project.create(path, Corpus.of(gold.pairs)) as project:
        settings = {"threshold": THRESHOLD, "model": "none/so-that-it-does-not-learn"}
        run = project.results.add_run("Weft", "weft", settings, "")
        found = zip(project.pairs.ids(), predictions, strict=True)
        project.results.store([Result(run, pair, 0, prediction) for pair, prediction in found])
        project.results.suggest(project.own.id, run)
    (window := Window()).show()
    window.open_project(path)
    window.activateWindow()
    QApplication.processEvents()
    for pair in strokes:
        for stroke in pair:
            press(stroke)
    window.close()
    return wordweft.read(path).alignments


def press(stroke: Keys) -> None:
    widget = QApplication.focusWidget()
    assert widget
    shift = Qt.KeyboardModifier.ShiftModifier
    for key in stroke:
        if key.isdigit():
            QTest.keyClicks(widget, key)
        elif key[-1].isdigit():
            code = _BEFORE_ONE + int(key[-1])
            event = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Exclam, shift, code, 0, 0, "!")
            QApplication.sendEvent(widget, event)
        else:
            QTest.keySequence(widget, QKeySequence(key))
    QTest.keyRelease(widget, Qt.Key.Key_Shift)


def start(folder: str) -> None:
    """An application whose settings are not the user's."""
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
    prepare(QApplication([]))
    preferences().layout = "rows"


def main() -> None:
    data = data_folder()
    with tempfile.TemporaryDirectory() as folder:
        start(folder)
        for name in ("en-hi", "en-it.test"):
            gold = wordweft.read(data / f"gold/{name}.tsv")
            measure(name, gold, list(predict(gold.pairs, aligner("weft"))), Path(folder))


if __name__ == "__main__":
    main()
