"""List a random sample of a query's occurrences with their codes. A seed gives one sample."""

from argparse import ArgumentParser, Namespace

from wordweft.analysis.concordance import OCCURRENCE_COLUMNS
from wordweft.cli import asking, shared
from wordweft.formats.code_table import heading
from wordweft.studies import coding
from wordweft.text.wording import counted


def add_arguments(parser: ArgumentParser) -> None:
    asking.add_query_arguments(parser)
    shared.add_table_output(parser)


def run(options: Namespace) -> None:
    lines = coding.sample(**asking.asked(options))
    header = [*OCCURRENCE_COLUMNS, *map(heading, lines[0].codes if lines else ())]
    rows = ([*(getattr(x, name) for name in OCCURRENCE_COLUMNS), *x.codes.values()] for x in lines)
    shared.write_table(options.output, header, rows)
    shared.say(f"{counted(len(lines), 'occurrence')}.")
