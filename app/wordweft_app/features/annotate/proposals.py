"""The cuts and glosses that earlier words suggest for the pair on screen."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QObject, QTimer, Signal

from wordweft.links import Token
from wordweft.operations import morphemes
from wordweft.operations.changes import Changes
from wordweft.scoring.review import next_among
from wordweft.text.precedents import Precedents, Proposal
from wordweft_app.features.annotate.mend_gestures import word_at
from wordweft_app.workspace.selection import Selection
from wordweft_app.workspace.workspace import Workspace

_FEW = 20
"""So many changed pairs are read again at once. More are read between the user's gestures."""


class Proposals(QObject):
    """Reads the annotation's precedents a slice at a time, and then follows each change."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._found: dict[Token, Proposal] = {}
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._read_on)
        self._start()
        workspace.changed.connect(self._follow)
        workspace.layer_shown.connect(self._follow_layer)
        workspace.moved.connect(self._propose)
        workspace.closing.connect(self._timer.stop)

    def __iter__(self) -> Iterator[Proposal]:
        return iter(self._found.values())

    def of(self, token: Token) -> Proposal | None:
        """For the word that this token is, or is a morpheme of."""
        return self._found.get(word_at(self._workspace, token))

    def accept(self, proposals: Sequence[Proposal]) -> None:
        """The cursor stays on its word."""
        workspace, word = self._workspace, self._word_in_hand()
        workspace.perform(morphemes.accept, workspace.layer, workspace.entry, proposals, self.known)
        if word:
            self._lead_to(word)

    def accept_and_go_on(self) -> None:
        """Accepts the proposal for the word at the cursor, if it has one, and goes to the next."""
        if (word := self._word_in_hand()) in self._found and word:
            self.accept([self._found[word]])
        if following := next_among(list(self._found), word):
            self._lead_to(following)

    def _word_in_hand(self) -> Token | None:
        cursor = self._workspace.selection.cursor
        return cursor and word_at(self._workspace, cursor)

    def _lead_to(self, word: Token) -> None:
        first = self._workspace.shown.alignment.places(*word)[0]
        self._workspace.select(Selection.led_to(Token(word.side, first)))

    def _start(self) -> None:
        self.known, self._annotation = Precedents(), self._workspace.annotation.id
        self._read_all()

    def _read_all(self) -> None:
        self._reading = morphemes.reading(self._workspace.project, self._annotation, self.known)
        self._timer.start()

    def _read_on(self) -> None:
        if next(self._reading, True):
            self._timer.stop()
            self._propose()

    def _follow(self, changes: Changes) -> None:
        project, many = self._workspace.project, len(changes.pairs) > _FEW
        if changes.text:
            morphemes.forget_replaced(self.known, changes)
        if changes.by_person and not many:
            morphemes.note(project, self._annotation, self.known, changes.pairs)
        elif many and (changes.by_person or changes.text):
            self._read_all()
        if changes.by_person or changes.text or changes.whole_layers:
            self._propose()

    def _follow_layer(self) -> None:
        if self._annotation != self._workspace.annotation.id:
            self._start()
        self._propose()

    def _propose(self) -> None:
        workspace = self._workspace
        found = self.known.proposals(workspace.entry.pair, workspace.shown.alignment)
        found_now = {each.word: each for each in found} if workspace.editable else {}
        if found_now != self._found:
            self._found = found_now
            self.changed.emit()
            workspace.abilities_changed.emit()
