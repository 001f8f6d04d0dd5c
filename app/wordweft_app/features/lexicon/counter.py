"""Keeps a lexicon of the layer that is shown, and counts it again when the links change."""

import shutil
import tempfile
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from wordweft.lexicon import from_project, store
from wordweft.lexicon.lexicon import Lexicon
from wordweft.lexicon.table import EntryTable
from wordweft.links import Side, Token
from wordweft.operations.changes import Changes
from wordweft_app.background.jobs import Job, Request
from wordweft_app.workspace.workspace import Workspace

_BY_ITSELF = 5000
"""Up to so many pairs, every change is counted again without being asked for."""


class StoredLexicon:
    """A lexicon in a private folder, which goes when nothing holds this any more."""

    lexicon: Lexicon

    def __init__(self, origin: from_project.Origin) -> None:
        self.origin, self.stale = origin, False
        self.folder = Path(tempfile.mkdtemp(prefix="wordweft-lexicon-"))
        weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)


class LexiconCounter(QObject):
    changed = Signal()
    """The state of the work."""
    replaced = Signal()
    """There is another lexicon, or none."""

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.counted: StoredLexicon | None = None
        self._latest: StoredLexicon | None = None
        """The one whose counting began last."""
        self.suggestions: bool | None = None
        """None until it has been chosen for this layer."""
        self.sure_only = self._wanted = False
        self._job: Job | None = None
        self._soon = QTimer(self, singleShot=True, interval=400)
        self._soon.timeout.connect(self.follow)
        workspace.changed.connect(self._spoil)
        workspace.layer_shown.connect(self._follow_layer)
        workspace.listing.studied_changed.connect(self._drop)

    @property
    def busy(self) -> bool:
        """Counting, or about to."""
        return self._due or self._running

    @property
    def _running(self) -> bool:
        return bool(self._job and self._job.running)

    @property
    def _due(self) -> bool:
        return not self._latest or (self._latest.stale and self._workspace.size <= _BY_ITSELF)

    @property
    def stale(self) -> bool:
        return not self.counted or self.counted.stale

    @property
    def filled(self) -> StoredLexicon | None:
        """The lexicon, if it has any entry."""
        return self.counted if self.counted and len(self.counted.lexicon.links) else None

    def want(self, wanted: bool) -> None:
        """Nothing is counted while no lexicon is on screen."""
        self._wanted = wanted
        self.follow()

    def choose(self, *, suggestions: bool, sure_only: bool) -> None:
        self.suggestions, self.sure_only = suggestions, sure_only
        self._drop()
        self.follow()

    def follow(self) -> None:
        if self._wanted and self._workspace.is_open and self._due and not self._running:
            self.count()

    def count(self) -> None:
        workspace, path = self._workspace, self._workspace.project.path
        if self.suggestions is None:  # done pairs alone, if there are any
            self.suggestions = not workspace.annotation.done
        origin = from_project.Origin(
            path, workspace.layer, self.suggestions, self.sure_only, workspace.listing.studied
        )
        counted = self._latest = StoredLexicon(origin)

        def finish(lexicon: Lexicon) -> None:
            counted.lexicon = lexicon
            self._replace(counted)
            self.follow()

        arguments = origin, counted.folder
        counting = Request("Counting the lexicon", from_project.count, arguments, in_worker=True)
        loading = Request("Loading", lambda _: store.load(counted.folder), shown=False)
        self._start(counting, lambda _: self._start(loading, finish))

    def _start(self, request: Request[Any], then: Callable[[Any], None]) -> None:
        self._job = self._workspace.start(request, on_result=then)
        self._job.ended.connect(self.changed)
        self.changed.emit()

    def _replace(self, counted: StoredLexicon | None) -> None:
        self.counted = counted
        self.replaced.emit()
        self.changed.emit()

    def _drop(self) -> None:
        """For a lexicon that is not merely behind, but the wrong one."""
        if self._job:
            self._job.cancel()
        self._latest = None
        self._replace(None)
        self._soon.start()

    def _follow_layer(self) -> None:
        self.suggestions = None
        self._drop()

    def _spoil(self, changes: Changes) -> None:
        if changes.only_codes:
            return
        whole_layer = changes.by_person and self._workspace.layer.id in changes.whole_layers
        if changes.order or whole_layer:
            self._drop()
        for counted in filter(None, (self.counted, self._latest)):
            counted.stale = True
        self._soon.start()
        self.changed.emit()

    def open_pairs(self, table: EntryTable, row: int, example: int = 0) -> None:
        """Lists the pairs behind an entry, and turns to one with the entry's words selected."""
        workspace, entry = self._workspace, table[row]
        position, spans = table.examples(row, example + 1)[example]
        workspace.narrow(f"{entry.source} → {entry.target}", table.positions(row))
        shape = workspace.project.pairs[position].pair.shape  # its text may have changed since
        words = [Token(side, n) for side in Side for n in spans[side] if n < shape[side]]
        workspace.show_pair(position, words=words)
