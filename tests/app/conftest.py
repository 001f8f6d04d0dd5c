"""A real window, offscreen, and a user who works it with mouse and keys."""

import gc
import multiprocessing
import os
import threading

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QSettings, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

import wordweft
from wordweft.links import Side, Token
from wordweft.predictions import Heatmap, Prediction
from wordweft.project.project import Project
from wordweft.project.results import Result
from wordweft_app.background import warm
from wordweft_app.background.jobs import Job
from wordweft_app.features.align.learner import Learner
from wordweft_app.features.align.learning_panel import LearningPanel
from wordweft_app.features.align.runner import Runner
from wordweft_app.features.align.unfinished import UnfinishedRuns
from wordweft_app.features.annotate.notes_panel import NotesPanel
from wordweft_app.features.annotate.page import PairView
from wordweft_app.features.annotate.word_panel import WordPanel
from wordweft_app.features.browse.panel import PairsPanel
from wordweft_app.features.compare.view import CompareView
from wordweft_app.features.layers.bar import LayerBar
from wordweft_app.features.scores.panel import MetricsPanel
from wordweft_app.shell.application import prepare
from wordweft_app.shell.window import Window
from wordweft_app.widgets.preferences import preferences

os.environ["QT_QPA_PLATFORM"] = "offscreen"

TEXT = (
    "the red house\tఎర్ర ఇల్లు\t1-0 2-1 0?1\n"
    "I drank water\tనేను నీళ్ళు తాగాను\t0-0 1-2 2-1\n"
    "a tree\tఒక చెట్టు\t0-0 1-1\n"
)
SCORES = (
    {(1, 0): 0.95, (2, 1): 0.97, (0, 0): 0.5},
    {(0, 0): 0.99, (1, 2): 0.98, (2, 1): 0.1},
    {(0, 0): 0.99, (1, 1): 0.99},
)


def part(kind):
    """The last one is that of the open project; an earlier one may be waiting to be deleted."""
    return property(lambda user: user.window.findChildren(kind)[-1])


class User:
    def __init__(self, window, qtbot, folder):
        self.window, self.qtbot, self.folder = window, qtbot, folder

    @property
    def explorer(self):
        return self.window.explorer

    @property
    def workspace(self):
        return self.explorer.workspace

    runner = part(Runner)
    compare = part(CompareView)
    curve = part(LearningPanel)
    layer_bar = part(LayerBar)
    learner = part(Learner)
    metrics = part(MetricsPanel)
    notes = part(NotesPanel)
    pair = part(PairView)
    pairs = part(PairsPanel)
    unfinished = part(UnfinishedRuns)
    word_panel = part(WordPanel)

    @property
    def links(self):
        return set(self.workspace.shown.alignment.sure)

    def open(self, text=TEXT, *, gold=False, scores=None):
        """Opens a new project, with a stored Weft run that has these scores."""
        (file := self.folder / "text.tsv").write_text(text, encoding="utf-8")
        corpus = wordweft.read(file)
        if not gold:
            corpus = wordweft.Corpus(corpus.pairs, (None,) * len(corpus.pairs))
        with Project.create(self.folder / "text.weft", corpus, [file]) as project:
            own = project.layers.annotations[0].id
            project.remember(layer=own)
            if scores:
                settings = {"model": "a-model/that-is-absent", "threshold": 0.4}
                run = project.results.add_run("Weft", "weft", settings, "0")
                for entry, found in zip(project.pairs, scores, strict=False):
                    cells = np.zeros(entry.pair.shape, np.float32)
                    cells[tuple(zip(*found, strict=True))] = list(found.values())
                    risk = sum(min(p, 1 - p) for p in found.values())
                    prediction = Prediction(found, Heatmap.of(cells), risk)
                    project.results.store([Result(run, entry.id, 0, prediction)])
                project.results.suggest(own, run)
        self.reopen()

    def open_aligned(self, *, gold=False):
        self.open(gold=gold, scores=SCORES)

    def reopen(self):
        self.window.close_project()
        self.window.open_project(self.folder / "text.weft")
        QApplication.processEvents()

    def do(self, action):
        assert self.window.menus.actions[action].isEnabled()
        self.window.menus.actions[action].trigger()

    def press(self, *keys):
        if not QApplication.focusWidget():  # offscreen, no window manager gives the focus back
            self.window.activateWindow()
            self.wait(QApplication.focusWidget)
        for key in keys:
            QTest.keySequence(QApplication.focusWidget(), QKeySequence(key))

    def word(self, name):
        """Where a word is in the diagram: "s0" is the first source word, "t1" the second target."""
        diagram = self.pair.diagram
        token = Token(Side("st".index(name[0])), int(name[1:]))
        return (diagram.places.boxes[token].center() - diagram.offset).toPoint()

    def click(self, *words, holding=Qt.KeyboardModifier.NoModifier):
        for word in words:
            self.drag(word, word, holding=holding)

    def drag(self, start, end, holding=Qt.KeyboardModifier.NoModifier, view=None):
        viewport = (view or self.pair.diagram).viewport()
        start, end = (at if isinstance(at, QPoint) else self.word(at) for at in (start, end))
        QTest.mousePress(viewport, Qt.MouseButton.LeftButton, holding, start)
        QTest.mouseMove(viewport, end)
        QTest.mouseRelease(viewport, Qt.MouseButton.LeftButton, holding, end)

    def pick(self, box, text):
        box.setCurrentIndex(box.findText(text))
        assert box.currentText() == text
        box.activated.emit(box.currentIndex())

    def dialog(self, kind=QDialog):
        def shown():
            return [dialog for dialog in self.window.findChildren(kind) if dialog.isVisible()]

        self.wait(shown)
        return shown()[-1]

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=180_000)

    def idle(self):
        self.wait(lambda: not any(job.running for job in self.window.findChildren(Job)))

    def scores(self):
        """The metrics table as {layer: "P R F1 AER"}."""
        table = self.metrics.table
        rows = [[table.item(r, c).text() for c in range(5)] for r in range(table.rowCount())]
        return {name: " ".join(figures).strip() for name, *figures in rows}


@pytest.fixture(scope="session")
def application(qapp, tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("settings"))
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
    prepare(qapp)
    gc.enable()
    return qapp


@pytest.fixture
def user(application, qtbot, tmp_path, monkeypatch):
    """Fails a test that leaves a thread, a child process or a window behind."""
    preferences().settings.clear()
    monkeypatch.setattr(warm, "PAUSE_MS", 10**9)  # or any slow test would pay for torch
    threads, children = set(threading.enumerate()), set(multiprocessing.active_children())
    gc.disable()
    window = Window()
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(1366, 740)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    yield User(window, qtbot, tmp_path)
    window.close()
    window.deleteLater()
    application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    gc.enable()
    assert {thread for thread in threading.enumerate() if not thread.daemon} <= threads
    assert set(multiprocessing.active_children()) <= children
    assert not [widget for widget in application.topLevelWidgets() if widget.isVisible()]
