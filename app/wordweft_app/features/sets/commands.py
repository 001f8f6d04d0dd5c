"""Linking, finding, removing, opening and aligning the members of a set."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QFileDialog, QWidget

from wordweft.aligners import catalogue
from wordweft.aligners.catalogue import Aligner
from wordweft.progress import Report
from wordweft.sets import aligning, companions, members
from wordweft.sets.companions import Companion
from wordweft.sets.members import SetMember
from wordweft_app.background.jobs import Job, Request
from wordweft_app.widgets.messages import offer
from wordweft_app.workspace.workspace import Workspace

PAGE = "Translations"
_PROJECTS = "Projects (*.weft)"
_OFFERED = catalogue.DEFAULT, "eflomal"


def _checked(path: Path, files: Sequence[Path], report: Report) -> list[Companion]:
    with TemporaryDirectory() as scratch:
        return companions.candidates(path, files, Path(scratch), report)


def _look_for(member: SetMember, near: Path, _: Report) -> Path | None:
    return members.look_for(member, near)


class SetCommands(QObject):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(workspace)
        self._workspace, self._parent = workspace, parent
        self._project, self._others = workspace.project, workspace.translations
        self._job: Job | None = None
        self._aligner = catalogue.aligner()
        self._others.changed.connect(workspace.abilities_changed)
        self._others.letting_go.connect(self._stop_aligning)
        if self._project.setting(aligning.ALIGN_AT_ONCE):
            QTimer.singleShot(0, self, self._align_new_set)

    def link(self) -> None:
        title, folder = "Link projects with the same source", str(self._project.path.parent)
        if chosen := QFileDialog.getOpenFileNames(self._parent, title, folder, _PROJECTS)[0]:
            self._link([Path(name) for name in chosen])

    def _link(self, files: Sequence[Path], instead_of: SetMember | None = None) -> None:
        def add(found: list[Companion]) -> None:
            with self._project.transaction():
                if instead_of and instead_of.id != found[0].member.id:
                    members.remove(self._project, instead_of)
                members.add(self._project, [each.member for each in found])
            self._others.reload()
            self._workspace.page_requested.emit(PAGE)
            self._workspace.told.emit(" ".join(f"{x.member.name}: {x.summary}" for x in found))

        arguments = self._project.path, files
        request = Request("Matching the pairs", _checked, arguments, in_worker=True)
        self._workspace.start(request, on_result=add)

    def find(self, member: SetMember) -> None:
        """Looks near by for a project with its id, and otherwise asks the user."""

        def take(path: Path | None) -> None:
            if not path or path == member.path:
                title, folder = f"Find {member.path.name}", str(self._project.path.parent)
                chosen = QFileDialog.getOpenFileName(self._parent, title, folder, _PROJECTS)[0]
                path = Path(chosen) if chosen else None
            if path:
                self._link([path], instead_of=member)

        request = Request("Looking for it", _look_for, (member, self._project.path.parent))
        self._workspace.start(request, on_result=take)

    def remove(self, member: SetMember) -> None:
        members.remove(self._project, member)
        self._others.reload()
        self._workspace.told.emit(f"{member.name} has left this project's set. Its file is kept.")

    def open_next(self) -> None:
        """Passes over members that are lost."""
        everyone = members.listed(self._project)
        own = everyone.index(SetMember.of(self._project))
        following = [*everyone[own + 1 :], *everyone[:own]]
        there = (member for member in following if members.is_at(member, member.path))
        self._workspace.show_member(next(there, following[0]))

    @property
    def aligning(self) -> bool:
        return bool(self._job and self._job.running)

    def offer_to_align(self) -> None:
        text = "Each translation that lacks links will get suggestions. Nobody's own links change."
        if old := [x.member.path.name for x in self._others.companions.values() if x.copy]:
            text += f" If {' or '.join(old)} lacks links, it is upgraded from its older format."
        aligners = [catalogue.aligner(name) for name in _OFFERED]
        choices = {x.title: partial(self.align, x, upgrade=bool(old)) for x in aligners}
        offer(self._parent, f"{text} Which aligner should make them?", choices)

    def align(self, aligner: Aligner, *, upgrade: bool = False) -> None:
        start = partial(self._align, aligner, upgrade)
        self._workspace.with_models(self._parent, [aligner.model], start)

    def _align(self, aligner: Aligner, upgrade: bool) -> None:
        workspace, self._aligner = self._workspace, aligner
        if workspace.run:
            workspace.resume_requested.emit()
        elif aligning.lacks_links(self._project):
            workspace.align_requested.emit([aligner])
        request = Request(
            "Aligning the other translations",
            partial(aligning.align_members, upgrade=upgrade),
            (self._others.members, aligner),
            in_worker=True,
            warm=bool(aligner.model),
        )
        self._job = workspace.start(request, on_result=lambda x: workspace.told.emit(" ".join(x)))
        self._job.ended.connect(workspace.abilities_changed)
        workspace.abilities_changed.emit()

    def _align_new_set(self) -> None:
        if self._workspace.is_open:
            self._project.remember(**{aligning.ALIGN_AT_ONCE: False})
            self.align(catalogue.aligner())

    def _stop_aligning(self, afterwards: Callable[[Callable[[Workspace], None]], None]) -> None:
        if self._job and self.aligning:
            aligner = self._aligner
            afterwards(lambda other: other.findChildren(SetCommands)[0].align(aligner))
            self._job.cancel()
            self._job.wait()
