"""Write pairs and their links in another format."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from wordweft.cli import shared
from wordweft.formats import writer


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_text_arguments(parser)
    add = parser.add_argument
    add("--links", type=Path, metavar="FILE", help="their links: Pharaoh, NAACL, GIZA++ or a table")
    add("--layer", metavar="NAME", help="a project's layer; default: its gold")
    add("--morphemes", action="store_true", help="give the parts of cut words as tokens")


def run(options: Namespace) -> None:
    shared.check_output(options, options.links)
    own = {"links": options.links, "layer": options.layer, "morphemes": options.morphemes}
    corpus = shared.read_input(options, **own)
    items = writer.items(corpus, shared.output_format(options))
    shared.say_losses(options, items)
    shared.write_output(options, items, corpus.languages)
