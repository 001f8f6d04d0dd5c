"""Run a table of aligners on a train/test split, with intervals and significance tests."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from wordweft.cli import shared
from wordweft.cli.finetune import add_recipe_arguments
from wordweft.cli.models import ensure
from wordweft.errors import WordweftError
from wordweft.experiment.study import DIRECTIONS, Material, Study
from wordweft.files import check_writable
from wordweft.progress import Progress
from wordweft.tagging.catalogue import TAGGERS
from wordweft.tuning.recipe import OBJECTIVES, Recipe

if TYPE_CHECKING:
    from wordweft.experiment.scores import Scoreboard


def add_arguments(parser: ArgumentParser) -> None:
    usual = Study()
    add = parser.add_argument
    add("inputs", type=Path, metavar="INPUT", nargs="+", help="a language pair's text with gold")
    add("-o", "--output", type=Path, metavar="PATH", help="the folder to work in, or to resume")
    add("--baseline", metavar="RUN", help="the run that p is against; default: the best")
    add(
        "--score-only",
        action="store_true",
        help="report the runs that the INPUT projects have, to a .md, .csv or .tex file with -o",
    )
    shared.add_reading_arguments(parser)
    add = parser.add_argument_group("the split").add_argument
    add("--split", default=usual.split, help="such as 12000/1000 or all/all; default: %(default)s")
    add("--seed", type=int, default=usual.seed, help="default: %(default)s")
    add(
        "--extra",
        type=Path,
        metavar="FILE",
        nargs="+",
        action="append",
        default=[],
        help="more text to train on, in one file or two; give it once for each INPUT",
    )
    add("--direction", choices=DIRECTIONS, default=usual.direction, help="default: %(default)s")
    rows = parser.add_argument_group("the rows")
    add = rows.add_argument
    described = "default: those of the Dravidian paper, and weft"
    add("--aligners", metavar="ID", nargs="+", default=usual.aligners, help=described)
    add("--no-tags", dest="tags", action="store_false", help="leave out the rows with tagged input")
    add("--no-tuning", dest="tuning", action="store_false", help="leave out the fine-tuned rows")
    add("--model", default=usual.recipe.model, help="default: %(default)s")
    shared.add_layer_option(rows, "model", help="default: the model's best")
    add("--tagger", choices=TAGGERS, default=usual.tagger, help="default: %(default)s")
    add("--stem", type=int, metavar="N", default=usual.stem, help="for the statistical rows")
    group = parser.add_argument_group("fine-tuning")
    unsupervised = [name for name in OBJECTIVES if name != "supervised"]
    add_recipe_arguments(group, usual.recipe, unsupervised)
    shared.add_device_argument(parser)


def run(options: Namespace) -> None:
    from wordweft.experiment import tables
    from wordweft.experiment.scores import scoreboard

    if options.score_only and options.output:
        check_writable(options.output, options.inputs)
        tables.write_results(options.output, [*map(scoreboard, options.inputs)], options.baseline)
        return
    boards = [*map(scoreboard, options.inputs)] if options.score_only else _experiment(options)
    if options.output and options.baseline:
        tables.write_all(options.output, boards, options.baseline)
    print(tables.text(boards, baseline=options.baseline), end="")


def _experiment(options: Namespace) -> list["Scoreboard"]:
    from tqdm import tqdm

    from wordweft.experiment.running import run_experiment

    study = _study(options)
    if not options.output:
        raise WordweftError("An experiment needs a folder to work in: add -o FOLDER.")
    if len(options.extra) not in (0, len(options.inputs)):
        raise WordweftError("Give --extra once for each INPUT, in their order, or not at all.")
    given = zip(options.inputs, options.extra or [()] * len(options.inputs), strict=True)
    hints = shared.reading_choices(options)
    materials = [Material.read(path, extra, **hints) for path, extra in given]
    corpora = [corpus for each in materials for corpus in (each.corpus, each.extra) if corpus]
    shared.say(*(note for corpus in corpora for note in corpus.notes))
    for model in study.models(pair for corpus in corpora for pair in corpus.pairs):
        ensure(model)
    with tqdm(leave=False, disable=None) as bar:
        stage = ""

        def show(progress: Progress) -> None:
            nonlocal stage
            if progress.stage != stage:
                bar.write(stage := progress.stage, file=sys.stderr)
                bar.reset()
            bar.total = progress.total
            bar.update(progress.done - bar.n)

        boards = run_experiment(materials, options.output, study, show, device=options.device)
    shared.say(*(f"Browse the runs with: wordweft {board.project}" for board in boards))
    return boards


def _study(options: Namespace) -> Study:
    recipe = shared.picked(options, "model", "layer", "objectives", "epochs", "learning_rate")
    split = shared.picked(options, "split", "seed", "direction")
    rows = shared.picked(options, "aligners", "tags", "tuning", "tagger", "stem")
    return Study(recipe=Recipe(**recipe), **split, **rows)
