"""Write pairs and their links in another format."""

from argparse import ArgumentParser, Namespace

from wordweft.cli import shared
from wordweft.formats import writer
from wordweft.lazy import without_collector


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_text_arguments(parser)
    shared.add_layer_arguments(parser)


@without_collector()
def run(options: Namespace) -> None:
    shared.check_output(options, options.links)
    corpus = shared.read_linked(options)
    items = writer.items(corpus, shared.output_format(options))
    shared.say_losses(options, items)
    shared.write_output(options, items, corpus.languages)
