"""Running an experiment in the background, and remembering its setup so that it can go on."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from wordweft.errors import WordweftError
from wordweft.experiment.running import run_experiment
from wordweft.experiment.scores import Scoreboard
from wordweft.experiment.signature import digest
from wordweft.experiment.study import Material, SplitCorpus, Study
from wordweft.progress import Report
from wordweft.text.wording import counted
from wordweft.tuning.recipe import Recipe
from wordweft_app.background.jobs import Job, Request
from wordweft_app.widgets.messages import offer
from wordweft_app.widgets.places import suggested_path
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace.workspace import Workspace

Sources = Sequence[Sequence[Path]]
"""For each language pair, the file with gold and then any one or two files of extra text."""

_JOB = "experiment"


@dataclass(frozen=True, slots=True)
class ExperimentSetup:
    sources: Sources
    folder: Path
    study: Study


def last_setup(workspace: Workspace) -> ExperimentSetup:
    with suppress(ValueError, TypeError, KeyError, WordweftError):  # none, or another version's
        kept = json.loads(str(preferences().settings.value(_key(workspace))))
        study = Study(**kept["study"] | {"recipe": Recipe(**kept["study"]["recipe"])})
        sources = [list(map(Path, files)) for files in kept["sources"]]
        return ExperimentSetup(sources, Path(kept["folder"]), study)
    path = workspace.project.path
    return ExperimentSetup([[path]], Path(suggested_path(path, "-experiment")), Study())


def check(workspace: Workspace, setup: ExperimentSetup) -> None:
    """A project can have only one writer."""
    if workspace.project.path.resolve().parent == setup.folder:
        raise WordweftError("The open project is in that folder; choose another folder.")
    if any(job.running for job in workspace.findChildren(Job, _JOB)):
        raise WordweftError("An experiment is running; wait for it, or cancel it first.")


def start(parent: QWidget, workspace: Workspace, setup: ExperimentSetup) -> None:
    def finish(boards: list[Scoreboard]) -> None:
        text = f"The experiment is finished. Its tables and projects are in {setup.folder}."
        opening = {
            f"Browse the runs of {board.project.stem}".replace("&", "&&"): board.project
            for board in boards
        }
        emit = workspace.open_requested.emit
        offer(parent, text, {name: partial(emit, path) for name, path in opening.items()})

    preferences().settings.setValue(_key(workspace), json.dumps(asdict(setup), default=str))
    request = Request("Starting the experiment", _run, (setup,), in_worker=True)
    workspace.start(request, on_result=finish).setObjectName(_JOB)


def sizes(sources: Sources, study: Study, _: Report) -> str:
    return "\n".join(
        f"{task.name}: {counted(len(task.train), 'pair')} to train on, and "
        f"{len(task.test.pairs):,} to test on."
        for task in (SplitCorpus.of(material, study) for material in _read(sources))
    )


def _run(setup: ExperimentSetup, report: Report) -> list[Scoreboard]:
    return run_experiment(_read(setup.sources), setup.folder, setup.study, report)


def _read(sources: Sources) -> list[Material]:
    return [Material.read(gold, extra) for gold, *extra in sources]


def _key(workspace: Workspace) -> str:
    """Kept with the user, not in the project: it names their folders, and projects get shared."""
    return f"experiments/{digest(os.fsencode(workspace.project.path.resolve()))}"
