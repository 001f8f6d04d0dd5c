"""When Weft learns from an annotation's done pairs, and keeping what it learned in the project."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from wordweft.aligners.catalogue import learns
from wordweft.aligners.learned import FEWEST, LearningResult, claim
from wordweft.aligners.settings import WeftSettings
from wordweft.encoder import models
from wordweft.errors import WordweftError
from wordweft.links import Alignment
from wordweft.operations import evidence, runs
from wordweft.operations.changes import Changes
from wordweft.progress import Report
from wordweft.project.layers import Annotation, Run
from wordweft.project.pairs import Entry
from wordweft.project.project import Project
from wordweft.project.results import CurvePoint, Result
from wordweft.scoring.metrics import Counts, count


def run_to_beat(among: Iterable[Run], annotation: Annotation) -> Run | None:
    """The run that learns from it; or else the one that suggests for it, or the latest Weft."""
    able = [run for run in among if learns(run.aligner)]
    preferred = [run for run in able if run.learns_from == annotation.id]
    preferred += [run for run in able if run.id == annotation.base]
    preferred += [run for run in reversed(able) if not run.learns_from]
    return next(iter(preferred), None)


def check_enough(annotation: Annotation) -> None:
    if annotation.done < FEWEST:
        raise WordweftError(
            f"Weft needs {FEWEST} done pairs to learn from; "
            f"“{annotation.name}” has {annotation.done}."
        )


def due_at(project: Project, annotation: Annotation, tried: int = 0) -> int:
    """The number of done pairs at which to learn next. The gaps grow, as each new pair adds less.

    `tried` is the number at a try that has left no point on the curve.
    """
    last = max([tried, *(point.pairs for point in project.results.curve(annotation.id))])
    return max(last + max(10, last // 4), FEWEST)


def is_due(project: Project, annotation: Annotation, tried: int = 0) -> bool:
    """Weft learns unasked only where it makes the suggestions, and its model is here."""
    run = project.layers.run_behind(annotation)
    return bool(
        run
        and learns(run.aligner)
        and annotation.done >= due_at(project, annotation, tried)
        and models.is_here(str(run.settings["model"]))
    )


def new_heads(path: Path, annotation: int, rival: Run, report: Report) -> None:
    """Only reads the project, and reports each `LearningResult`. A head that is worse than the
    rival run is left out.

    The rival's links are a fair test, since no head gives links for a pair that it saw.
    """
    from wordweft.aligners.engine import Engine
    from wordweft.aligners.weft.corrections import learn_heads
    from wordweft.encoder.reading import Reading

    with Project.open(path) as project:
        done = [
            (entry, work.alignment, project.layers.alignment(rival, entry.id))
            for entry in _done(project, annotation)
            if (work := project.layers.work(annotation, entry.id))
        ]
        weft = runs.checked_aligner(project, rival)
        reading = Reading.of(runs.StoredPairs(project), project.languages)
        assert isinstance(weft.settings, WeftSettings)
        statistics = evidence.of_project(project, weft.settings, report)
    weft = replace(weft, head=None, statistics=statistics)
    examples = [(entry.pair, gold) for entry, gold, _ in done]
    for learned in learn_heads(Engine([weft], reading=reading), weft, examples, report):
        old, new = Counts(), Counts()
        for entry, gold, suggested in done:
            if suggested and (found := learned.held_out.get(entry.pair.words)):
                old += count(suggested.links, gold)
                new += count(Alignment.above(found.scores, rival.threshold).links, gold)
        worse = (new.aer or 0) > (old.aer or 0)
        report(replace(learned, head=None, held_out={}) if worse else learned)


def record(project: Project, annotation: int, rival: Run, learned: LearningResult) -> Changes:
    """The `first_layer` of the changes is the run that has the new head and now needs filling."""
    results, before, after = project.results, learned.before, learned.after
    rival = next((run for run in project.layers.runs if run.learns_from == annotation), rival)
    with project.transaction():
        point = CurvePoint(before.pairs, before.aer or 0, after.aer or 0, bool(learned.head))
        results.add_to_curve(annotation, point)
        project.remember(**{f"gain {annotation}": json.dumps(learned.gain)})
        if not learned.head:
            return Changes()
        run = rival.id
        followers = [each.id for each in project.layers.annotations if each.base == rival.id]
        if rival.learns_from != annotation:
            run = results.add_learning_run("Weft, learned", rival, annotation)
            for follower in followers:
                results.suggest(follower, run)
        results.set_head(run, learned.head)
        results.store(
            [
                Result(run, entry.id, entry.revision, found)
                for entry in _done(project, annotation)
                if (found := learned.held_out.get(entry.pair.words))
            ]
        )
    return Changes(whole_layers=frozenset([run, *followers]), first_layer=run)


def last_claim(project: Project, annotation: int) -> str:
    """What the latest learning measured, or "" if there was none."""
    if not (curve := project.results.curve(annotation)):
        return ""
    last, gain = curve[-1], json.loads(str(project.setting(f"gain {annotation}", "null")))
    outcome = "Weft learned" if last.kept else "Weft found nothing better to learn"
    return f"{outcome} from {last.pairs:,} done pairs. {claim(last.before, last.after, gain)}"


def _done(project: Project, annotation: int) -> list[Entry]:
    entries = map(project.pairs.with_id, project.layers.done_pairs(annotation))
    return sorted(entries, key=lambda entry: entry.position)
