"""The other members of a set, each matched with this project and ready to be read."""

import uuid
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path

from wordweft.errors import WordweftError
from wordweft.progress import Report, ignore
from wordweft.project import versions
from wordweft.project.project import Project
from wordweft.sets import members
from wordweft.sets.matching import PairMatching, SourceHistory, arrangement, match
from wordweft.sets.members import SetMember
from wordweft.text import languages


class RearrangedMemberError(WordweftError):
    """Its pairs have changed since they were matched."""


@dataclass(frozen=True, eq=False)
class Companion:
    member: SetMember
    matching: PairMatching | None = None
    problem: str = ""
    """Why there is no matching."""
    arrangement: str = ""
    copy: Path | None = None
    """A member of an older format is read through a copy in today's."""

    @property
    def summary(self) -> str:
        return f"{self.matching.counts}." if self.matching else self.problem

    def reading(self, patience: float = 5) -> AbstractContextManager[Project]:
        return _unchanged(self, patience)


@contextmanager
def _unchanged(companion: Companion, patience: float) -> Iterator[Project]:
    if not companion.matching:
        raise WordweftError(companion.problem)
    with members.reading(companion.member, companion.copy, patience) as project:
        if arrangement(project) != companion.arrangement:
            name = companion.member.path.name
            raise RearrangedMemberError(f"The pairs of {name} have just changed.")
        yield project


def companions(
    project: Project, wanted: Sequence[SetMember], scratch: Path, report: Report = ignore
) -> list[Companion]:
    """Reports each as soon as it is ready. Copies go into the folder `scratch`."""
    ours, found = SourceHistory(project), []
    for member in wanted:
        try:
            found.append(_matched(ours, member, scratch))
        except WordweftError as error:
            found.append(Companion(member, problem=str(error)))
        report(found[-1])
    return found


def of_file(
    path: Path, wanted: Sequence[SetMember], scratch: Path, report: Report = ignore
) -> None:
    with Project.open(path) as project:
        companions(project, wanted, scratch, report)


def candidates(path: Path, files: Sequence[Path], scratch: Path, _: Report) -> list[Companion]:
    """Projects that are to join the set. Raises unless each has some of this one's source."""
    with Project.open(path) as project:
        wanted = [members.identify(file) for file in files]
        for member in wanted:
            if member.id == project.setting("id"):
                raise WordweftError(f"{member.path.name} is this project, or a copy of it.")
        found, source = companions(project, wanted, scratch), project.languages[0]
    for companion in found:
        member, matching = companion.member, companion.matching
        if not matching:
            raise WordweftError(companion.problem)
        if not (matching.counts.matched or matching.counts.repeated):
            turned = source and member.language == source
            advice = f", as it has {languages.name(source)} as its target" if turned else ""
            raise WordweftError(
                f"{member.path.name} has none of the source sentences of {path.name}{advice}."
            )
    return found


def _matched(ours: SourceHistory, member: SetMember, scratch: Path) -> Companion:
    with members.reading(member):
        pass  # says plainly that it is missing or replaced
    with members.blamed_on(member.path), Project.open(member.path) as project:
        copy = scratch / uuid.uuid4().hex if versions.is_old(member.path) else None
        if copy:
            project.database.copy_to(copy)
        before = arrangement(project)
        matching = match(ours, SourceHistory(project))
        return Companion(SetMember.of(project), matching, "", before, copy)
