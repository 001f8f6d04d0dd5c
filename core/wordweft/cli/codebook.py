"""List a project's columns, categories and saved queries; or add, rename or delete one."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from wordweft.cli import asking, shared
from wordweft.errors import WordweftError
from wordweft.studies import coding

_EDITS = "column", "category", "saved", "add", "rename", "delete"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("project", type=Path, metavar="PROJECT")
    add("--column", default="", metavar="NAME", help="a column, which is added if it is new")
    add("--category", default="", metavar="NAME", help="a category of that column")
    add("--saved", default="", metavar="NAME", help="a saved query")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--add", nargs="+", default=[], metavar="NAME", help="new categories for the column")
    add("--rename", default="", metavar="NAME", help="give it this name")
    add("--delete", action="store_true", help="delete it; Undo, in the window, brings it back")
    add("--query", metavar="QUERY", help="save this under the name that --saved gives")
    asking.add_sample_arguments(parser)


def run(options: Namespace) -> None:
    edits = shared.picked(options, *_EDITS)
    if options.query is not None:
        if options.column or options.category or not options.saved:
            raise WordweftError("To save a query, give just its name with --saved.")
        sample = shared.picked(options, "size", "seed")
        coding.save_query(options.project, options.saved, options.query, **sample)
    elif any(edits.values()):
        coding.edit_codebook(options.project, **edits)
    book = coding.codebook(options.project)
    for name, categories in book.columns.items():
        listed = ", ".join(f"{category} ({count:,})" for category, count in categories.items())
        print(f"Column “{name}”: {listed or 'no categories'}")
    for name, query in book.queries.items():
        print(f"Query “{name}”: {query}")
    if not (book.columns or book.queries):
        print(f"{options.project} has no columns and no saved queries.")
