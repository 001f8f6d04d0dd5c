"""Write pairs and their links in another format."""

from argparse import ArgumentParser, Namespace

from wordweft.cli import choosing, shared
from wordweft.errors import WordweftError
from wordweft.formats import writer
from wordweft.lazy import without_collector
from wordweft.operations.export import check_projected
from wordweft.project.project import SUFFIX, Project
from wordweft.studies.export import SCOPES, export


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_text_arguments(parser)
    shared.add_layer_arguments(parser)
    add = choosing.add_arguments(parser).add_argument
    described = (
        "done: the done pairs; padded: all, with links for the done ones; suggested: all, with "
        "every link. Default: padded, or for a link table suggested"
    )
    add("--scope", type=str.lower, choices=SCOPES, metavar="NAME", help=described)


@without_collector()
def run(options: Namespace) -> None:
    shared.check_output(options, options.links)
    limits = choosing.given(options) | ({"scope": options.scope} if options.scope else {})
    if options.input.suffix.lower() == SUFFIX and not (options.target or options.links):
        if limits or shared.output_format(options) in writer.LINK_TABLES:
            names = "format", "layer", "morphemes", "swap_sides", "languages"
            choices = shared.picked(options, *names) | limits
            shared.say(*export(options.input, options.output, **choices))
            return
        with Project.open(options.input) as project:
            check_projected(project, shared.output_format(options))
    elif limits:
        raise WordweftError(f"--{min(limits)} chooses among a project's pairs; name a project.")
    corpus = shared.read_linked(options)
    items = writer.items(corpus, shared.output_format(options))
    shared.say_losses(options, items)
    shared.write_output(options, items, corpus.languages)
