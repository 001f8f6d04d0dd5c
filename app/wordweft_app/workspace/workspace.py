"""The open project, as features use it. They talk to this, and never to each other."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Concatenate, ParamSpec, cast

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from wordweft.encoder import models
from wordweft.errors import RefusedError, WordweftError
from wordweft.links import Side, Token, ends
from wordweft.operations import changes
from wordweft.operations.changes import Changes
from wordweft.progress import Report
from wordweft.project.deputy import Deputy
from wordweft.project.layers import Layer
from wordweft.project.project import Project
from wordweft.project.queries import Order
from wordweft.sets import members
from wordweft.sets.members import SetMember
from wordweft_app.background.jobs import end_jobs
from wordweft_app.widgets.actions import Action
from wordweft_app.widgets.messages import offer
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace import waiting
from wordweft_app.workspace.comparison import Comparison
from wordweft_app.workspace.pair_list import Listing
from wordweft_app.workspace.selection import Selection
from wordweft_app.workspace.state import ScreenState
from wordweft_app.workspace.translations import OtherTranslations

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
    switch_requested = Signal(object, object)
    """A project's path, and a function that is given its workspace once it is open."""
    save_requested = Signal()
    """What is being typed or held back must go into the project now."""
    align_requested = Signal(object)
    resume_requested = Signal()
    """The runs that lack some pairs are to go on."""
    align_dialog_requested = Signal(object)
    tag_dialog_requested = Signal()
    model_requested = Signal(QWidget, str, object)

    def __init__(self, project: Project, parent: QObject | None = None) -> None:
        super().__init__(project, parent)
        self.is_open, self.page = True, PAIR_PAGE
        self.pair_view = ""
        """Which view of the pair is in sight, also when it was chosen by the pair's length."""
        self.listing, self.translations = Listing(self), OtherTranslations(self)
        self._examples: tuple[str, dict[int, int]] = "", {}
        self.moved.connect(self._select_example)
        project.waiter = self._wait
        preferences().changed.connect(self._preference_changed)

    def close(self) -> None:
        self.closing.emit()
        self.is_open = False
        self.worker.close()
        end_jobs(self)
        self.translations.close()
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

    def show_examples(self, title: str, positions: Sequence[int], words: Sequence[int]) -> None:
        """Lists these pairs, and selects a source word in each as the user comes to it."""
        self._examples = title, dict(zip(positions[::-1], words[::-1], strict=True))
        self.narrow(title, sorted(self._examples[1]))
        self._select_example()

    def _select_example(self) -> None:
        title, words = self._examples
        word = words.get(self.entry.position) if self.listing.title == title else None
        if word is not None and word < len(self.entry.pair.source):  # it may have been mended
            self.lead_to_sources([word])

    def show_pair(
        self, position: int, layer: Layer | None = None, words: Iterable[Token] = ()
    ) -> None:
        if layer and layer.id != self.layer.id:
            self.show_layer(layer.id)
        self.go_to(position)
        self.page_requested.emit(PAIR_PAGE)
        places = self.shown.alignment.places
        self.select(Selection.of(*(Token(w.side, n) for w in words for n in places(*w))))

    def show_member(self, member: SetMember) -> None:
        """Opens another member of the set at the source of the pair on screen."""
        self.translations.look()
        companion, file = self.translations.companions.get(member.id), member.path.name
        if not members.is_at(member, member.path):
            self.told.emit(f"{file} is not where it was. Find it on the Translations page.")
        elif companion and companion.copy:
            question = f"{file} is of an older format. Upgrade it, in order to open it?"
            choices = {"Upgrade and open": partial(self._switch_to, member)}
            offer(cast(QWidget, self.parent()), question, choices)
        else:
            self._switch_to(member)

    def _switch_to(self, member: SetMember) -> None:
        everyone, entry, sources = members.listed(self.project), self.entry, self.sources_in_hand
        theirs = self.translations.counterpart(member, entry)
        resumed: list[Callable[[Workspace], None]] = []

        def arrive(other: Workspace) -> None:
            with suppress(WordweftError):  # a read-only project just can't lead back
                members.join(other.project, everyone)
                other.translations.reload()
            for resume in resumed:
                resume(other)
            if not theirs:
                other.told.emit(f"Pair {entry.position + 1:,} has no match in {member.name}.")
                return
            same = theirs.pair.source.tokens == entry.pair.source.tokens
            other.go_to(other.project.pairs.with_id(theirs.id).position)
            other.lead_to_sources(sources if same else ())

        self.translations.letting_go.emit(resumed.append)
        self.switch_requested.emit(member.path, arrive)

    @property
    def sources_in_hand(self) -> set[int]:
        """The source words that are pointed at or selected, or are linked to one that is."""
        tokens, links = self.hover or self.selection.active, self.shown.alignment
        sources = [token for token in tokens if token.side is Side.SOURCE]
        return {links.word(x) for x in sources or (ends(x)[0] for x in links.touching(tokens))}

    def source_tokens(self, words: Iterable[int]) -> list[Token]:
        places = self.shown.alignment.places
        return [Token(Side.SOURCE, n) for word in sorted(words) for n in places(Side.SOURCE, word)]

    def lead_to_sources(self, words: Iterable[int]) -> None:
        """Selects them so that the next click on a target word makes no link."""
        tokens = self.source_tokens(words)
        self.select(replace(Selection.of(*tokens), led=bool(tokens)))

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
