"""The open project and what is on screen. Views talk to this, and never to each other."""

from bisect import bisect
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, Signal

from wordweft.aligners.catalogue import ALIGNERS
from wordweft.analysis import agreement
from wordweft.edits import Gesture, SetLayer, SetWork, Status, status
from wordweft.errors import WordweftError
from wordweft.links import Alignment, Token
from wordweft.metrics import Counts
from wordweft.predictions import Prediction
from wordweft.project.layers import Annotation, Layer, Run
from wordweft.project.listing import Order, Query, Viewpoint
from wordweft.project.project import Project
from wordweft_app.comparison import Comparison
from wordweft_app.jobs import Job, end_jobs
from wordweft_app.preferences import preferences
from wordweft_app.selection import Selection
from wordweft_app.shown import Shown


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
    listed = Signal()
    """The list of pairs has new rows."""
    selected = Signal()
    hovered = Signal()
    told = Signal(str)
    job_started = Signal(object)

    layers: list[Layer]
    layer: Layer
    """The one that is shown."""
    annotation: Annotation
    """The one that was shown last, which gives each pair its status."""
    own: Annotation
    """The one that the project started with."""
    gold: Annotation | None
    run: Run | None
    """The run that is shown, or else the one that suggests the shown annotation's links."""
    shown: Shown

    def __init__(self, project: Project, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.project = project
        self.is_open = True
        self.size = len(project.pairs)
        self.query = Query()
        self.order: Sequence[int] = range(self.size)
        self.entry = project.pairs[min(project.setting("position", 0), self.size - 1)]
        self.row = self.entry.position
        """The pair's place in `order`, or -1."""
        self.selection = Selection()
        self.hover: tuple[Token, ...] = ()
        self.trial_threshold: float | None = None
        """Applies to the pair on screen while the slider is dragged."""
        self._layer_id: int | None = project.setting("layer")
        self._annotation_id: int | None = project.setting("annotation")
        self.comparison = Comparison()
        self._sorting: Job | None = None
        self.refresh()
        preferences().changed.connect(self._preference_changed)

    def close(self) -> None:
        self.is_open = False
        end_jobs(self)
        preferences().changed.disconnect(self._preference_changed)
        with suppress(WordweftError):  # a read-only project just forgets the place
            self.project.remember(
                position=self.entry.position, layer=self.layer.id, annotation=self.annotation.id
            )
        self.project.close()

    def refresh_all(self) -> None:
        self.refresh()
        self.rescored.emit()

    def refresh(self) -> None:
        """Reads the pair on screen from the project again."""
        self.entry = self.project.pairs[self.entry.position]
        self.layers = list(self.project.layers)
        annotations = {x.id: x for x in self.layers if isinstance(x, Annotation)}
        self.own = next(iter(annotations.values()))
        last = annotations.get(self._annotation_id or 0, self.own)
        self.layer = next((x for x in self.layers if x.id == self._layer_id), last)
        self.annotation = self.layer if isinstance(self.layer, Annotation) else last
        self._layer_id, self._annotation_id = self.layer.id, self.annotation.id
        self.gold = next((x for x in annotations.values() if x.gold), None)
        self.run = self.project.layers.run_behind(self.layer)
        self.shown = self.shown_in(self.layer)
        self.changed.emit()

    def shown_in(self, layer: Layer) -> Shown:
        """The pair on screen, as any layer has it."""
        layers, pair = self.project.layers, self.entry.id
        run = layers.run_behind(layer)
        found = run and layers.prediction(run.id, pair, heatmap=True)
        prediction = found or Prediction()
        threshold = run.threshold if run else 0
        if self.trial_threshold is not None and run == self.run:
            threshold = self.trial_threshold
        own = layers.work(layer.id, pair) if isinstance(layer, Annotation) else None
        alignment = own.alignment if own else Alignment.above(prediction.scores, threshold)
        gold = None
        waiting = run and not (found or own)  # nothing is missed before the run gets here
        if self.gold and self.gold != layer and preferences().compare_with_gold and not waiting:
            truth = layers.work(self.gold.id, pair)
            gold = truth.alignment.on_words() if truth and truth.done else None
        if gold and not preferences().count_possible:
            gold = Alignment(gold.sure)
        calibrated = bool(run and self.learns(run)) and not (own and own.done)
        return Shown(
            self.entry.pair, alignment, gold, prediction, threshold, status(own), calibrated
        )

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
        self._layer_id, before = layer, self.annotation.id
        self.refresh_all()
        if self.annotation.id != before:
            self.relist()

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

    def relist(self, query: Query | None = None) -> None:
        """The list is a snapshot, so rows don't jump about while the user works through them."""
        self.query = query or self.query
        a, b = self.comparison.rivals(self.layers)
        view = Viewpoint(
            self.annotation.id,
            self.scored.id if self.scored else None,
            self.run.id if self.run else None,
            sure_only=not preferences().count_possible,
            rivals=(a.id, b.id),
        )
        found, rewind = self.project.positions(self.query, view), bool(query and query != Query())
        self._list(found, rewind=rewind)
        if self._sorting:
            self._sorting.cancel()
        if self.query.order is Order.DISPUTED:
            job = self._sorting = Job(
                self,
                "Sorting",
                partial(agreement.disputed, self.project.path, self.comparison.shown(self.layers)),
                in_child=True,
                on_report=lambda read: job.advance(read, self.size),
                on_result=lambda n: self._list(sorted(found, key=lambda p: -n[p]), rewind=rewind),
            )
            self.job_started.emit(job)

    def compare(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.refresh()
        if self.query.order in (Order.DISPUTED, Order.A_BEATS_B):
            self.relist()

    def _list(self, order: Sequence[int], *, rewind: bool) -> None:
        self.order = order
        self.row = self._row_of(self.entry.position)
        self.listed.emit()
        if rewind:
            self.go_to_row(0)

    def go_to_row(self, row: int) -> None:
        if 0 <= row < len(self.order):
            self.go_to(self.order[row], row)

    def step(self, rows: int) -> None:
        row = self.row
        if row < 0 and self.query.order is Order.POSITION:  # between two rows of a filtered list
            row = bisect(self.order, self.entry.position) - (rows > 0)
        if row + rows >= len(self.order):
            self.told.emit("That is the last pair in the list.")
        self.go_to_row(max(row + rows, 0))

    def go_to(self, position: int, row: int | None = None) -> None:
        if position != self.entry.position:
            self.entry = self.project.pairs[position]
            self.row = self._row_of(position) if row is None else row
            self.selection, self.hover = Selection(), ()
            self.refresh()
            self.moved.emit()

    def _row_of(self, position: int) -> int:
        return self.order.index(position) if position in self.order else -1

    def select(self, selection: Selection) -> None:
        self.selection = selection
        self.selected.emit()

    def point_at(self, *tokens: Token) -> None:
        if tokens != self.hover:
            self.hover = tokens
            self.hovered.emit()

    # Changing

    def apply(self, gesture: Gesture) -> None:
        """The screen is read back from the file, so an edit that wasn't saved never looks saved."""
        try:
            self.project.history.apply(gesture)
        finally:
            self._after(gesture)

    def undo(self) -> None:
        self._reveal("Undid", self.project.history.undo())

    def redo(self) -> None:
        self._reveal("Redid", self.project.history.redo())

    def _reveal(self, verb: str, gesture: Gesture | None) -> None:
        if not gesture:
            return
        first = gesture.edits[0]
        restored = (e for e in gesture.edits if isinstance(e, SetLayer) and e.field == "deleted")
        changed = first if isinstance(first, SetWork) else next(restored, None)
        if changed and changed.layer != self.layer.id:
            self.show_layer(changed.layer)
        if gesture.first_pair is not None:
            self.go_to(self.project.pairs.with_id(gesture.first_pair).position)
        self._after(gesture)
        self.told.emit(f"{verb}: {gesture.label}")

    def _after(self, gesture: Gesture) -> None:
        self.refresh()
        if gesture.changes_layers:
            self.rescored.emit()
        self.edited.emit()

    def _preference_changed(self, name: str) -> None:
        self.refresh()
        if name == "count_possible":
            self.relist()
