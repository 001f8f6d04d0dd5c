"""A project's runs against its gold, with intervals, signatures and significance tests."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, combinations_with_replacement, product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wordweft.errors import WordweftError
from wordweft.experiment.signature import DataDigests, is_statistical, signature
from wordweft.progress import Report, ignore, reporting
from wordweft.project.layers import Annotation, Run
from wordweft.project.project import Project
from wordweft.scoring import significance
from wordweft.scoring.explanations import LEARNED_RUNS, too_good
from wordweft.scoring.metrics import Counts
from wordweft.scoring.significance import Interval, Tallies, intervals, p_values
from wordweft.text import languages

ABOUT = "experiment_about"
"""The project setting in which an experiment says how its runs were trained."""


@dataclass(frozen=True, slots=True)
class Score:
    run: Run
    counts: Counts
    intervals: Mapping[str, Interval]
    """By figure, for those of `significance.FIGURES` that are defined."""
    signature: str = ""


@dataclass(frozen=True, slots=True)
class PairedTest:
    """Of the difference in AER between two runs, on the pairs that both cover."""

    pairs: int
    better: int
    """The id of the run with the lower AER."""
    gap: float
    uncorrected: float
    p: float
    """Corrected for every test between the scoreboard's runs."""


@dataclass(frozen=True, slots=True)
class Scoreboard:
    project: Path
    title: str
    sure_only: bool
    scores: Sequence[Score]
    tests: Mapping[frozenset[int], PairedTest]
    """By the two runs' ids."""
    notes: Sequence[str]
    """What a reader must know to trust the scores."""

    @property
    def best(self) -> Score:
        """The lowest AER among the runs that cover the most pairs."""
        return min(self.scores, key=lambda s: (-s.counts.pairs, s.counts.aer or 0))

    def score(self, run: int | None) -> Score | None:
        return next((score for score in self.scores if score.run.id == run), None)

    def test(self, one: Score, other: Score) -> PairedTest | None:
        return self.tests.get(frozenset((one.run.id, other.run.id)))


@dataclass(frozen=True, slots=True)
class _RunTallies:
    pairs: NDArray[np.int64]
    """Their ids, in order."""
    tallies: Tallies

    def on(self, pairs: NDArray[np.int64]) -> Tallies:
        return self.tallies[np.isin(self.pairs, pairs, assume_unique=True)]


def scoreboard(path: Path, *, sure_only: bool = False) -> Scoreboard:
    """Scores every run that has links for some of the gold's pairs."""
    return signed(measure(path, None, sure_only))


def measure(
    path: Path, runs: Sequence[Run] | None, sure_only: bool, report: Report = ignore
) -> Scoreboard:
    """All but the signatures, from the stored counts."""
    with Project.open(path) as project:
        if project.tally.behind:
            raise WordweftError(f"{path} is still being scored; open it and let that finish.")
        runs = project.layers.runs if runs is None else runs
        read = ((x, _counted(project, x, sure_only)) for x in reporting(runs, report, len(runs)))
        counted = [(run, own) for run, own in read if len(own.pairs)]
        if not (gold := project.layers.gold) or not counted:
            raise WordweftError(f"{path} has no run with links for a pair that has gold.")
        scores = [Score(run, _total(own.tallies), intervals(own.tallies)) for run, own in counted]
        notes = list(_notes(project, gold, scores, sure_only))
        return Scoreboard(path, _title(project), sure_only, scores, _tests(counted), notes)


def signed(board: Scoreboard, report: Report = ignore) -> Scoreboard:
    """With its signatures, for which the text has to be read."""
    with Project.open(board.project) as project:
        data = DataDigests.of_project(project, [score.run for score in board.scores], report)

        def sign(score: Score) -> Score:
            run, head = score.run, project.results.head(score.run.id)
            if _total(_counted(project, run, board.sure_only).tallies) != score.counts:
                raise WordweftError("The scores have changed meanwhile; please try again.")
            text = signature(run, data, score.counts.pairs, head=head, sure_only=board.sure_only)
            return replace(score, signature=text)

        return replace(board, scores=[sign(score) for score in board.scores])


def _counted(project: Project, run: Run, sure_only: bool) -> _RunTallies:
    table = project.tally.table(run.id)
    tallies = table["counts"].copy()
    if sure_only:
        tallies[:, 3] = tallies[:, 2]
    return _RunTallies(table["pair"].copy(), tallies)


def _total(tallies: Tallies) -> Counts:
    return replace(Counts(*tallies.sum(0, np.int64).tolist()), pairs=len(tallies))


def _tests(counted: Sequence[tuple[Run, _RunTallies]]) -> dict[frozenset[int], PairedTest]:
    """Runs that cover the same pairs, as they usually all do, share one set of trials."""
    covering: dict[bytes, dict[int, _RunTallies]] = defaultdict(dict)
    for run, own in counted:
        covering[own.pairs.tobytes()][run.id] = own
    trials = significance.trials_for(len(counted) * (len(counted) - 1) // 2)
    found: dict[frozenset[int], PairedTest] = {}
    for one, other in combinations_with_replacement(covering.values(), 2):
        rivals = list(combinations(one, 2) if one is other else product(one, other))
        first, second = (next(iter(group.values())).pairs for group in (one, other))
        if rivals and len(common := np.intersect1d(first, second, assume_unique=True)):
            tallies = {run: own.on(common) for run, own in (one | other).items()}
            aer = {run: _total(own).aer or 0 for run, own in tallies.items()}
            for (a, b), p in zip(rivals, p_values(rivals, tallies, trials), strict=True):
                better, gap = a if aer[a] <= aer[b] else b, abs(aer[a] - aer[b])
                found[frozenset((a, b))] = PairedTest(len(common), better, gap, p, p)
    corrected = significance.holm([test.p for test in found.values()])
    return {key: replace(found[key], p=p) for key, p in zip(found, corrected, strict=True)}


def _title(project: Project) -> str:
    names = [languages.name(code) for code in project.languages]
    return "-".join(names) if all(names) else project.path.stem


def _notes(
    project: Project, gold: Annotation, scores: Sequence[Score], sure_only: bool
) -> Iterator[str]:
    most = max(score.counts.pairs for score in scores)
    possible = "left out" if sure_only else "counted"
    yield f"Pairs scored against “{gold.name}”: {most:,}, with any possible links {possible}."
    if about := project.setting(ABOUT):
        yield about
    if any(is_statistical(score.run) for score in scores):
        yield "Statistical aligners saw the scored pairs' text, as is usual, but not their links."
    if any(score.run.learns_from for score in scores):
        yield LEARNED_RUNS
    for score in scores:
        if score.counts.pairs < most:
            yield f"“{score.run.name}” covers only {score.counts.pairs:,} of these pairs."
        if seeded := project.tally.total(score.run.id).seeded:
            yield too_good([score.run.name], seeded)
