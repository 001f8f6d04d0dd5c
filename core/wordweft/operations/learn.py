"""Teaching Weft from an annotation's done pairs, and keeping what it learned in the project."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from wordweft.aligners.learned import LearningResult
from wordweft.links import Alignment
from wordweft.operations import runs
from wordweft.project.layers import Run
from wordweft.project.pairs import Entry
from wordweft.project.project import Project
from wordweft.project.results import CurvePoint, Result
from wordweft.scoring.metrics import Counts, count


def give(path: Path, teacher: int, standing: Run, _: Callable[[object], None]) -> LearningResult:
    """Only reads the project. The new head is kept if it is no worse than the standing run.

    The standing run's links are a fair rival, since no head gives links for a pair that it saw.
    """
    from wordweft.aligners.weft.corrections import learn_head

    with Project.open(path) as project:
        done = [
            (entry, work.alignment, project.layers.alignment(standing, entry.id))
            for entry in _done(project, teacher)
            if (work := project.layers.work(teacher, entry.id))
        ]
        engine, aligner = runs.load(project, [standing]), runs.aligner_of(project, standing)
    learned = learn_head(engine, aligner, [(entry.pair, gold) for entry, gold, _ in done])
    old, new = Counts(), Counts()
    for entry, gold, suggested in done:
        if suggested and (found := learned.held_out.get(entry.pair.words)):
            old += count(suggested.links, gold)
            new += count(Alignment.above(found.scores, standing.threshold).links, gold)
    return learned if (new.aer or 0) <= (old.aer or 0) else replace(learned, head=None, held_out={})


def record(project: Project, teacher: int, standing: Run, learned: LearningResult) -> int | None:
    """Stores a learned, and returns the run that has the new head and now needs filling."""
    results, before, after = project.results, learned.before, learned.after
    with project.transaction():
        point = CurvePoint(before.pairs, before.aer or 0, after.aer or 0, bool(learned.head))
        results.add_to_curve(teacher, point)
        if not learned.head:
            return None
        pupil = standing.id
        if standing.learns_from != teacher:
            pupil = results.add_learning_run("Weft, learned", standing, teacher)
            for annotation in project.layers.annotations:
                if annotation.base == standing.id:
                    results.suggest(annotation.id, pupil)
        results.set_head(pupil, learned.head)
        results.store(
            [
                Result(pupil, entry.id, entry.revision, found)
                for entry in _done(project, teacher)
                if (found := learned.held_out.get(entry.pair.words))
            ]
        )
    return pupil


def _done(project: Project, annotation: int) -> list[Entry]:
    return [project.pairs.with_id(pair) for pair in project.layers.done_pairs(annotation)]
