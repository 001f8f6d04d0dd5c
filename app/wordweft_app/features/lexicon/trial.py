"""Trying the lexicon on a sentence, and on pairs that are held out from it."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from wordweft.lexicon import from_project
from wordweft.lexicon.check import LEVELS, Check
from wordweft.lexicon.pieces import TITLES, Drafts, DraftTranslation, Piece
from wordweft_app.background.jobs import Job, Request
from wordweft_app.features.lexicon.counter import LexiconCounter, StoredLexicon
from wordweft_app.features.lexicon.draft import DraftView
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import ElidedLabel, button, column, label, row
from wordweft_app.workspace.derived import explained
from wordweft_app.workspace.workspace import Workspace

_INVITATION = (
    "Type a source sentence. The drafts check the lexicon; they are not translations to use."
)
_DRAFTED = "A check of the lexicon, not a translator. Double-click an entry to open its pairs."
_CHECK = "Counts a lexicon from 70% of the pairs, and scores both drafts on a sample of the rest."


class TrialView(QWidget):
    def __init__(self, workspace: Workspace, counter: LexiconCounter) -> None:
        super().__init__()
        self._workspace, self._counter = workspace, counter
        self._checking: Job | None = None
        self._drafting: Job | None = None
        self.sentence = QLineEdit(placeholderText="A sentence to try", clearButtonEnabled=True)
        self.sentence.setAccessibleName("Sentence to try")
        self.sentence.setFont(theme.font(12))
        self.take = button("Use the current pair", self._take)
        self.take.setToolTip("The lexicon has seen this sentence, so the drafts will be too good.")
        self.status = ElidedLabel("muted")
        self.drafts = [DraftView(title) for title in TITLES]
        for view in self.drafts:
            view.opened.connect(self._open)
        self.check = button("Score on unseen pairs", self._check)
        self.scores = label(_CHECK, wrap=True)
        bottom = row(self.check, self.scores)
        bottom.setStretchFactor(self.scores, 1)
        self.setLayout(
            column(row(self.sentence, self.take), row(self.status), row(*self.drafts), bottom)
        )
        self.setFocusProxy(self.sentence)
        self._typing = QTimer(self, singleShot=True, interval=250)
        self._typing.timeout.connect(self._ask)
        self.sentence.textChanged.connect(lambda: self._typing.start())
        counter.replaced.connect(self._replace)

    def showEvent(self, event: QShowEvent) -> None:
        self._ask()

    def _replace(self) -> None:
        if self._checking:
            self._checking.cancel()
        self.scores.setText(_CHECK)
        self._show(None, "")
        self._ask()

    def _take(self) -> None:
        self.sentence.setText(self._workspace.entry.pair.source.text)
        self.sentence.setCursorPosition(0)

    def _ask(self) -> None:
        counted, text = self._counter.filled, self.sentence.text()
        if not (counted and self.isVisible() and self._workspace.is_open):
            return
        self.status.setText("Drafting…" if text.strip() else _INVITATION)
        if self._drafting and self._drafting.running:
            return  # its answer asks again, where cancelling would lose the loaded lexicon
        arguments, answer = (counted.folder, text), partial(self._answer, counted, text)
        request = Request("Drafting", from_project.draft, arguments, warm=True, shown=False)
        self._drafting = self._workspace.start(request, on_result=answer, on_error=answer)

    def _answer(self, counted: StoredLexicon, text: str, answer: Drafts | Exception) -> None:
        if (counted, text) != (self._counter.filled, self.sentence.text()):
            self._ask()
        elif isinstance(answer, Exception):
            self._show(None, explained(answer))
        else:
            self._show(answer, _DRAFTED if answer.words.pieces else _INVITATION)

    def _show(self, drafts: Drafts | None, status: str) -> None:
        self.status.setText(status)
        for n, view in enumerate(self.drafts):
            view.show_draft(drafts[n] if drafts else DraftTranslation(()))

    def _open(self, piece: Piece) -> None:
        if counted := self._counter.filled:
            self._counter.open_pairs(counted.lexicon.table(piece.table), piece.row)

    def _check(self) -> None:
        if not (counted := self._counter.filled):
            return
        arguments = (counted.origin,)
        self._checking = self._workspace.start(
            Request("Scoring drafts", from_project.check_drafts, arguments, in_worker=True),
            on_result=self._report,
            on_error=lambda error: self.scores.setText(explained(error)),
        )
        self.sentence.setFocus()
        self.check.setEnabled(False)
        self._checking.ended.connect(partial(self.check.setEnabled, True))

    def _report(self, result: Check) -> None:
        lines = [
            f"{title}: chrF {chrf}; accuracy by "
            + ", ".join(f"{level} {figure}%" for level, figure in zip(LEVELS, rest, strict=True))
            for title, chrf, *rest in result.rows
        ]
        self.scores.setText("\n".join([*lines, result.summary]))
