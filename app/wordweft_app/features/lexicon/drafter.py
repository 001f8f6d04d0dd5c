"""A child process that drafts sentences, so that NLTK is imported once and not in the window."""

import multiprocessing
from functools import partial
from multiprocessing.connection import Connection

from PySide6.QtCore import QObject, Signal

from wordweft.lexicon import from_project
from wordweft_app.background.jobs import Job
from wordweft_app.features.lexicon.counter import StoredLexicon
from wordweft_app.workspace.workspace import Workspace


class Drafter(QObject):
    answered = Signal(object)
    """The drafts of the last sentence asked for, or an error."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._job: Job | None = None
        self._sender: Connection | None = None
        self._waiting: str | None = None
        self._listening = False

    @property
    def running(self) -> bool:
        return bool(self._job and self._job.running)

    def start(self, counted: StoredLexicon) -> None:
        self.stop()
        receiver, self._sender = multiprocessing.Pipe(duplex=False)
        self._job = Job(
            self._workspace,
            "Drafting",
            partial(from_project.serve_drafts, counted.folder, receiver),
            in_child=True,
            on_report=self._hear,
            on_error=self.answered.emit,
        )

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job, self._sender, self._listening = None, None, False

    def ask(self, sentence: str) -> None:
        """Only a child that is listening is written to, so the window never waits on the pipe."""
        self._waiting = sentence
        if self._sender and self._listening and self.running:
            self._sender.send(sentence)
            self._waiting, self._listening = None, False

    def _hear(self, answer: object) -> None:
        self._listening = True
        if self._waiting is not None:
            self.ask(self._waiting)
        elif answer is not None:
            self.answered.emit(answer)
