"""Give one language the other's tags and labelled spans, across the links.

A project keeps them. With neither --tags nor --spans, it is projected as it was the last time.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from wordweft import api
from wordweft.cli import shared
from wordweft.cli.models import ensure
from wordweft.errors import WordweftError
from wordweft.formats import writer
from wordweft.operations.projection import Cargo
from wordweft.progress import Progress
from wordweft.project.project import SUFFIX
from wordweft.studies.projection import TAGGING, project_tags
from wordweft.tagging.model import BUILTIN_MODEL


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_input_arguments(parser, "a project, or pairs with links")
    add = parser.add_argument
    add("--links", type=Path, metavar="FILE", help="Pharaoh, NAACL, GIZA++ or a table")
    described = "a project's layer; default: the last one used, or the one with the most links"
    shared.add_layer_option(parser, "project", help=described)
    add("-o", "--output", type=Path, metavar="FILE", help="for a file; default: standard output")
    described = "such as conllu-target or bio-target; default: by the output's ending, or conllu"
    add("--format", type=str.lower, choices=writer.FORMATS, metavar="FORMAT", help=described)
    add = parser.add_argument_group("projecting").add_argument
    add("--tags", action="store_true", help="project the tags; untagged text is tagged first")
    described = "project the spans of a BIO file or, without one, those that are there already"
    add("--spans", type=Path, nargs="?", const=True, default=False, metavar="BIO", help=described)
    described = "the side that gives; default: source"
    add("--from", dest="from_side", choices=("source", "target"), help=described)
    for name, cargo in (("tag", Cargo.TAGS), ("span", Cargo.SPANS)):
        listed = "; ".join(f"{rule}: {title.lower()}" for rule, (title, _) in cargo.rules.items())
        described = f"{listed}. Default: {cargo.usual_rule}"
        add(f"--{name}-rule", choices=cargo.rules, metavar="RULE", help=described)
    shared.add_device_argument(parser)


def run(options: Namespace) -> None:
    bio = options.spans if isinstance(options.spans, Path) else None
    shared.check_output(options, options.links, bio)
    choices = shared.picked(
        options, "tags", "spans", "from_side", "tag_rule", "span_rule", "device"
    )
    if in_project := options.input.suffix.lower() == SUFFIX:
        if options.target or options.links or options.swap_sides:
            raise WordweftError("A project is projected as it is; choose a direction with --from.")
        pairs, choices["layer"] = options.input, options.layer
    else:
        pairs = shared.read_input(options, **shared.picked(options, "links", "layer"))
    with shared.progress_bar(unit=" pairs") as show:

        def hear(progress: Progress) -> None:
            if progress is TAGGING:
                shared.say("Sentences without tags are tagged first, by the built-in tagger.")
                ensure(BUILTIN_MODEL)
            show(progress.done, progress.total)

        outcome = project_tags(pairs, **choices, report=hear)
    shared.say(*outcome.notes)
    if in_project and not (options.output or options.format):
        return
    corpus = outcome.corpus or api.read(options.input, layer=outcome.layer)
    options.format = options.format or _format(options.output, outcome.receiver)
    items = writer.items(corpus, options.format)
    shared.say_losses(options, items)
    shared.write_output(options, items, corpus.languages)


def _format(output: Path | None, receiver: str) -> str:
    """TSV, which is the other commands' default, would hold nothing that was projected."""
    if output and output.suffix.lower() in (".bio", ".iob", ".iob2", ".conll", ".ner"):
        return f"bio-{'source' if '.source.' in output.name else receiver}"
    return "conllu" if (format := writer.format_of(output)) == "tsv" else format
