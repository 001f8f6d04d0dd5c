"""The open project, as features use it. They talk to this, and never to each other."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Concatenate, ParamSpec

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from wordweft.encoder import models
from wordweft.errors import RefusedError, WordweftError
from wordweft.links import Token
from wordweft.operations import changes
from wordweft.operations.changes import Changes
from wordweft.progress import Report
from wordweft.project.deputy import Deputy
from wordweft.project.layers import Layer
from wordweft.project.project import Project
from wordweft.project.queries import Order
from wordweft_app.background.jobs import end_jobs
from wordweft_app.widgets.actions import Action
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace import waiting
from wordweft_app.workspace.comparison import Comparison
from wordweft_app.workspace.pair_list import Listing
from wordweft_app.workspace.selection import Selection
from wordweft_app.workspace.state import ScreenState

P = ParamSpec("P")
PAIR_PAGE = "Pair"


class Workspace(ScreenState):
    abilities_changed = Signal()
    """Other actions may be possible, for a reason that the signals above don't cover."""
    closing = Signal()
    closed = Signal()

    # What one feature asks of another, or of the shell.
    page_requested = Signal(str)
    """By its title. With none, the page in sight gets the keyboard back."""
    open_requested = Signal(object)
    save_requested = Signal()
    """What is being typed or held back must go into the project now."""
    align_requested = Signal(object)
    align_dialog_requested = Signal(object)
    tag_dialog_requested = Signal()
    model_requested = Signal(QWidget, str, object)

    def __init__(self, project: Project, parent: QObject | None = None) -> None:
        super().__init__(project, parent)
        self.is_open, self.page = True, PAIR_PAGE
        self.pair_view = ""
        """Which view of the pair is in sight, also when it was chosen by the pair's length."""
        self.listing = Listing(self)
        project.waiter = self._wait
        preferences().changed.connect(self._preference_changed)

    def close(self) -> None:
        self.closing.emit()
        self.is_open = False
        self.worker.close()
        end_jobs(self)
        self._counting.stop()
        preferences().changed.disconnect(self._preference_changed)
        with suppress(WordweftError):  # a read-only project just forgets the place
            self.project.remember(
                position=self.entry.position, layer=self.layer.id, annotation=self.annotation.id
            )
        self.project.close()
        self.closed.emit()

    def allows(self, action: Action) -> bool:
        return not ((action.sighted and self.blind) or (action.in_pair and self.page != PAIR_PAGE))

    def with_models(self, parent: QWidget, needed: Iterable[str], then: Callable[[], None]) -> None:
        """First offers to get each one that is not on this computer."""
        if missing := [model for model in needed if model and not models.is_here(model)]:
            go_on = partial(self.with_models, parent, missing, then)
            self.model_requested.emit(parent, missing[0], go_on)
        else:
            then()

    def compare(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self.refresh()
        if self.listing.query.order in (Order.DISPUTED, Order.A_BEATS_B):
            self.listing.renew()

    def narrow(self, title: str, positions: Sequence[int]) -> None:
        """Lists only these pairs, and turns to the first."""
        self.listing.pick(title, positions)
        self.page_requested.emit(PAIR_PAGE)

    def show_pair(
        self, position: int, layer: Layer | None = None, words: Iterable[Token] = ()
    ) -> None:
        if layer and layer.id != self.layer.id:
            self.show_layer(layer.id)
        self.go_to(position)
        self.page_requested.emit(PAIR_PAGE)
        places = self.shown.alignment.places
        self.select(Selection.of(*(Token(w.side, n) for w in words for n in places(*w))))

    def give_keys_back(self) -> None:
        """For a box that the user is done with."""
        self.page_requested.emit("")

    def perform(
        self,
        operation: Callable[Concatenate[Project, P], Changes],
        *arguments: P.args,
        **options: P.kwargs,
    ) -> Changes:
        """The screen is read back from the file, so an edit that wasn't saved never looks saved."""
        try:
            done = operation(self.project, *arguments, **options)
        except RefusedError as refusal:
            self.told.emit(str(refusal))
            return Changes()
        except WordweftError:
            self.announce()
            raise
        if done:
            self.announce(done)
        if done.notice:
            self.told.emit(done.notice)
        return done

    def _wait(self, title: str, work: Callable[[Report], object]) -> object:
        self.save_requested.emit()
        with Deputy.relieving(self.project.database):
            return waiting.wait(self, title, work)

    def undo(self) -> None:
        if done := self.perform(changes.undo):
            self.reveal(done)
            self.told.emit(f"Undid: {done.label}")

    def redo(self) -> None:
        if done := self.perform(changes.redo):
            self.reveal(done)
            self.told.emit(f"Redid: {done.label}")

    def reveal(self, done: Changes) -> None:
        """Turns to a layer and a pair in which the change can be seen."""
        if done.first_layer and done.first_layer != self.layer.id:
            self.show_layer(done.first_layer)
        if done.first_pair is not None:
            self.go_to(self.project.pairs.with_id(done.first_pair).position)

    def _preference_changed(self, name: str) -> None:
        self.refresh()
        if name == "count_possible":
            self.listing.renew()
