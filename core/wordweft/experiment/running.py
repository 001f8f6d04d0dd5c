"""Running an experiment into a folder, which holds all that is needed to resume it."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from wordweft.errors import WordweftError
from wordweft.experiment import tables
from wordweft.experiment.column import ExperimentColumn
from wordweft.experiment.scores import Scoreboard, scoreboard
from wordweft.experiment.study import Material, SplitCorpus, Study
from wordweft.progress import Progress, Report, ignore

_MARK = ".wordweft-experiment"


def run_experiment(
    materials: Sequence[Material],
    folder: Path,
    study: Study,
    report: Report = ignore,
    *,
    device: str | None = None,
) -> list[Scoreboard]:
    """Does what the folder still lacks, writes the tables there, and returns each project's scores.

    Whatever could refuse the experiment is checked before the first long step.
    """
    report(Progress(0, 0, "Splitting"))
    columns = [
        ExperimentColumn(task, forward, folder, study, report, device)
        for forward in (SplitCorpus.of(material, study) for material in materials)
        for task in forward.directions(study.direction)
    ]
    for name, count in Counter(column.task.name.casefold() for column in columns).items():
        if count > 1:
            raise WordweftError(f"Two of the experiment's projects would be called {name}.")
    for column in columns:
        column.check()
    _claim(folder)
    for column in columns:
        column.fill()
    report(Progress(0, 0, "Scoring"))
    tables.write_all(folder, boards := [scoreboard(column.path) for column in columns])
    return boards


def _claim(folder: Path) -> None:
    """The tables are written anew each time, so the folder must not hold the user's own."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not (folder / _MARK).exists() and any(folder.glob("[!.]*")):
            raise WordweftError(f"{folder} is not empty; choose another folder.")
        (folder / _MARK).touch()
    except OSError as error:
        raise WordweftError(f"{folder} can't be written ({error.strerror}).") from None
