"""Code all that a query finds, or take the codes from a table. It is one step of Undo."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from wordweft.cli import asking, choosing
from wordweft.errors import WordweftError
from wordweft.studies import coding
from wordweft.text.wording import counted


def add_arguments(parser: ArgumentParser) -> None:
    asking.add_query_arguments(parser)
    add = parser.add_argument
    described = "with a query, the column to set; with --table, a new column to take too"
    add("--column", action="append", default=[], metavar="NAME", help=described)
    add("--category", metavar="NAME", help="what to code them as; '' removes their codes")
    add("--keep", action="store_true", help="leave those that have a code already")
    add("--table", type=Path, metavar="FILE", help="an exported concordance, with codes filled in")
    add("--clear-empty", action="store_true", help="an empty cell of the table removes a code")


def run(options: Namespace) -> None:
    by_query = options.query or options.saved or options.keep or options.size
    by_query = by_query or choosing.given(options)
    if options.table and not by_query and options.category is None:
        done = coding.import_codes(
            options.project, options.table, columns=options.column, clear_empty=options.clear_empty
        )
    elif options.table or len(options.column) != 1 or options.category is None:
        raise WordweftError("Give either a query with one --column and --category, or a --table.")
    else:
        what = {"column": options.column[0], "category": options.category, "keep": options.keep}
        done = coding.code(**asking.asked(options), **what)
    if done.added:
        more = f", and {len(done.added) - 20:,} more" if done.added[20:] else ""
        print(f"Added the {', '.join(done.added[:20])}{more}.")
    for name in done.left_out:
        print(f"The column “{name}” is not in the project, and was left out; --column takes it.")
    if not done.set:
        print("No code was changed.")
    elif options.category == "":
        print(f"Removed {counted(done.set, 'code')}.")
    else:
        replaced = f", in place of {done.replaced:,} earlier" if done.replaced else ""
        print(f"Set {counted(done.set, 'code')}{replaced}.")
