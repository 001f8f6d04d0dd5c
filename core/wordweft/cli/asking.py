"""What the commands for coding share: how a query is given."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from wordweft import api
from wordweft.cli import choosing, shared
from wordweft.files import check_writable


def add_query_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("project", type=Path, metavar="PROJECT")
    add("query", nargs="?", default="", metavar="QUERY", help="words or a pattern, as for search")
    add("--saved", default="", metavar="NAME", help="a saved query, in place of QUERY")
    add_sample_arguments(parser)
    shared.add_layer_option(parser, "project", help="whose links count; default: the gold")
    choosing.add_arguments(parser)


def add_sample_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--size", type=int, metavar="N", help="only a random sample of so many occurrences")
    add("--seed", type=int, default=1, metavar="N", help="another gives another sample; default: 1")


def asked(options: Namespace) -> dict[str, Any]:
    if output := getattr(options, "output", None):
        api.check_not_project(output)
        check_writable(output, [options.project])
    choices = shared.picked(options, "project", "query", "saved", "size", "seed", "layer")
    return choices | {"pairs": choosing.numbers(options, options.project)}
