"""Keeping what is projected in step with the links and the tags that it comes from."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from wordweft.operations import projection
from wordweft.operations.changes import Changes
from wordweft.operations.projection import ProjectedBatch, Projection, ProjectionCounts
from wordweft.progress import ignore
from wordweft_app.background.jobs import Job, Request
from wordweft_app.widgets.messages import show_error
from wordweft_app.workspace.workspace import Workspace

_AT_ONCE = 30
"""So many pairs are projected within a frame."""
_QUIET_MS = 600  # longer than the gap between an aligner's batches


class Follower(QObject):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._parent, self._workspace = parent, workspace
        self._job: Job | None = None
        self._storing = False
        self._changed: set[int] = set()
        self._meanwhile: set[int] = set()
        """The pairs that have changed since the job began, which it may have read too early."""
        self._soon = QTimer(self, singleShot=True, interval=0)
        """Like all the workspace's timers, it rests while a long step is written."""
        self._soon.timeout.connect(self._follow)
        self._quiet = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._quiet.timeout.connect(self._catch_up)
        workspace.changed.connect(self._hear)
        if projection.is_behind(workspace.project):
            self._quiet.start()

    def fill(
        self, ways: Sequence[Projection], then: Callable[[list[ProjectionCounts]], object] = ignore
    ) -> None:
        """Projects every pair, in the background."""

        def finish(counts: list[ProjectionCounts]) -> None:
            self._changed |= self._meanwhile
            self._follow()
            then(counts)

        if self._job:
            self._job.cancel()
        self._meanwhile = set()
        arguments = self._workspace.project.path, ways
        self._job = self._workspace.start(
            Request("Projecting", projection.fill, arguments, in_worker=True),
            on_part=self._store,
            on_result=finish,
            on_error=partial(show_error, self._parent),
        )

    @property
    def _filling(self) -> bool:
        return bool(self._job and self._job.running)

    def _hear(self, changes: Changes) -> None:
        """It waits until every view has heard of the change itself."""
        if not self._storing and projection.following(self._workspace.project):
            self._changed |= changes.pairs
            self._soon.start()

    def _follow(self) -> None:
        pairs, self._changed = self._changed, set()
        if not self._workspace.is_open:
            return
        project = self._workspace.project
        if self._filling:
            self._meanwhile |= pairs
        if 0 < len(pairs) <= _AT_ONCE:
            self._announce(projection.follow(project, pairs))
        elif pairs and not projection.is_behind(project):
            projection.outdate(project)
        if projection.is_behind(project):
            self._quiet.start()

    def _catch_up(self) -> None:
        project = self._workspace.project
        if self._workspace.is_open and not self._filling and projection.is_behind(project):
            self.fill(projection.following(project))

    def _store(self, batch: ProjectedBatch) -> None:
        """The user may have removed what was projected, or turned it round."""
        if batch.projection in projection.following(self._workspace.project):
            self._announce(projection.store(self._workspace.project, batch))

    def _announce(self, changes: Changes) -> None:
        self._storing = True
        try:
            if changes:
                self._workspace.announce(changes)
        finally:
            self._storing = False
