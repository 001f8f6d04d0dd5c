"""Stepping through EM for the pair on screen."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QSlider, QSpinBox, QStackedWidget, QWidget

from wordweft.lexicon import em, work
from wordweft_app import theme
from wordweft_app.jobs import Job
from wordweft_app.preferences import preferences
from wordweft_app.views.lexicon import likelihood
from wordweft_app.views.lexicon.grid import NumberGrid
from wordweft_app.views.lexicon.notice import explained, notice
from wordweft_app.views.text import visible
from wordweft_app.widgets import ElidedLabel, button, column, counted, label, row
from wordweft_app.workspace import Workspace

_GRIDS = {
    "Expected counts in this pair": "expected",
    "Expected counts in all pairs": "totals",
    "Probabilities t(target | source)": "probabilities",
}
_SIZES = (1, 10, 100, em.PAIRS, 10_000)
_IN_CHILD = 1_000_000
"""From so many cells on, single NumPy calls hold the GIL for longer than a frame."""
_EMPTY_WORD = "(no word)"


class SteppingView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.trace: em.Trace | None = None
        self._job: Job | None = None
        self._asked: tuple[object, ...] = ()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Iteration")
        self.slider.setPageStep(1)
        self.slider.setFixedWidth(130)
        self.back = button("Back", lambda: self.slider.setValue(self.slider.value() - 1))
        self.next = button("Next", lambda: self.slider.setValue(self.slider.value() + 1), "primary")
        self.title = ElidedLabel("heading")
        self.shown = QComboBox()
        self.shown.setAccessibleName("Numbers shown")
        self.shown.addItems(list(_GRIDS))
        self.pairs = QComboBox()
        self.pairs.setAccessibleName("Pairs to train on")
        for size in _SIZES:
            self.pairs.addItem(f"Up to {size:,} pairs" if size > 1 else "This pair alone", size)
        self.pairs.setCurrentIndex(_SIZES.index(em.PAIRS))
        self.iterations = QSpinBox(minimum=1, maximum=em.MAX_ITERATIONS, value=em.ITERATIONS)
        self.iterations.setSuffix(" iterations")
        self.iterations.setAccessibleName("Iterations")
        self.grid, self.plot = NumberGrid(), likelihood.likelihood_plot()
        self.grid.setAccessibleName("Source words by target words")
        self.likelihood, self.cell = label(role="heading"), ElidedLabel()
        self.cell.setFont(theme.font(12))
        self.working, self.about = label(wrap=True), label(role="muted", wrap=True)
        side = QWidget()
        side.setFixedWidth(250)
        side.setLayout(
            parts := column(self.likelihood, self.plot, self.cell, self.working, self.about)
        )
        parts.setStretchFactor(self.cell, 0)
        parts.setStretchFactor(self.plot, 1)
        steps = QWidget()
        steps.setLayout(row(self.grid, side))
        self.notice = notice()
        self._body = QStackedWidget()
        self._body.addWidget(self.notice)
        self._body.addWidget(steps)
        moving = (self.back, self.slider, self.next, self.title)
        self.setLayout(column(row(*moving, self.shown, self.pairs, self.iterations), self._body))
        self._soon = QTimer(self, singleShot=True, interval=120)
        self._soon.timeout.connect(self._train)
        for signal in (workspace.changed, self.pairs.activated, self.iterations.valueChanged):
            signal.connect(self._train_soon)
        for signal in (self.slider.valueChanged, self.shown.activated, preferences().changed):
            signal.connect(self._draw)
        self.grid.selectionModel().currentChanged.connect(self._explain)

    def showEvent(self, event: QShowEvent) -> None:
        self._train()
        self._draw()

    def _train_soon(self) -> None:
        if self.isVisible():
            self._soon.start()

    def _train(self) -> None:
        workspace, pairs, iterations = (
            self._workspace,
            self.pairs.currentData(),
            self.iterations.value(),
        )
        asked = (workspace.entry, workspace.size, workspace.blind, pairs, iterations)
        if asked == self._asked or not (self.isVisible() and workspace.is_open):
            return
        self._asked, entry = asked, workspace.entry
        if self._job:
            self._job.cancel()
        if workspace.blind:
            self._say("EM would suggest links. Turn blind mode off to step through it.")
            return
        cells = min(pairs, workspace.size) * len(entry.pair.source) * len(entry.pair.target)
        job = self._job = Job(
            workspace,
            "Running EM",
            partial(work.trace_em, workspace.project.path, entry.position, pairs, iterations),
            in_child=cells >= _IN_CHILD or min(pairs, workspace.size) > em.PAIRS,
            on_report=lambda done: job.advance(done, iterations),
            on_result=self._show,
            on_error=self._fail,
        )
        job.ended.connect(self._stopped)
        workspace.job_started.emit(job)
        self._say("Running EM…")

    def _say(self, text: str) -> None:
        self.trace = None
        self.notice.setText(text)
        self._body.setCurrentIndex(0)
        self._draw()

    def _stopped(self) -> None:
        self._say("EM was stopped. Turn to another pair, or choose fewer pairs to train on.")

    def _fail(self, error: Exception) -> None:
        self._say(f"{explained(error)}\nChoose another pair in the list.")

    def _show(self, trace: em.Trace) -> None:
        self.grid.set_words((*trace.pair.source.tokens, _EMPTY_WORD), trace.pair.target.tokens)
        self.slider.setMaximum(len(trace.steps) - 1)
        self.trace = trace
        others = f"the {counted(trace.pairs - 1, 'pair')} nearest to it"
        self.about.setText(
            f"IBM Model 1, trained on this pair and {others}. It uses no links."
            if trace.pairs > 1
            else "IBM Model 1. From one pair alone it can't tell which words go together."
        )
        self._body.setCurrentIndex(1)
        surest = divmod(int(trace.steps[-1].expected[:-1].argmax()), len(trace.pair.target))
        self.grid.setCurrentIndex(self.grid.cells.index(*surest))
        self.grid.scrollTo(self.grid.cells.index(0, 0))
        self._draw()

    def _draw(self) -> None:
        trace, n = self.trace, self.slider.value()
        self.slider.setEnabled(bool(trace))
        self.back.setEnabled(bool(trace) and n > 0)
        self.next.setEnabled(bool(trace) and n < self.slider.maximum())
        self.title.setText((f"After iteration {n}" if n else "The uniform start") * bool(trace))
        if not (trace and self.isVisible()):
            return
        grids = [getattr(step, _GRIDS[self.shown.currentText()]) for step in trace.steps]
        self.grid.set_values(grids[n], max(float(grid.max(initial=1)) for grid in grids))
        self.likelihood.setText(f"Log-likelihood: {trace.steps[n].log_likelihood:,.1f}")
        likelihood.draw(self.plot, [step.log_likelihood for step in trace.steps], n)
        self._explain()

    def _explain(self) -> None:
        """The arithmetic of the selected cell."""
        if not (self.trace and (index := self.grid.currentIndex()).isValid()):
            return
        pair, cell = self.trace.pair, (index.row(), index.column())
        step = self.trace.steps[self.slider.value()]
        source, target = (*pair.source.tokens, _EMPTY_WORD)[cell[0]], pair.target.tokens[cell[1]]
        t, rivals = step.probabilities[cell], step.probabilities[:, cell[1]].sum()
        total, given = step.totals[cell], step.given[cell[0]]
        self.cell.setText(f"{visible(source)} → {visible(target)}")
        self.working.setText(
            f"Probability now: {t:.3g}\n\n"
            f"E step: its share of its column\n{t:.3g} ÷ {rivals:.3g} = {step.expected[cell]:.3g}\n"
            f"Summed over all pairs: {total:.4g}\n\n"
            "M step: the share of its source word's counts, which is the next probability\n"
            f"{total:.4g} ÷ {given:.4g} = {total / given:.3g}"
        )
