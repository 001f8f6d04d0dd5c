"""Keeping a lexicon of the layer that is shown."""

import shutil
import tempfile
import weakref
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from wordweft.lexicon import from_project, store
from wordweft.lexicon.lexicon import Lexicon
from wordweft.lexicon.table import EntryTable
from wordweft.links import Side, Token
from wordweft_app.background.jobs import Job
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
        self.suggestions = self.sure_only = False
        self._layer: int | None = None
        self._wanted = False
        self._counted_for: tuple[object, ...] = ()
        self._job: Job | None = None
        self._soon = QTimer(self, singleShot=True, interval=400)
        self._soon.timeout.connect(self.follow)
        workspace.changed.connect(self._spoil)
        workspace.layer_shown.connect(self._spoil)

    @property
    def busy(self) -> bool:
        """Counting, or about to."""
        return not self._counted_for or self._due or self._running

    @property
    def _running(self) -> bool:
        return bool(self._job and self._job.running)

    @property
    def _due(self) -> bool:
        return bool(self._latest and self._latest.stale) and self._workspace.size <= _BY_ITSELF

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

    def follow(self) -> None:
        if not (self._wanted and self._workspace.is_open):
            return
        if self._layer != self._workspace.layer.id:  # done pairs alone, if there are any
            self._layer = self._workspace.layer.id
            self.suggestions = not self._workspace.annotation.done
        if self._choice != self._counted_for:
            self._drop()
            self.count()
        elif self._due and not self._running:
            self.count()

    @property
    def _choice(self) -> tuple[object, ...]:
        """When any of this changes, the lexicon is not merely behind, but another one."""
        workspace = self._workspace
        base = workspace.run and workspace.run.id
        return (
            workspace.layer.id,
            base,
            workspace.size,
            workspace.blind,
            self.suggestions,
            self.sure_only,
        )

    def count(self) -> None:
        workspace = self._workspace
        origin = from_project.Origin(
            workspace.project.path, workspace.layer, self.suggestions, self.sure_only
        )
        counted = self._latest = StoredLexicon(origin)
        self._counted_for = self._choice

        def load(_: None) -> None:
            self._watch(
                Job(workspace, "Loading", lambda _: store.load(counted.folder), on_result=finish)
            )

        def finish(lexicon: Lexicon) -> None:
            counted.lexicon = lexicon
            self._replace(counted)
            self.follow()

        job = Job(
            workspace,
            "Counting the lexicon",
            partial(from_project.count, origin, counted.folder),
            in_child=True,
            on_report=lambda read: job.advance(read, workspace.size),
            on_result=load,
        )
        workspace.job_started.emit(job)
        self._watch(job)

    def _watch(self, job: Job) -> None:
        self._job = job
        job.ended.connect(self.changed)
        self.changed.emit()

    def _replace(self, counted: StoredLexicon | None) -> None:
        self.counted = counted
        self.replaced.emit()
        self.changed.emit()

    def _drop(self) -> None:
        if self._job:
            self._job.cancel()
        self._counted_for = ()
        self._replace(None)

    def _spoil(self) -> None:
        for counted in filter(None, (self.counted, self._latest)):
            counted.stale = True
        self._soon.start()
        if self._counted_for and self._choice != self._counted_for:
            self._drop()
        self.changed.emit()

    def open_pairs(self, table: EntryTable, row: int, example: int = 0) -> None:
        """Lists the pairs behind an entry, and turns to one with the entry's words selected."""
        workspace, entry = self._workspace, table[row]
        position, spans = table.examples(row, example + 1)[example]
        workspace.narrow(f"{entry.source} → {entry.target}", table.positions(row))
        shape = workspace.project.pairs[position].pair.shape  # its text may have changed since
        words = [Token(side, n) for side in Side for n in spans[side] if n < shape[side]]
        workspace.show_pair(position, words=words)
