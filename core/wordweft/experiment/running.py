"""Running an experiment into a folder, which holds all that is needed to resume it.

Each task becomes a project of its test pairs, with a run for each row. A folder beside it keeps the
training pairs, with their tags, and the fine-tuned models, which both directions share.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import chain, groupby
from pathlib import Path

from wordweft import runs, tags
from wordweft.corpus import Corpus, Pair
from wordweft.encoder import coverage, models
from wordweft.encoder.subwords import Subwords
from wordweft.errors import UnreadableScriptError, WordweftError
from wordweft.experiment import tables
from wordweft.experiment.rows import Row
from wordweft.experiment.scores import ABOUT, Scoreboard, scoreboard
from wordweft.experiment.signature import Data, digest
from wordweft.experiment.study import Material, Study, Task
from wordweft.project.layers import Run
from wordweft.project.project import SUFFIX, Project

_PLAN = "experiment_plan"
_MARK = ".wordweft-experiment"


@dataclass(frozen=True, slots=True)
class Progress:
    stage: str
    done: int = 0
    total: int = 0


Report = Callable[[Progress], None]


def run_experiment(
    materials: Sequence[Material],
    folder: Path,
    study: Study = Study(),  # noqa: B008 (frozen)
    report: Report = lambda progress: None,
    *,
    device: str | None = None,
) -> list[Scoreboard]:
    """Does what the folder still lacks, writes the tables there, and returns each project's scores.

    Whatever could refuse the experiment is checked before the first long step.
    """
    report(Progress("Splitting"))
    columns = [
        _Column(task, forward, _plan(forward, study), folder, study, report, device)
        for forward in (Task.of(material, study) for material in materials)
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
    report(Progress("Scoring"))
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


def _plan(task: Task, study: Study) -> str:
    """A digest of all that decides a row's result. Rows and directions can be added later."""
    data = Data.of(zip(task.test.pairs, task.test.alignments, strict=True))
    recipe = replace(study.recipe, model=models.title(models.canonical(study.recipe.model)))
    facts = data, _text_digest(task.train), recipe, study.seed, study.tagger, study.stem
    return digest(repr(facts).encode())


def _text_digest(pairs: Sequence[Pair]) -> str:
    return Data.of((pair, None) for pair in pairs).text


@dataclass(frozen=True, slots=True)
class _Column:
    task: Task
    forward: Task
    plan: str
    folder: Path
    study: Study
    report: Report
    device: str | None

    @property
    def path(self) -> Path:
        return self.folder / f"{self.task.name}{SUFFIX}"

    @property
    def _work(self) -> Path:
        return self.folder / f"{self.forward.name}-{self.plan}"

    def check(self) -> None:
        if self.path.exists():
            with Project.open(self.path) as project:
                if project.setting(_PLAN) != self.plan:
                    raise WordweftError(
                        f"{self.path} was not made from this text with these settings; "
                        "choose another folder."
                    )
        pairs = self.task.test.pairs
        sample = [pairs[n] for n in coverage.sample_positions(len(pairs))]
        for model in self.study.models(chain(self.task.train, pairs)):
            try:
                coverage.check(model, Subwords(models.find(model)), sample)
            except UnreadableScriptError as error:  # LaBSE can't predict masked words
                error.alternative = "xlmr" if model == "mbert" else None
                raise

    def fill(self) -> None:
        self._work.mkdir(exist_ok=True)
        if not self.path.exists():
            self._create()
        with Project.open(self.path) as project:
            for _, group in groupby(self.study.rows, _shared_work):
                if rows := [row for row in group if not _is_finished(project, row)]:
                    self._align(project, rows)

    def _create(self) -> None:
        """Under another name until it bears its plan, without which it would not be resumed."""
        draft = self._work / f"new{SUFFIX}"
        draft.unlink(missing_ok=True)
        with Project.create(draft, self.task.test) as project:
            project.remember(**{_PLAN: self.plan, ABOUT: self._about()})
        draft.replace(self.path)

    def _about(self) -> str:
        recipe = self.study.recipe
        return (
            f"Training pairs: {len(self.task.train):,} (split {self.study.split}, seed "
            f"{self.study.seed}). Fine-tuning ({' + '.join(recipe.objectives)}; epochs: "
            f"{recipe.epochs}; learning rate: {recipe.learning_rate:g}) never sees a test sentence."
        )

    def _align(self, project: Project, rows: Sequence[Row]) -> None:
        first = rows[0]
        if first.tagged:
            self._tag(project, "test")
        model = self._tuned(first.tagged) if first.tuned else None
        training = (
            self._training(self.task) if self.task.train and not first.aligner.model else None
        )
        for row in (row for row in rows if not _run_of(project, row)):
            aligner = self.study.aligner(row, training, model)
            revision = models.revision(models.find(aligner.model)) if aligner.model else ""
            with project.transaction():
                run = project.results.add_run(
                    row.name, aligner.id, asdict(aligner.settings), revision
                )
                project.remember(**{_key(row): run, "layer": run})

        def store(batch: runs.Batch) -> None:
            project.results.store(batch.results, batch.seconds)
            self._tell(batch.stage, batch.done, batch.total)

        self._tell("Loading")
        runs.fill(self.path, [project.setting(_key(row)) for row in rows], store)

    def _training(self, task: Task) -> Path:
        """Named by its text, so that the statistical rows' signatures tell it."""
        path = self._work / f"training-{_text_digest(task.train)}{SUFFIX}"
        if not path.exists():
            corpus = Corpus(tuple(task.train), (None,) * len(task.train), task.test.languages)
            Project.create(path, corpus).close()
        return path

    def _tag(self, project: Project, part: str) -> None:
        def store(batch: tags.Batch) -> None:
            project.pairs.store_tags(batch.side, batch.tags)
            stage = f"Tagging the {part} sentences" if batch.total else batch.stage
            self._tell(stage, batch.done, batch.total)

        tags.fill(project.path, self.study.tagger, {}, store, gaps_only=True)

    def _tuned(self, tagged: bool) -> Path:
        from wordweft.tuning.training import finetune

        with Project.open(self._training(self.forward)) as training:
            pairs = self.forward.train
            if tagged:
                self._tag(training, "training")
                pairs = [entry.pair for entry in training.pairs]
        recipe = replace(self.study.recipe, tagged=tagged, seed=self.study.seed)
        name = f"{models.title(models.canonical(recipe.model))}{'-tagged' * tagged}-fine-tuned"
        self._tell(stage := f"Fine-tuning{' with tags' * tagged}")
        return finetune(
            pairs,
            recipe,
            self._work / name,
            held_out=self.forward.test.pairs,
            device=self.device,
            report=lambda step: self._tell(stage, step.done, step.total),
        )

    def _tell(self, stage: str, done: int = 0, total: int = 0) -> None:
        self.report(Progress(f"{self.task.name}: {stage}", done, total))


def _shared_work(row: Row) -> tuple[str, bool, bool]:
    return row.aligner.model, row.tagged, row.tuned


def _key(row: Row) -> str:
    """The setting that names a row's run, which the user may rename."""
    return f"experiment_row {row.aligner.id} {row.tagged} {row.tuned}"


def _run_of(project: Project, row: Row) -> Run | None:
    run = project.layers.get(project.setting(_key(row)))
    return run if isinstance(run, Run) else None


def _is_finished(project: Project, row: Row) -> bool:
    return bool((run := _run_of(project, row)) and not project.results.pending(run))
