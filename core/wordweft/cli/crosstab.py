"""Count coded occurrences by one column against another, or against their translations."""

from argparse import ArgumentParser, Namespace

from wordweft.analysis.crosstab import PercentOf
from wordweft.cli import asking, shared
from wordweft.studies import coding


def add_arguments(parser: ArgumentParser) -> None:
    asking.add_query_arguments(parser)
    add = parser.add_argument
    described = "a column of codes; or word, stem, ending, tag or shape, for the translations"
    add("--rows", required=True, metavar="NAME", help=described)
    add("--columns", default="", metavar="NAME", help="the same; default: only count the rows")
    bases = [each.value for each in PercentOf]
    add("--percent-of", type=str.lower, choices=bases, default="row", help="default: row")
    shared.add_table_output(parser)


def run(options: Namespace) -> None:
    table = coding.crosstab(**asking.asked(options), rows=options.rows, columns=options.columns)
    shared.write_table(options.output, *table.table(options.percent_of))
    shared.say(table.summary)
