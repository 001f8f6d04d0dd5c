"""List the occurrences of a word or a pattern with their translations, or count those in groups."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from wordweft.analysis.coded import with_codes
from wordweft.analysis.grouping import NOT_ALIGNED, group_table
from wordweft.analysis.lookup import Grouping
from wordweft.cli import choosing, shared
from wordweft.project.project import SUFFIX
from wordweft.studies.search import ConcordanceLine, lines, lookup_of, searching
from wordweft.text.wording import counted

_NARROWING = "linked_to", "not_linked_to", "beside", "unlinked", "done_only", "romanized"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("input", type=Path, metavar="INPUT", help="a project, or pairs with links")
    described = """words, as in 'hous*', or a pattern, as in '[word="with|by" & tag="ADP"]'"""
    add("query", metavar="QUERY", help=described)
    shared.add_table_output(parser)
    add("--side", type=str.lower, choices=("source", "target"), help="default: either")
    add("--romanized", action="store_true", help="always match the romanisation too")
    groupings = [each.value for each in Grouping]
    add("--group-by", type=str.lower, choices=groupings, help="count the translations in groups")
    add("--lines", action="store_true", help="with --group-by, list each occurrence with its group")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--linked-to", default="", metavar="QUERY", help="only those that are linked to this")
    add("--not-linked-to", default="", metavar="QUERY", help="it is in the pair, but not linked")
    add("--beside", default="", metavar="QUERY", help="it is in the pair, linked or not")
    add("--unlinked", action="store_true", help="only those that are linked to nothing")
    add = (group := parser.add_argument_group("which links")).add_argument
    shared.add_layer_option(group, "project", help="a project's layer; default: its gold")
    add("--done-only", action="store_true", help="leave out unfinished pairs and suggestions")
    add("--links", type=Path, metavar="FILE", help="Pharaoh, NAACL, GIZA++ or a table")
    add("--target", type=Path, metavar="FILE", help="the translations, if INPUT has one language")
    choosing.add_arguments(parser)
    shared.add_reading_arguments(parser)


def run(options: Namespace) -> None:
    lookup = lookup_of(options.query, options.side, **shared.picked(options, *_NARROWING))
    shared.check_output(options, options.links)
    corpus, layer, pairs = options.input, options.layer, choosing.numbers(options, options.input)
    if corpus.suffix.lower() != SUFFIX or options.target or options.links or options.swap_sides:
        corpus, layer = shared.read_input(options, links=options.links, layer=layer), None
    by = options.group_by or Grouping.WORD.value
    with searching(corpus, layer, lookup, by, pairs) as (project, chosen, found):
        if options.lines or not options.group_by:
            header = ConcordanceLine._fields[: None if options.group_by else -1]
            rows = (line[: len(header)] for line in lines(project, found))
            shared.write_table(
                options.output, *with_codes(project, found.occurrences, header, rows)
            )
        else:
            shared.write_table(options.output, *group_table(found.groups(), Grouping(by)))
    summary = f"{counted(len(found.occurrences), 'occurrence')} in {counted(found.pairs, 'pair')}"
    shared.say(f"{summary} of “{chosen.name}”." if corpus is options.input else f"{summary}.")
    if pending := len(found.in_group(NOT_ALIGNED)):
        shared.say(f"Of these, {pending:,} stand in pairs that are not aligned yet.")
    elif [group.name for group in found.groups(2)] == [""] and not options.unlinked:
        shared.say("None of them has a link.")
