"""Write pairs and their links in another format."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from wordweft import api
from wordweft.cli import shared
from wordweft.formats import writer


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_text_arguments(parser)
    parser.add_argument("--links", type=Path, metavar="FILE", help="links, one pair to a line")
    parser.add_argument("--layer", metavar="NAME", help="a project's layer; default: its gold")


def run(options: Namespace) -> None:
    shared.check_output(options, options.links)
    corpus = api.read(
        options.input,
        options.target,
        links=options.links,
        tokenized=options.tokenized,
        links_from=options.links_from,
        swap_links=options.swap_links,
        layer=options.layer,
    )
    shared.say(*corpus.notes)
    shared.write_output(options, writer.items(corpus))
