"""Teaching Weft from the done pairs in the background, and re-suggesting with what it learned."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from wordweft.aligners.learned import FEWEST, LearningResult
from wordweft.encoder import models
from wordweft.errors import WordweftError
from wordweft.operations import learn as lessons
from wordweft.operations.changes import Changes
from wordweft.project.layers import Annotation, Run
from wordweft.project.results import CurvePoint
from wordweft.scoring.metrics import percent
from wordweft_app.background.jobs import Job
from wordweft_app.features.align.runner import Runner
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace.workspace import Workspace


class Learner(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace, aligning: Runner) -> None:
        super().__init__(workspace)
        self._workspace, self._aligning = workspace, aligning
        self._job: Job | None = None
        self._tried: dict[int, int] = {}
        """For each annotation, its done pairs at the last try, also if that was cancelled."""
        workspace.changed.connect(self._hear)
        aligning.changed.connect(self._consider)
        self.changed.connect(workspace.abilities_changed)

    @property
    def running(self) -> bool:
        return bool(self._job and self._job.running)

    @property
    def curve(self) -> list[CurvePoint]:
        return self._workspace.project.results.curve(self._workspace.annotation.id)

    @property
    def summary(self) -> str:
        teacher, curve = self._workspace.annotation, self.curve
        if not self._standing(teacher):
            return "Align with Weft, and it will learn from the pairs that you mark done."
        upcoming = f"Next lesson at {self._due(teacher):,} done pairs."
        if self.running:
            upcoming = "Learning now…"
        elif not preferences().keep_learning or self._due(teacher) > self._workspace.size:
            upcoming = ""
        elif teacher.done >= self._due(teacher):
            upcoming = "Choose Align, Learn now."
        if not curve:
            return f"Weft learns from the pairs that you mark done. {upcoming}"
        last = curve[-1]
        verdict = "" if last.kept else " That is no better, so the suggestions were left alone."
        return (
            f"Cross-validated on {last.pairs:,} done pairs, AER goes from {percent(last.before)} "
            f"to {percent(last.after)}.{verdict} {upcoming}"
        )

    def can_learn(self) -> bool:
        return not self.running and bool(self._standing(self._workspace.annotation))

    def learn(self) -> None:
        workspace, teacher = self._workspace, self._workspace.annotation
        standing = self._standing(teacher)
        if not standing or teacher.done < FEWEST:
            raise WordweftError(
                f"Weft needs {FEWEST} done pairs to learn from; "
                f"“{teacher.name}” has {teacher.done}."
            )
        self._tried[teacher.id] = teacher.done
        self._job = Job(
            self,
            "Learning",
            partial(lessons.give, workspace.project.path, teacher.id, standing),
            in_child=True,
            on_result=partial(self._take, teacher.id, standing),
        )
        self._job.ended.connect(self.changed)
        workspace.job_started.emit(self._job)
        self.changed.emit()

    def _standing(self, teacher: Annotation) -> Run | None:
        """The run that a new head has to beat."""
        able = [run for run in self._workspace.runs if self._workspace.learns(run)]
        preferred = [run for run in able if run.learns_from == teacher.id]
        preferred += [run for run in able if run.id == teacher.base]
        return next(iter(preferred + [run for run in able[::-1] if not run.learns_from]), None)

    def _due(self, teacher: Annotation) -> int:
        """Lessons grow further apart, as each new pair adds less."""
        last = max([self._tried.get(teacher.id, 0), *(point.pairs for point in self.curve)])
        return max(last + max(10, last // 4), FEWEST)

    def _hear(self, changes: Changes) -> None:
        if changes.by_person:
            self._consider()

    def _consider(self) -> None:
        workspace = self._workspace
        teacher, run = workspace.annotation, workspace.run
        if (
            preferences().keep_learning
            and workspace.is_open
            and run
            and run.id == teacher.base
            and workspace.learns(run)
            and (run.learns_from or not self._aligning.is_running(run))
            and not self.running
            and teacher.done >= self._due(teacher)
            and models.is_here(str(run.settings["model"]))
        ):
            self.learn()

    def _take(self, teacher: int, standing: Run, lesson: LearningResult) -> None:
        workspace = self._workspace
        if lesson.head and standing.learns_from == teacher:
            # results of the head before must not be stored as this one's
            self._aligning.stop(standing.id)
        pupil = lessons.record(workspace.project, teacher, standing, lesson)
        workspace.announce()
        self.changed.emit()
        workspace.told.emit(lesson.summary)
        if pupil and workspace.project.layers.get(pupil):
            self._aligning.fill([pupil])
        self._consider()
