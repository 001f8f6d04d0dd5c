"""The open project and what is on screen. Views talk to this, and never to each other."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Concatenate, ParamSpec

from PySide6.QtCore import QObject, QTimer, Signal

from wordweft.aligners.catalogue import ALIGNERS
from wordweft.edits import Gesture, Status, status
from wordweft.errors import WordweftError
from wordweft.links import Alignment, Token
from wordweft.metrics import Counts
from wordweft.operations import changes
from wordweft.operations.changes import Changes
from wordweft.predictions import Prediction
from wordweft.project.layers import Annotation, Layer, Run
from wordweft.project.listing import Order
from wordweft.project.project import Project
from wordweft_app.comparison import Comparison
from wordweft_app.jobs import end_jobs
from wordweft_app.listing import Listing
from wordweft_app.preferences import preferences
from wordweft_app.selection import Selection
from wordweft_app.shown import Shown

P = ParamSpec("P")


class Workspace(QObject):
    """Lives on the window's thread, as does its project."""

    changed = Signal()
    """Links, layers, scores or the pair on screen."""
    moved = Signal()
    """Another pair is on screen."""
    edited = Signal()
    """A person changed something."""
    rescored = Signal()
    """Links or scores may have changed in pairs that are not on screen."""
    selected = Signal()
    hovered = Signal()
    told = Signal(str)
    job_started = Signal(object)
    pair_requested = Signal()
    """A page has picked a pair for the user to look at."""
    align_requested = Signal(object)
    open_requested = Signal(object)
    closing = Signal()
    """The last chance to save what is being typed."""
    closed = Signal()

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
        self.is_open = True
        self.size = len(project.pairs)
        self.entry = project.pairs[min(project.setting("position", 0), self.size - 1)]
        self.listing = Listing(self)
        self.selection = Selection()
        self.hover: tuple[Token, ...] = ()
        self.trial_threshold: float | None = None
        """Applies to the pair on screen while the slider is dragged."""
        self._layer_id: int | None = project.setting("layer")
        self._annotation_id: int | None = project.setting("annotation")
        self.comparison = Comparison()
        project.tally.patient = False
        self._counting = QTimer(self, singleShot=True)
        self._counting.timeout.connect(self._catch_up)
        self.refresh_all()
        preferences().changed.connect(self._preference_changed)

    def close(self) -> None:
        self.is_open = False
        end_jobs(self)
        self._counting.stop()
        preferences().changed.disconnect(self._preference_changed)
        with suppress(WordweftError):  # a read-only project just forgets the place
            self.project.remember(
                position=self.entry.position, layer=self.layer.id, annotation=self.annotation.id
            )
        self.project.close()
        self.closed.emit()

    def refresh_all(self) -> None:
        self.refresh()
        self.rescored.emit()
        if self.project.tally.behind:
            self._counting.start()

    def _catch_up(self) -> None:
        """Counts a slice at a time, between the user's gestures."""
        self.project.tally.catch_up()
        if self.project.tally.behind:
            self._counting.start()
        else:
            self.refresh_all()

    def refresh(self) -> None:
        """Reads the layers and the pair on screen from the project again."""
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
        self._read(min(self.entry.position, self.size - 1))

    def _read(self, position: int) -> None:
        self.entry = self.project.pairs[position]
        self.shown = self.shown_in(self.layer)
        if any(token.place >= self.shown.pair.shape[token.side] for token in self.selection.tokens):
            self.selection = Selection()
        self.hover = ()
        self.listing.locate()
        self.changed.emit()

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
        calibrated = bool(run and self.learns(run)) and not (own and own.done)
        shown = Shown.of(self.entry.pair, alignment, gold, prediction, threshold)
        return replace(shown, status=status(own), calibrated=calibrated)

    @property
    def destination(self) -> Annotation:
        """Where a run's links are taken to: never into a gold that is apart from the user's own."""
        return self.own if self.annotation.gold else self.annotation

    @property
    def editable(self) -> bool:
        return isinstance(self.layer, Annotation)

    @property
    def runs(self) -> list[Run]:
        return [layer for layer in self.layers if isinstance(layer, Run)]

    @staticmethod
    def learns(run: Run) -> bool:
        return run.aligner in ALIGNERS and ALIGNERS[run.aligner].learns

    def is_blank(self, layer: Layer) -> bool:
        """Whether it has nothing for the pair on screen yet, which differs from having no links."""
        return self.project.layers.alignment(layer, self.entry.id) is None

    def show_layer(self, layer: int) -> None:
        self._layer_id, before, cuts = layer, self.annotation.id, self.shown.alignment.cuts
        self.refresh_all()
        if self.shown.alignment.cuts != cuts:
            self.select(Selection())
        if self.annotation.id != before:
            self.listing.renew()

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

    def compare(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.refresh()
        if self.listing.query.order in (Order.DISPUTED, Order.A_BEATS_B):
            self.listing.renew()

    def go_to(self, position: int) -> None:
        if position != self.entry.position:
            self.selection = Selection()
            self._read(position)
            self.moved.emit()

    def narrow(self, title: str, positions: Sequence[int]) -> None:
        """Lists only these pairs, and turns to the first."""
        self.listing.pick(title, positions)
        self.pair_requested.emit()

    def show_pair(
        self, position: int, layer: Layer | None = None, words: Iterable[Token] = ()
    ) -> None:
        if layer and layer.id != self.layer.id:
            self.show_layer(layer.id)
        self.go_to(position)
        self.pair_requested.emit()
        places = self.shown.alignment.places
        self.select(Selection.of(*(Token(w.side, n) for w in words for n in places(*w))))

    def select(self, selection: Selection) -> None:
        self.selection = selection
        self.selected.emit()

    def point_at(self, *tokens: Token) -> None:
        if tokens != self.hover:
            self.hover = tokens
            self.hovered.emit()

    # Changing

    def apply(self, gesture: Gesture) -> None:
        self.perform(changes.apply, gesture.label, *gesture.edits)

    def perform(
        self,
        operation: Callable[Concatenate[Project, P], Changes],
        *arguments: P.args,
        **options: P.kwargs,
    ) -> Changes:
        """The screen is read back from the file, so an edit that wasn't saved never looks saved."""
        try:
            done = operation(self.project, *arguments, **options)
        except WordweftError:
            self.refresh_all()
            raise
        self._after(done)
        if done.reopened:
            self.told.emit(done.notice)
        return done

    def undo(self) -> None:
        self._reveal("Undid", changes.undo(self.project))

    def redo(self) -> None:
        self._reveal("Redid", changes.redo(self.project))

    def _reveal(self, verb: str, done: Changes) -> None:
        if not done:
            return
        if done.first_layer and done.first_layer != self.layer.id:
            self.show_layer(done.first_layer)
        self._after(done)
        if done.first_pair is not None:
            self.go_to(self.project.pairs.with_id(done.first_pair).position)
        self.told.emit(f"{verb}: {done.label}")

    def _after(self, done: Changes) -> None:
        if done.text:
            self.selection = Selection()
        if done.layers and len(done.pairs) == 1 and not (done.text or done.whole_layers):
            self.refresh()
        else:
            self.refresh_all()
        if done.order:
            self.listing.reset()
        self.edited.emit()

    def _preference_changed(self, name: str) -> None:
        self.refresh()
        if name == "count_possible":
            self.listing.renew()
