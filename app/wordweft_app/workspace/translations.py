"""The other members of the open project's set, kept matched with it while their files change."""

from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from wordweft.errors import WordweftError
from wordweft.files import drafting
from wordweft.operations.changes import Changes
from wordweft.project.backups import usual_home
from wordweft.project.pairs import Entry
from wordweft.sets import companions, members
from wordweft.sets.beside import TranslationBeside, beside
from wordweft.sets.companions import Companion
from wordweft.sets.members import BusyMemberError, SetMember
from wordweft_app.background.jobs import Job, Request
from wordweft_app.workspace.state import ScreenState

_PATIENCE = 0.05
"""Seconds for which the window waits while another one saves to a member."""
_SMALL = 16 << 20
"""Files of so many bytes in all are matched sooner than a process starts."""
_MATCHING = "Finding its pairs…"


@dataclass(frozen=True, slots=True)
class MemberView:
    """What one member has for one pair."""

    member: SetMember
    name: str
    found: TranslationBeside | None = None
    note: str = ""
    """Why there is nothing, or what the reader must know about what there is."""


class OtherTranslations(QObject):
    changed = Signal()
    """The members, their matching or their links."""
    letting_go = Signal(object)
    """A member is about to be opened, so work that holds its lock must stop.

    To go on afterwards, hand the signal's function one that takes the new workspace.
    """

    def __init__(self, workspace: ScreenState) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.members: list[SetMember] = []
        self.names: dict[str, str] = {}
        """By id, the open project's too."""
        self.companions: dict[str, Companion] = {}
        self._seen: dict[str, tuple[int, ...] | None] = {}
        self._waiting: set[str] = set()
        self._job: Job | None = None
        self._folders = ExitStack()
        self._view = lru_cache(maxsize=512)(self._read)
        self._watch = QTimer(self, interval=1000)
        self._watch.timeout.connect(self.look)
        workspace.changed.connect(self._follow_mends)
        self.reload()

    def close(self) -> None:
        self._watch.stop()
        self._folders.close()

    def ready(self) -> list[Companion]:
        """Raises while some are still being matched."""
        if self._waiting:
            raise WordweftError("Matching the pairs…")
        return [self.companions[member.id] for member in self.members]

    def reload(self) -> None:
        """Reads the list of members from the project."""
        project, before = self._workspace.project, self.members
        self.members, self.names = members.others(project), members.names_by_id(project)
        kept = {member.id for member in self.members if member in before}
        self.companions = {key: each for key, each in self.companions.items() if key in kept}
        self._waiting &= kept
        if self.members:
            self._watch.start()
        self._match({member.id for member in self.members} - kept)

    def summary(self, member: SetMember) -> str:
        return _MATCHING if member.id in self._waiting else self.companions[member.id].summary

    def beside(self, pair: int) -> list[MemberView]:
        """In blind mode there is nothing, since other languages' links would give hints."""
        return [] if self._workspace.blind else [self._view(x, pair) for x in self.members]

    def counterpart(self, member: SetMember, entry: Entry) -> Entry | None:
        """The first of the member's pairs that has this one's source."""
        found = self._view(member, entry.id).found
        return found.entries[0] if found else None

    def look(self) -> None:
        """Follows what other programs have done to the members' files."""
        if not (touched := [x for x in self.members if _status(x.path) != self._seen[x.id]]):
            return
        again = set()
        for member in (each for each in touched if each.id not in self._waiting):
            before, companion = self._seen[member.id], self.companions[member.id]
            now = self._seen[member.id] = _status(member.path)
            try:
                with companion.reading(_PATIENCE):
                    self.companions[member.id] = replace(companion)  # so that counts are outdated
                if companion.copy or (before and before[:1] != now[:1]):  # it is another file
                    again.add(member.id)
            except BusyMemberError:
                self._seen[member.id] = None
            except WordweftError:
                again.add(member.id)
        self._match(again)

    def _follow_mends(self, changes: Changes) -> None:
        if changes.text and self.members:
            self._match({member.id for member in self.members})

    @cached_property
    def _scratch(self) -> Path:
        """For copies of members in older formats. One that a crash leaves is cleared away later."""
        with suppress(OSError):
            return self._folders.enter_context(drafting(usual_home()))
        return usual_home()

    def _match(self, ids: set[str]) -> None:
        """Meanwhile, the pairs that were matched before are still shown."""
        if ids:
            self._waiting |= ids
            wanted = [member for member in self.members if member.id in self._waiting]
            self._seen |= {member.id: _status(member.path) for member in wanted}
            path = self._workspace.project.path
            size = sum(sum(_status(each)[1:2]) for each in (path, *(x.path for x in wanted)))
            arguments, large = (path, wanted, self._scratch), size > _SMALL
            request = Request(
                _MATCHING, companions.of_file, arguments, in_worker=large, shown=False
            )
            if self._job:
                self._job.cancel()
            self._job = self._workspace.start(request, on_part=self._take, on_error=self._fail)
        self._announce()

    def _take(self, companion: Companion) -> None:
        if (key := companion.member.id) not in self._waiting:  # it was removed meanwhile
            return
        if (old := self.companions.get(key)) and old.copy:
            with suppress(OSError):
                old.copy.unlink()
        self.companions[key] = companion
        self._waiting.remove(key)
        self._announce()

    def _fail(self, error: Exception) -> None:
        for member in self.members:
            self._take(Companion(member, problem=str(error)))
        if not isinstance(error, WordweftError):
            raise error

    def _announce(self) -> None:
        self._view.cache_clear()
        self.changed.emit()

    def _read(self, member: SetMember, pair: int) -> MemberView:
        view, companion = MemberView(member, self.names[member.id]), self.companions.get(member.id)
        matching = companion.matching if companion else None
        if not (companion and matching and (same := matching.of(pair))):
            lacks = companion and (companion.problem or "No pair is matched with this one.")
            return replace(view, note=_MATCHING if member.id in self._waiting else lacks or "")
        ours = self._workspace.project
        entry = ours.pairs.with_id(pair)
        try:
            with companion.reading(_PATIENCE) as theirs:
                found = beside(ours, entry, theirs, members.shown_layer(theirs), same)
        except WordweftError as error:
            if isinstance(error, BusyMemberError):
                self._seen[member.id] = None
            return replace(view, note=str(error))
        return replace(view, found=found, note=_note(found, displaced=pair in matching.displaced))


def _note(found: TranslationBeside, *, displaced: bool) -> str:
    notes = ["This pair is excluded there."] if found.excluded else []
    if not found.words:
        notes.append("It has no translation of this sentence.")
    elif not found.known:
        notes.append("It is not aligned yet.")
    if displaced:
        number = found.entries[0].position + 1
        notes.append(f"This is its pair {number:,}, which stands among other sentences.")
    if found.other_source:
        notes.append(f"Its source reads: {found.other_source}")
    return " ".join(notes)


def _status(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns
