"""Save a copy of a project that is small enough to e-mail."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from wordweft import team


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("project", type=Path, metavar="PROJECT")
    add("copy", type=Path, metavar="COPY", help="a new file, which ends in .weft")
    add(
        "--to", default="", metavar="NAME", help="who will annotate it; omit to send your work back"
    )
    add("--blind", action="store_true", help="hide everyone else's links, and all suggestions")
    add("--no-runs", dest="runs", action="store_false", help="leave out the aligners' links")


def run(options: Namespace) -> None:
    team.send(options.project, options.copy, to=options.to, blind=options.blind, runs=options.runs)
