"""The view that steps through EM for the pair on screen."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QSlider, QSpinBox, QWidget

from wordweft.errors import WordweftError
from wordweft.lexicon import em, from_project
from wordweft.text.wording import counted
from wordweft_app.background.jobs import Request
from wordweft_app.features.lexicon.grid import NumberGrid
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import ElidedLabel, button, column, label, row
from wordweft_app.widgets.notice import NoticeOr
from wordweft_app.widgets.plot import Plot
from wordweft_app.widgets.preferences import preferences
from wordweft_app.widgets.text import visible
from wordweft_app.workspace.derived import Derived
from wordweft_app.workspace.workspace import Workspace

_GRIDS = {
    "Expected counts in this pair": "expected",
    "Expected counts in all pairs": "totals",
    "Probabilities t(target | source)": "probabilities",
}
_SIZES = (1, 10, 100, em.PAIRS, 10_000)
_IN_WORKER = 1_000_000
"""From so many cells on, single NumPy calls hold the GIL for longer than a frame."""
_EMPTY_WORD = "(no word)"


class EmStepsView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.trace: em.EmTrace | None = None
        self._training = Derived(self, workspace, self._request, lambda c: c.text, quiet_ms=120)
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
        self.grid = NumberGrid()
        self.plot = Plot("Log-likelihood after each iteration", "iteration", "")
        self.plot.setMinimumHeight(130)
        self.grid.setAccessibleName("Source words by target words")
        self.likelihood, self.cell = label(role="heading"), ElidedLabel()
        self.cell.setFont(theme.font(12))
        self.working, self.about = label(wrap=True), label(role="muted", wrap=True)
        side = QWidget()
        side.setFixedWidth(250)
        parts = column(self.likelihood, self.plot, self.cell, self.working, self.about)
        side.setLayout(parts)
        parts.setStretchFactor(self.cell, 0)
        parts.setStretchFactor(self.plot, 1)
        steps = QWidget()
        steps.setLayout(row(self.grid, side))
        self.notice = NoticeOr(steps, self._training.restart_button())
        moving = (self.back, self.slider, self.next, self.title)
        self.setLayout(column(row(*moving, self.shown, self.pairs, self.iterations), self.notice))
        self._training.changed.connect(self._follow)
        for signal in (self.pairs.activated, self.iterations.valueChanged):
            signal.connect(self._training.update_soon)
        for signal in (self.slider.valueChanged, self.shown.activated, preferences().changed):
            signal.connect(self._draw)
        self.grid.selectionModel().currentChanged.connect(self._explain)

    def showEvent(self, event: QShowEvent) -> None:
        self._draw()

    def _request(self) -> Request[em.EmTrace]:
        workspace, entry = self._workspace, self._workspace.entry
        if workspace.blind:
            raise WordweftError("EM would suggest links. Turn blind mode off to step through it.")
        pairs, iterations = min(self.pairs.currentData(), workspace.size), self.iterations.value()
        cells = pairs * len(entry.pair.source) * len(entry.pair.target)
        arguments = workspace.project.path, entry.position, pairs, iterations
        large = cells >= _IN_WORKER or pairs > em.PAIRS
        return Request("Running EM", from_project.trace_em, arguments, in_worker=large)

    def _follow(self) -> None:
        self.trace = self._training.result
        self.notice.say("" if self.trace else self._training.status)
        if self.trace:
            self._show(self.trace)
        self._draw()

    def _show(self, trace: em.EmTrace) -> None:
        self.grid.set_words((*trace.pair.source.tokens, _EMPTY_WORD), trace.pair.target.tokens)
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(len(trace.steps) - 1)
        others = f"the {counted(trace.pairs - 1, 'pair')} nearest to it"
        self.about.setText(
            f"IBM Model 1, trained on this pair and {others}. It uses no links."
            if trace.pairs > 1
            else "IBM Model 1. From one pair alone it can't tell which words go together."
        )
        surest = divmod(int(trace.steps[-1].expected[:-1].argmax()), len(trace.pair.target))
        self.grid.setCurrentIndex(self.grid.cells.index(*surest))
        self.grid.updateGeometries()
        self.grid.scrollTo(self.grid.currentIndex())

    def _draw(self) -> None:
        trace, n = self.trace, self.slider.value()
        self.slider.setEnabled(bool(trace))
        self.back.setEnabled(bool(trace) and n > 0)
        self.next.setEnabled(bool(trace) and n < self.slider.maximum())
        title = f"After iteration {n}" if n else "At the start, all words are equally likely"
        self.title.setText(title if trace else "")
        if not (trace and self.isVisible()):
            return
        grids = [getattr(step, _GRIDS[self.shown.currentText()]) for step in trace.steps]
        self.grid.set_values(grids[n], max(float(grid.max(initial=1)) for grid in grids))
        self.likelihood.setText(f"Log-likelihood: {trace.steps[n].log_likelihood:,.1f}")
        self._plot([step.log_likelihood for step in trace.steps], n)
        self._explain()

    def _plot(self, values: list[float], current: int) -> None:
        plot, colors = self.plot, theme.colors()
        plot.wipe()
        plot.getAxis("bottom").setTickSpacing(levels=[(max(len(values) // 5, 1), 0)])
        plot.line(range(len(values)), values, colors.accent)
        plot.plot(
            [current], [values[current]], symbolSize=10, symbolBrush=colors.wrong, symbolPen=None
        )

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
