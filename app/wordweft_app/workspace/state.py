"""What is on screen: the pair, the layer and the selection, read from the open project."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from wordweft.aligners.catalogue import learns
from wordweft.edits import Decisions, Status, status
from wordweft.links import Alignment, Token, ends
from wordweft.operations.changes import Changes
from wordweft.operations.layers import destination
from wordweft.predictions import Prediction
from wordweft.progress import ignore
from wordweft.project.layers import Annotation, Layer, Run
from wordweft.project.project import Project
from wordweft.scoring.metrics import Counts
from wordweft.scoring.review import MOST_CANDIDATES
from wordweft_app.background import jobs
from wordweft_app.background.jobs import Job, Request
from wordweft_app.background.warm import WarmWorker
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace.comparison import Comparison
from wordweft_app.workspace.selection import Selection
from wordweft_app.workspace.shown import Shown

T = TypeVar("T")


class ScreenState(QObject):
    """Lives on the window's thread, as does its project."""

    changed = Signal(Changes)
    """Something in the project, by a person or by background work."""
    shown_changed = Signal()
    """The pair on screen has been read again, and must be drawn again."""
    moved = Signal()
    """Another pair is on screen."""
    layers_changed = Signal()
    """The layers, their names or their progress, or the choice among them."""
    layer_shown = Signal()
    """Another layer is shown, or blind mode has begun or ended."""
    selected = Signal()
    hovered = Signal()
    told = Signal(str)
    job_started = Signal(object)

    layers: list[Layer]
    """In blind mode, only the user's own annotation, without its suggestions."""
    layer: Layer
    """The one that is shown."""
    annotation: Annotation
    """The one that was shown last, which gives each pair its status."""
    own: Annotation
    """That of whoever works on this copy."""
    gold: Annotation | None
    run: Run | None
    """The run that is shown, or else the one that suggests the shown annotation's links."""
    shown: Shown

    def __init__(self, project: Project, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.project = project
        self.size = len(project.pairs)
        self.entry = project.pairs[min(project.setting("position", 0), self.size - 1)]
        self.selection = Selection()
        self.hover: tuple[Token, ...] = ()
        self.trial_threshold: float | None = None
        """Applies to the pair on screen while the slider is dragged."""
        self._layer_id: int | None = project.setting("layer")
        self._annotation_id: int | None = project.setting("annotation")
        self.comparison, self.worker = Comparison(), WarmWorker(self)
        project.tally.patient = False
        self._counting = QTimer(self, singleShot=True)
        self._counting.timeout.connect(self._catch_up)
        self.blind, self.layers = False, []
        self._read_layers()
        self._read(self.entry.position)
        self._count_on()

    def start(
        self,
        request: Request[T],
        *,
        on_result: Callable[[T], object] = ignore,
        on_part: Callable[[Any], object] = ignore,
        on_error: Callable[[Exception], object] = jobs.unhandled,
    ) -> Job:
        """Background work, which ends when the project closes."""
        job = jobs.start(
            self,
            request,
            on_result=on_result,
            on_part=on_part,
            on_error=on_error,
            worker=self.worker,
        )
        if request.shown:
            self.job_started.emit(job)
        return job

    def announce(self, changes: Changes | None = None) -> None:
        """Reads the screen from the file again, and tells the views. By default, of everything."""
        changes = Changes.to_everything(self.project) if changes is None else changes
        if changes.text:
            self.selection = Selection()
        self.refresh()
        self.changed.emit(changes)
        self._count_on()

    def _count_on(self) -> None:
        if self.project.tally.behind:
            self._counting.start()

    def _catch_up(self) -> None:
        """Counts a slice at a time, between the user's gestures."""
        self.project.tally.catch_up()
        if self.project.tally.behind:
            self._counting.start()
        else:
            self.announce()

    def refresh(self) -> None:
        layers, shown, blind = (self.layers, self.own, self.size), self.layer.id, self.blind
        self._read_layers()
        if blind != self.blind:
            self.selection = Selection()
        self._read(min(self.entry.position, self.size - 1))
        other_layer = (shown, blind) != (self.layer.id, self.blind)
        if other_layer or layers != (self.layers, self.own, self.size):
            self.layers_changed.emit()
        if other_layer:
            self.layer_shown.emit()

    def _read_layers(self) -> None:
        self.size, self.blind = len(self.project.pairs), bool(self.project.setting("blind"))
        self.own = replace(self.project.own, base=None) if self.blind else self.project.own
        self.layers = [self.own] if self.blind else list(self.project.layers)
        annotations = {x.id: x for x in self.layers if isinstance(x, Annotation)}
        last = annotations.get(self._annotation_id or 0, self.own)
        self.layer = next((x for x in self.layers if x.id == self._layer_id), last)
        self.annotation = self.layer if isinstance(self.layer, Annotation) else last
        self._layer_id, self._annotation_id = self.layer.id, self.annotation.id
        self.gold = next((x for x in annotations.values() if x.gold), None)
        self.run = self.project.layers.run_behind(self.layer)

    def _read(self, position: int) -> None:
        self.entry = self.project.pairs[position]
        self.shown = self.shown_in(self.layer)
        if any(token.place >= self.shown.pair.shape[token.side] for token in self.selection.tokens):
            self.selection = Selection()
        self.hover = ()
        self.shown_changed.emit()

    def shown_in(self, layer: Layer) -> Shown:
        """The pair on screen as any layer has it, but cut into morphemes as the shown layer is."""
        layers, pair = self.project.layers, self.entry.id
        run = layers.run_behind(layer)
        found = run and layers.prediction(run.id, pair, heatmap=True)
        prediction = found or Prediction()
        threshold = run.threshold if run else 0
        if self.trial_threshold is not None and run == self.run:
            threshold = self.trial_threshold
        own = layers.work(layer.id, pair) if isinstance(layer, Annotation) else None
        alignment = own.alignment if own else Alignment.above(prediction.scores, threshold)
        if layer != self.layer:
            alignment = alignment.recut(self.shown.alignment.cuts)
        gold = None
        waiting = run and not (found or own)  # nothing is missed before the run gets here
        if self.gold and self.gold != layer and preferences().compare_with_gold and not waiting:
            truth = layers.work(self.gold.id, pair)
            gold = truth.alignment.on_words() if truth and truth.done else None
        if gold and not preferences().count_possible:
            gold = Alignment(gold.sure)
        calibrated = bool(run and learns(run.aligner)) and not (own and own.done)
        shown = Shown.of(self.entry.pair, alignment, gold, prediction, threshold)
        decisions = own.decisions if own else Decisions()
        if own and own.alignment != alignment:  # they count other morphemes
            decisions = None
        return replace(shown, status=status(own), calibrated=calibrated, decisions=decisions)

    @property
    def candidates(self) -> dict[Token, int]:
        """The words that a digit would link to the word at the cursor, each with that digit."""
        if not (cursor := self.selection.cursor):
            return {}
        links = list(self.shown.review.candidates(cursor, self.selection.active))[:MOST_CANDIDATES]
        return {ends(link)[cursor.side.other]: digit for digit, link in enumerate(links, 1)}

    @property
    def destination(self) -> Annotation:
        return destination(self.annotation, self.own)

    @property
    def editable(self) -> bool:
        return isinstance(self.layer, Annotation)

    @property
    def runs(self) -> list[Run]:
        return [layer for layer in self.layers if isinstance(layer, Run)]

    def is_blank(self, layer: Layer) -> bool:
        """Whether it has nothing for the pair on screen yet, which differs from having no links."""
        return self.project.layers.alignment(layer, self.entry.id) is None

    def show_layer(self, layer: int) -> None:
        self._layer_id, cuts = layer, self.shown.alignment.cuts
        self.refresh()
        if self.shown.alignment.cuts != cuts:
            self.select(Selection())

    # Scores

    @property
    def scored(self) -> Layer | None:
        """The layer whose AER the list shows: the gold has none, so its run stands in."""
        return self.run if self.layer == self.gold else self.layer

    def counts(self, layer: Layer, pair: int | None = None) -> Counts:
        """Against the gold, for one pair or for the corpus."""
        tally = self.project.tally
        counts = tally.total(layer.id).counts if pair is None else tally.of_pair(layer.id, pair)
        return counts if preferences().count_possible else counts.sure_only()

    def status(self, pair: int) -> Status:
        return status(self.project.layers.work(self.annotation.id, pair))

    # Moving about

    def go_to(self, position: int) -> None:
        if position != self.entry.position:
            self.selection = Selection()
            self._read(position)
            self.moved.emit()

    def select(self, selection: Selection) -> None:
        self.selection = selection
        self.selected.emit()

    def point_at(self, *tokens: Token) -> None:
        if tokens != self.hover:
            self.hover = tokens
            self.hovered.emit()
