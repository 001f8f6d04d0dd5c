"""Arguments and output that several commands have in common."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from wordweft.api import check_not_project
from wordweft.files import check_writable
from wordweft.formats import writer


def say(*messages: str) -> None:
    for message in messages:
        print(message, file=sys.stderr)


def add_text_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("input", type=Path, metavar="INPUT", help="pairs, a project, or source sentences")
    add("target", type=Path, metavar="TARGET", nargs="?", help="their translations, line by line")
    add("--tokenized", action="store_true", help="the text is tokenised: split it at spaces only")
    add("--format", type=str.lower, choices=writer.FORMATS, default="tsv", help="default: tsv")
    add("-o", "--output", type=Path, metavar="FILE", help="default: standard output")
    add_link_arguments(parser)


def add_link_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--links-from", type=int, choices=(0, 1), help="the first index, if a file doesn't show it")
    add("--swap-links", action="store_true", help="read links target first")


def check_output(options: Namespace, *other_inputs: Path | None) -> None:
    if options.output:
        check_not_project(options.output)
        check_writable(options.output, filter(None, (options.input, options.target, *other_inputs)))


def write_output(options: Namespace, items: Iterable[writer.Item]) -> None:
    if options.output:
        writer.write(items, options.output, options.format)
    else:
        sys.stdout.writelines(writer.lines(items, options.format))
