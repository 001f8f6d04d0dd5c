"""Pair the sentences of a text with those of its translation."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from wordweft import api
from wordweft.cli import shared
from wordweft.cli.models import ensure
from wordweft.errors import WordweftError
from wordweft.files import write_lines
from wordweft.formats import writer
from wordweft.pairing.meaning import MODEL


def add_arguments(parser: ArgumentParser) -> None:
    add, formats = parser.add_argument, ("groups", *writer.FORMATS)
    add("input", type=Path, metavar="SOURCE", help="plain text or a Word document")
    add("target", type=Path, metavar="TARGET", help="its translation")
    described = "what is paired; default: sentences, which are found in running text"
    add(
        "--split",
        type=str.lower,
        choices=("sentences", "lines"),
        default="sentences",
        help=described,
    )
    add("-o", "--output", type=Path, metavar="FILE", help="default: standard output")
    described = f"{', '.join(formats)}; default: by the output's ending, or tsv"
    add("--format", type=str.lower, choices=formats, metavar="FORMAT", help=described)
    add("--no-model", action="store_true", help="pair without LaBSE: quicker, but less exact")
    described = "such as de,fr; for the languages' own abbreviations"
    add("--languages", type=shared.two_languages, metavar="S,T", help=described)
    add("--encoding", metavar="NAME", help="such as cp1252; default: as the file shows")
    shared.add_device_argument(parser)
    shared.add_word_arguments(parser)


def run(options: Namespace) -> None:
    shared.check_output(options)
    options.format = options.format or shared.output_format(options)  # or refuses, before the work
    if not options.no_model and options.input.is_file() and options.target.is_file():
        with suppress(WordweftError):  # the pairing goes on without it, and says so
            ensure(MODEL)
    with shared.progress_bar(desc="Pairing") as show:
        pairing = api.pair(
            options.input,
            options.target,
            use_model=not options.no_model,
            report=lambda progress: show(progress.done, progress.total),
            **shared.picked(options, "split", "languages", "encoding", "device"),
            **shared.word_choices(options),
        )
    shared.say(*pairing.corpus.notes)
    if options.format != "groups":
        items = writer.items(pairing.corpus, shared.output_format(options))
        shared.write_output(options, items, pairing.corpus.languages)
    elif options.output:
        write_lines(options.output, (f"{group}\n" for group in pairing.groups))
    else:
        sys.stdout.writelines(f"{group}\n" for group in pairing.groups)
