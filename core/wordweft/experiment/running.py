"""Running an experiment into a folder, which holds all that is needed to resume it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, groupby
from pathlib import Path

from wordweft.aligners.catalogue import Aligner
from wordweft.corpus import Corpus
from wordweft.encoder import coverage, models
from wordweft.encoder.subwords import Subwords
from wordweft.errors import WordweftError
from wordweft.experiment import tables
from wordweft.experiment.scores import ABOUT, Scoreboard, scoreboard
from wordweft.experiment.signature import DataDigests, digest
from wordweft.experiment.study import ExperimentRow, Material, SplitCorpus, Study
from wordweft.operations import runs, tag
from wordweft.progress import Progress, Report, ignore
from wordweft.project.layers import Run
from wordweft.project.project import SUFFIX, Project
from wordweft.tagging.trankit.packs import pack_name

_MARK = ".wordweft-experiment"
_PLAN = "experiment_plan"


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


@dataclass(frozen=True)
class ExperimentColumn:
    """One column of the table: a project of test pairs, with a run for each row.

    A folder beside the project keeps the training pairs, with their tags, and the tuned models.
    `forward` is the task as its corpus is written, which both directions fine-tune on.
    """

    task: SplitCorpus
    forward: SplitCorpus
    folder: Path
    study: Study
    report: Report
    device: str | None

    @property
    def path(self) -> Path:
        return self.folder / f"{self.task.name}{SUFFIX}"

    @cached_property
    def plan(self) -> str:
        """A digest of all that decides a row's result. Rows and directions can be added later."""
        task, study = self.forward, self.study
        test = DataDigests.of(task.test.pairs, task.test.alignments)
        recipe = replace(study.recipe, model=self._model_title)
        facts = test, task.training_digest, recipe, study.seed, study.tagger, study.stem
        return digest(repr(facts).encode())

    @property
    def _model_title(self) -> str:
        return models.title(models.canonical(self.study.recipe.model))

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
            coverage.check(model, Subwords(models.find(model)), sample)
        if self.study.tagger == "trankit" and any(row.tagged for row in self.study.rows):
            for language in self.task.test.languages:
                pack_name(language)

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
            project.remember(**{_PLAN: self.plan, ABOUT: self._about(tuned=False)})
        draft.replace(self.path)

    def _about(self, *, tuned: bool) -> str:
        study, recipe = self.study, self.study.recipe
        split = f"Training pairs: {len(self.task.train):,} ({study.split}, seed {study.seed})."
        tuning = (
            f" Fine-tuning ({' + '.join(recipe.objectives)}; epochs: {recipe.epochs}; "
            f"learning rate: {recipe.learning_rate:g}) saw no test sentence."
        )
        return split + tuning if tuned else split

    def _align(self, project: Project, rows: Sequence[ExperimentRow]) -> None:
        """The rows share their preparation, and their pass of the model."""
        first, model, training = rows[0], None, None
        if first.tagged:
            self._tag(project, "test")
        if first.tuned:
            model = self._tuned(first.tagged)
            project.remember(**{ABOUT: self._about(tuned=True)})
        if self.task.train and not first.aligner.model:
            training = self._training(self.task)
        for row in rows:
            if not _run_of(project, row):
                _add_run(project, row, self.study.aligner(row, training, model))

        stage, variant = "Starting the next rows", first.variant if len(rows) > 1 else ""

        def hear(progress: Progress) -> None:
            nonlocal stage
            stage = progress.stage + variant if progress.stage else stage
            self._tell(stage, progress.done, progress.total)

        self._tell(stage)
        runs.complete(project, [project.setting(_key(row)) for row in rows], hear, self.device)

    def _training(self, task: SplitCorpus) -> Path:
        """Named by its text, so that the statistical rows' signatures tell it."""
        path = self._work / f"training-{task.training_digest}{SUFFIX}"
        if not path.exists():
            corpus = replace(Corpus.of(task.train), languages=task.test.languages)
            Project.create(path, corpus).close()
        return path

    def _tag(self, project: Project, part: str) -> None:
        def hear(news: object) -> None:
            if isinstance(news, tag.TagBatch):
                tag.store(project, news)
            elif isinstance(news, Progress):
                stage = f"Tagging the {part} sentences" if news.total else news.stage
                self._tell(stage, news.done, news.total)

        tag.fill(project.path, self.study.tagger, {}, hear, gaps_only=True, device=self.device)

    def _tuned(self, tagged: bool) -> Path:
        from wordweft.tuning.training import finetune

        with Project.open(self._training(self.forward)) as training:
            pairs = self.forward.train
            if tagged:
                self._tag(training, "training")
                pairs = [entry.pair for entry in training.pairs]
        recipe = replace(self.study.recipe, tagged=tagged, seed=self.study.seed)
        name = self._model_title + ("-tagged-fine-tuned" if tagged else "-fine-tuned")
        self._tell(stage := "Fine-tuning with tags" if tagged else "Fine-tuning")
        return finetune(
            pairs,
            recipe,
            self._work / name,
            held_out=self.forward.test.pairs,
            device=self.device,
            report=lambda step: self._tell(stage, step.done, step.total),
        )

    def _tell(self, stage: str, done: int = 0, total: int = 0) -> None:
        self.report(Progress(done, total, f"{self.task.name}: {stage}"))


def _shared_work(row: ExperimentRow) -> tuple[str, bool, bool]:
    return row.aligner.model, row.tagged, row.tuned


def _key(row: ExperimentRow) -> str:
    """The setting that names a row's run, which the user may rename."""
    return f"experiment_row {row.aligner.id} {row.tagged} {row.tuned}"


def _add_run(project: Project, row: ExperimentRow, aligner: Aligner) -> None:
    with project.transaction():
        run = runs.add_run(project, aligner, row.name)
        project.remember(**{_key(row): run, "layer": run})


def _run_of(project: Project, row: ExperimentRow) -> Run | None:
    run = project.layers.get(project.setting(_key(row)))
    return run if isinstance(run, Run) else None


def _is_finished(project: Project, row: ExperimentRow) -> bool:
    return bool((run := _run_of(project, row)) and not project.results.pending(run))
