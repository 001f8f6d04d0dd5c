"""Describe how two languages differ, from their links, or count a layer's errors."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from wordweft.analysis.report.tables import LayerReport, Need, ReportTable
from wordweft.cli import choosing, shared
from wordweft.errors import WordweftError
from wordweft.formats.sheets import SheetValue
from wordweft.project.project import SUFFIX
from wordweft.studies.report import report

_COLUMNS = ("table", "row", "column", "count", "percent")


def add_arguments(parser: ArgumentParser) -> None:
    shared.add_input_arguments(parser, "a project, pairs with links, or source sentences")
    shared.add_layer_arguments(parser)
    add = parser.add_argument
    shared.add_table_output(parser)
    described = "only this table, such as source-order; default: all, with a row for each count"
    add("--table", type=str.lower, metavar="NAME", help=described)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--done-only", action="store_true", help="leave out suggested and unfinished pairs")
    add("--errors", action="store_true", help="count a run's errors against the project's gold")
    choosing.add_arguments(parser)


def run(options: Namespace) -> None:
    shared.check_output(options, options.links)
    found = _report(options)
    shared.say(*filter(None, (found.coverage, found.caution)))
    if options.table:
        table = _named(found, options.table)
        shared.say(*filter(None, (f"{table.title}. {table.caption}", *table.rules)))
        header, rows = table.header, table.records()
    else:
        shared.say(*dict.fromkeys(_lack(x) for x in found.tables.values() if x.need and not x.rows))
        header, rows = list(_COLUMNS), _counts(found)
    shared.write_table(options.output, header, rows)


def _report(options: Namespace) -> LayerReport:
    choices = shared.picked(options, "layer", "done_only", "errors")
    choices["pairs"] = choosing.numbers(options, options.input)
    if options.input.suffix.lower() != SUFFIX:
        return report(shared.read_linked(options), **choices)
    if any(
        shared.picked(options, "target", "links", "morphemes", "swap_sides", "languages").values()
    ):
        raise WordweftError(
            "A project is reported as it is; export it with `wordweft convert` to use other "
            "files, --morphemes, --swap-sides or --languages."
        )
    return report(options.input, **choices)


def _named(found: LayerReport, name: str) -> ReportTable:
    if name not in found.tables:
        raise WordweftError(f"There is no table “{name}”, only {', '.join(found.tables)}.")
    if (table := found[name]).need and not table.rows:
        raise WordweftError(_lack(table))
    return table


def _lack(table: ReportTable) -> str:
    assert table.need
    advice = " Tag them in the window, or with `wordweft tag`." if table.need is Need.TAGS else ""
    return f"{table.need.value}{advice}"


def _counts(found: LayerReport) -> Iterator[list[SheetValue]]:
    for name, table in found.tables.items():
        for row in table.rows:
            for column, cell in row.cells.items():
                share = None if row.counts else row.percentage(column)  # its whole is for AER
                yield [name, " ".join(row.labels), column, cell.count, share]
