"""Measure how far two annotators agree, in one project or in two files."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from wordweft import api, team
from wordweft.analysis.agreement import choose
from wordweft.cli import shared
from wordweft.cli.link_files import read_together
from wordweft.corpus import Corpus
from wordweft.errors import WordweftError
from wordweft.project.project import SUFFIX, Project
from wordweft.scoring.agreement import Agreement
from wordweft.text.wording import counted


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("first", type=Path, metavar="FIRST", help="a project, or one annotator's links")
    add("second", type=Path, metavar="SECOND", nargs="?", help="the other annotator's links")
    shared.add_annotators_argument(parser)
    described = "the tokenised text, in one file or two, if the links come without it"
    add("--text", type=Path, nargs="+", default=[], metavar="FILE", help=described)
    add("--json", action="store_true", help="print an object, with figures as fractions")
    shared.add_link_arguments(parser)
    shared.add_table_arguments(parser, "reading FIRST, if it is a table")


def run(options: Namespace) -> None:
    (first, second), found = _of_files(options) if options.second else _of_project(options)
    if not found.pairs:
        raise WordweftError(f"No pair is done in both “{first}” and “{second}”.")
    if options.json:
        figures = {"f1": found.f1, "kappa": found.kappa, "pairs": found.pairs}
        links = {"links": [found.first, found.second], "shared": found.shared}
        record = {"annotators": [first, second], **figures, **links}
        print(json.dumps(record, indent=2, ensure_ascii=False))
        return
    print("F1   ", "–" if found.f1 is None else f"{100 * found.f1:.2f}")
    print("Kappa", "–" if found.kappa is None else f"{found.kappa:.3f}")
    print(f"“{first}” and “{second}” have both done {counted(found.pairs, 'pair')}.")
    print(f"They share {found.shared:,} of their {found.first:,} and {found.second:,} links.")
    if not found.cells:
        shared.say("Kappa needs the text; give it with --text.")


def _of_project(options: Namespace) -> tuple[list[str], Agreement]:
    if options.first.suffix.lower() != SUFFIX:
        raise WordweftError(
            f"{options.first} is not a project; give the other annotator's file too."
        )
    with Project.open(options.first) as project:
        names = [layer.name for layer in choose(project, options.annotators)]
    return names, team.agreement(options.first, annotators=names)


def _of_files(options: Namespace) -> tuple[list[str], Agreement]:
    if len(options.text) > 2:
        raise WordweftError("The text is one file of pairs, or two files line by line.")
    text = (
        (api.read(*options.text, tokenized=True).pairs, options.text[0]) if options.text else None
    )
    paths = [options.first, options.second]
    pairs, (ours, second) = read_together(options, paths, team.own_work, text)
    first = Corpus.of(pairs, ours) if pairs else ours
    return list(map(str, paths)), team.agreement(first, second, annotators=options.annotators)
