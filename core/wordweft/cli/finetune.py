"""Fine-tune a model on parallel text, for SimAlign and awesome-align."""

from argparse import ArgumentParser, Namespace, _ArgumentGroup
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from wordweft import api
from wordweft.cli import shared
from wordweft.cli.models import ensure
from wordweft.encoder import models
from wordweft.project.project import SUFFIX
from wordweft.tagging.model import models_needed
from wordweft.tuning import record
from wordweft.tuning.examples import TrainingText, from_project
from wordweft.tuning.recipe import OBJECTIVES, Recipe


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_input_arguments(
        parser, "pairs, a project, source sentences, or a training to resume"
    )
    add = parser.add_argument
    add(
        "--held-out",
        type=Path,
        metavar="FILE",
        action="append",
        default=[],
        help="test pairs, or a project whose gold they are: never trained on",
    )
    shared.add_device_argument(parser)
    add("--estimate", action="store_true", help="only say how long it would take")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--name", help="the result's name in the model list; default: after the model and INPUT")
    add("-o", "--output", type=Path, metavar="FOLDER", help="write the result here instead")
    group = parser.add_argument_group("recipe")
    add = group.add_argument
    add("--model", help="mbert, xlmr, labse, a Hugging Face name or a folder; default: %(default)s")
    add_recipe_arguments(group, Recipe(), list(OBJECTIVES))
    add("--tagged", action="store_true", help="let the model read each word followed by its tag")
    add("--sample", type=int, metavar="N", help="train on at most N pairs, drawn at random")
    shared.add_layer_option(group, "model", help="the one that will align; default: its best")
    add("--seed", type=int, metavar="N", help="default: %(default)s")
    parser.set_defaults(**asdict(Recipe()))


def add_recipe_arguments(group: _ArgumentGroup, usual: Recipe, objectives: Sequence[str]) -> None:
    """Those that an experiment takes too."""
    add, shown = group.add_argument, "default: %(default)s"
    add(
        "--objectives",
        type=lambda text: tuple(text.lower().split(",")),
        default=usual.objectives,
        metavar="A,B",
        help=f"of {', '.join(objectives)}; default: {','.join(usual.objectives)}",
    )
    add("--epochs", type=int, default=usual.epochs, metavar="N", help=shown)
    add("--learning-rate", type=float, default=usual.learning_rate, metavar="R", help=shown)


def run(options: Namespace) -> None:
    from wordweft.tuning import estimate, training

    begun = (options.input, models.tuned_home() / options.input)
    if folder := next(filter(record.is_training, begun), None):
        shared.say(record.Record.read(folder).summary)
        if not options.estimate:
            with _progress() as report:
                print(training.resume(folder, device=options.device, report=report))
        return
    recipe = Recipe(**shared.picked(options, *asdict(Recipe())))
    ensure(model := models.canonical(recipe.model))
    name = options.name or record.usual_name(model, options.input, recipe.tagged)
    folder = options.output or record.named(name)
    material = _material(options, supervised="supervised" in recipe.objectives)
    for needed in models_needed(pairs=material.pairs) if recipe.tagged else ():
        ensure(needed)
    tag = partial(api.tag, device=options.device)
    if options.estimate or not record.is_training(folder):
        shared.say(estimate.measure(material, recipe, tag, options.device).sentence(recipe))
    if options.estimate:
        return
    with _progress() as report:
        training.finetune(
            material.pairs,
            recipe,
            folder,
            gold=material.gold,
            held_out=material.held_out,
            tag=tag,
            origin=options.input.name,
            device=options.device,
            report=report,
        )
    shared.say(record.Record.read(folder).summary)
    print(folder)


def _material(options: Namespace, *, supervised: bool) -> TrainingText:
    if options.input.suffix.lower() == SUFFIX and not options.target:
        material = from_project(options.input, supervised=supervised)
        shared.say(*filter(None, [material.note]))
    else:
        corpus = shared.read_input(options)
        material = TrainingText(corpus.pairs, corpus.alignments)
    held_out = [*material.held_out]
    for path in options.held_out:
        if path.suffix.lower() == SUFFIX:
            held_out += from_project(path).held_out
        else:
            held_out += api.read(path, **shared.link_choices(options)).pairs
    return replace(material, held_out=held_out)


@contextmanager
def _progress() -> Iterator[Callable[[record.TrainingStep], None]]:
    from tqdm import tqdm

    with ExitStack() as stack:
        bars: list[tqdm] = []

        def show(step: record.TrainingStep) -> None:
            if not bars:  # a resumed training starts part of the way, which must not count as speed
                bar = tqdm(total=step.total, initial=step.done - 1, unit=" steps", disable=None)
                bars.append(stack.enter_context(bar))
            bars[0].set_postfix(step.losses, refresh=False)
            bars[0].update()

        yield show
