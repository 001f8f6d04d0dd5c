"""Link the words of each pair."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterator
from pathlib import Path

from wordweft import api
from wordweft.aligners import catalogue
from wordweft.aligners.learned import LearningResult
from wordweft.cli import shared
from wordweft.cli.models import ensure
from wordweft.files import read_bytes
from wordweft.formats.writer import Item
from wordweft.links import Alignment
from wordweft.pairing.inputs import IF_DRIFTED
from wordweft.progress import Progress
from wordweft.scoring.doubt import UNRELATED
from wordweft.tagging.model import models_needed

_OPTIONS = {
    name: (option, getattr(aligner.settings, name))
    for aligner in catalogue.ALIGNERS.values()
    for name, option in aligner.settings.options()
}


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_text_arguments(parser)
    group = parser.add_argument_group("aligning")
    add = group.add_argument
    ids = ", ".join(catalogue.ALIGNERS)
    add("--aligner", metavar="ID", default=catalogue.DEFAULT, help=f"{ids}; default: %(default)s")
    for name, (option, default) in _OPTIONS.items():
        flag = f"--{name.replace('_', '-')}"
        if name == "layer":
            shared.add_layer_option(group, "model", help=option.help)
        elif isinstance(default, bool):
            action = BooleanOptionalAction if default else "store_true"
            add(flag, action=action, default=None, help=option.help)
        else:
            kind, choices = type(default), option.choices or None
            value = "FILE" if option.file else {int: "N", float: "X"}.get(kind, "NAME")
            listed = f": {', '.join(choices)}" if choices else ""
            add(flag, type=kind, choices=choices, metavar=value, help=option.help + listed)
    shared.add_device_argument(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--learn-from", type=Path, metavar="GOLD", help="first learn from these linked pairs")
    add("--head", type=Path, metavar="FILE", help="use a learned head saved from the window")


def run(options: Namespace) -> None:
    from tqdm import tqdm

    from wordweft.encoder.reading import Reading

    given = {name: value for name in _OPTIONS if (value := getattr(options, name)) is not None}
    files = [Path(value) for name, value in given.items() if _OPTIONS[name][0].file]
    shared.check_output(options, options.learn_from, options.head, *files)
    options.format = shared.output_format(options)  # any refusal comes before the work
    aligner = catalogue.aligner(options.aligner, **given)
    if options.head:
        aligner = aligner.with_head(read_bytes(options.head))
    corpus = shared.read_input(options)
    gold = options.learn_from and api.read(options.learn_from, **shared.link_choices(options))
    shared.say(*(gold.notes if gold else ()))
    shared.say_losses(options, ((pair, Alignment()) for pair in corpus.pairs))
    if aligner.model:
        ensure(aligner.model)
    for model in models_needed(pairs=corpus.pairs) if aligner.needs_tags else ():
        ensure(model)
    trains = aligner.learns or not aligner.model
    with shared.progress_bar(desc="Training", disable=None if trains else True) as show:

        def hear(news: object) -> None:
            if isinstance(news, LearningResult):
                shared.say(news.summary)
            elif isinstance(news, Reading):
                shared.say(*news.notes)
            elif isinstance(news, Progress):
                show(news.done, news.total)

        predictions = api.predict(
            corpus.pairs,
            aligner,
            languages=corpus.languages,
            device=options.device,
            learn_from=gold,
            report=hear,
        )
    warned: dict[str, list[int]] = {}

    def items() -> Iterator[Item]:
        progress = tqdm(predictions, total=len(corpus.pairs), unit=" pairs", disable=None)
        for number, (pair, prediction) in enumerate(zip(corpus.pairs, progress, strict=True), 1):
            if prediction.warning:
                warned.setdefault(prediction.warning, []).append(number)
            yield pair, Alignment.predicted(prediction.scores, aligner.settings.threshold)

    shared.write_output(options, items(), corpus.languages)
    for warning, numbers in warned.items():
        more = f" and {len(numbers) - 20:,} more" if len(numbers) > 20 else ""
        shared.say(f"Pair {', '.join(map(str, numbers[:20]))}{more}: {warning}")
    if UNRELATED in warned:
        shared.say(IF_DRIFTED)
