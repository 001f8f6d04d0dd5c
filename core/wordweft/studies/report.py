"""The report on a project's layer, or on a file with links."""

from pathlib import Path

from wordweft import api
from wordweft.analysis.report.builder import analyze, of_project
from wordweft.analysis.report.tables import LayerReport
from wordweft.corpus import Corpus
from wordweft.errors import WordweftError
from wordweft.progress import ignore
from wordweft.project.layers import Layer, Run
from wordweft.project.project import SUFFIX, Project
from wordweft.studies.choosing import PairNumbers, positions_of_numbers


def report(
    path: api.FileName | Corpus,
    *,
    layer: str | None = None,
    done_only: bool = False,
    errors: bool = False,
    pairs: PairNumbers = None,
) -> LayerReport:
    """Describes the two languages from the links of a project, a file or a corpus.

    In a project these are the links of `layer`, with an annotation's suggestions unless
    `done_only`. The default is the gold, or else the first layer that has links. `pairs`
    limits it to some of the project's pairs, by their numbers.

    With `errors`, it counts the layer's errors against the project's gold instead. Then the
    default is the run that makes the user's suggestions, or else the first run.
    """
    if isinstance(path, Corpus) or Path(path).suffix.lower() != SUFFIX:
        if layer or done_only or errors:
            raise WordweftError("Only a project has layers, done pairs and a gold.")
        if pairs is not None:
            raise WordweftError("Only a project's pairs can be chosen.")
        corpus = path if isinstance(path, Corpus) else api.read(path)
        if not corpus.linked_pairs:
            raise WordweftError("The text has no links; make some with `wordweft align`.")
        return analyze(corpus, corpus.alignments)
    with Project.open(Path(path)) as project:
        gold = project.layers.gold if errors else None
        if errors and not (gold and gold.done):
            raise WordweftError(f"{path} has no gold; mark some pairs done to count errors.")
        default = _scored if errors else _described
        chosen = project.layers.named(layer) if layer else default(project)
        among = positions_of_numbers(project, pairs)
    if done_only and isinstance(chosen, Run):
        raise WordweftError(f"“{chosen.name}” is an aligner's run, so it has no done pairs.")
    found = of_project(Path(path), chosen, gold, False, done_only, among, ignore)
    if not found.pairs:
        lacking = "done pairs" if done_only else "links for the gold's pairs" if gold else "links"
        where = path if among is None else "those pairs"
        raise WordweftError(f"“{chosen.name}” has no {lacking} in {where}.")
    return found


def _described(project: Project) -> Layer:
    annotations = sorted(project.layers.annotations, key=lambda layer: not layer.gold)
    begun = (layer for layer in annotations if layer.done or project.layers.run_behind(layer))
    layers: list[Layer] = [*begun, *project.layers.runs, project.own]
    return layers[0]


def _scored(project: Project) -> Layer:
    if run := project.layers.run_behind(project.own) or next(iter(project.layers.runs), None):
        return run
    raise WordweftError(f"{project.path} has no run; name the layer whose errors to count.")
