"""Make, align and read a set: projects that translate the same source."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path

from wordweft import api
from wordweft.aligners import catalogue
from wordweft.cli import choosing, shared
from wordweft.cli.models import ensure
from wordweft.files import check_writable
from wordweft.progress import Progress, Report
from wordweft.project.project import Project
from wordweft.studies import sets


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    def action(name: str, act: Callable[[Namespace], None], summary: str) -> ArgumentParser:
        made = actions.add_parser(name, help=summary, description=summary.capitalize() + ".")
        made.set_defaults(act=act)
        if name != "make":
            made.add_argument("project", type=Path, metavar="PROJECT", help="any member of the set")
        return made

    make = action("make", _make, "make a project for each translation")
    add = make.add_argument
    described = "a table or TMX with several languages, a file for each, or files of pairs"
    add("files", type=Path, nargs="+", metavar="FILE", help=described)
    add("-o", "--output", type=Path, metavar="FOLDER", help="default: beside the first file")
    add("--name", help="how the projects' names begin; default: as the first file's")
    add("--source", metavar="TEXT", help="a heading, letter, file or language; default: the first")
    add("--translations", type=_listed, default=(), metavar="LIST", help="default: all the others")
    add("--languages", type=_languages, metavar="LIST", help="such as C=Koya,kvx.txt=Kuvi")
    add("--sheet", metavar="NAME", help="a workbook's sheet, by name or number")
    add("--header", type=int, metavar="ROW", help="the header's row, or 0 if there is none")
    add("--encoding", metavar="NAME", help="such as cp1252; default: as the file shows")
    shared.add_word_arguments(make)

    link = action("link", _link, "add projects to the set, or give a moved member's new path")
    link.add_argument("others", type=Path, nargs="+", metavar="OTHER", help="they are only read")
    unlink = action("unlink", _unlink, "take a member out of this project's set")
    unlink.add_argument("member", metavar="MEMBER", help="its language or its file")
    action("list", _list, "show the other members, and how many pairs match")

    align = action("align", _align, "align each member that lacks links")
    add, ids = align.add_argument, ", ".join(catalogue.ALIGNERS)
    add("--aligner", metavar="ID", default=catalogue.DEFAULT, help=f"{ids}; default: %(default)s")
    add("--upgrade", action="store_true", help="also upgrade and align members of older formats")
    shared.add_device_argument(align)

    table = action("renderings", _renderings, "count each source word's renderings")
    table.add_argument("--wide", action="store_true", help="give one row for each source word")
    table.add_argument("--done-only", action="store_true", help="count only the pairs marked done")
    pairs = action("pairs", _pairs, "give each source sentence with all its translations")
    for each in (table, pairs):
        add = each.add_argument
        add("--word", default="", help="only this source word")
        shared.add_table_output(each)
        described = "a layer that each member has; default: the one that each shows"
        shared.add_layer_option(each, "project", help=described)
        choosing.add_arguments(each)


def run(options: Namespace) -> None:
    options.act(options)


def _make(options: Namespace) -> None:
    names = "name", "source", "translations", "languages", "sheet", "header", "encoding"
    choices = shared.picked(options, *names) | shared.word_choices(options)
    with _reporting() as report:
        paths = sets.make_set(*options.files, folder=options.output, report=report, **choices)
    print(*paths, sep="\n")


def _link(options: Namespace) -> None:
    _print_states(sets.link_set(options.project, *options.others))


def _unlink(options: Namespace) -> None:
    sets.unlink_set(options.project, options.member)


def _list(options: Namespace) -> None:
    _print_states(sets.set_members(options.project))


def _align(options: Namespace) -> None:
    if model := catalogue.aligner(options.aligner).model:
        ensure(model)
    with _reporting() as report:
        choices = shared.picked(options, "upgrade", "device")
        said = sets.align_set(options.project, options.aligner, report=report, **choices)
    print(*said, sep="\n")


def _renderings(options: Namespace) -> None:
    _check_output(options)
    choices = shared.picked(options, "layer", "done_only")
    pairs = choosing.numbers(options, options.project)
    table = sets.renderings(options.project, pairs=pairs, **choices)
    shared.say(*table.notes)
    rows = [table.row_of(options.word)] if options.word else None
    shared.write_table(options.output, *table.sheet(rows, wide=options.wide))


def _pairs(options: Namespace) -> None:
    _check_output(options)
    pairs = choosing.numbers(options, options.project)
    rows = sets.side_by_side(
        options.project, options.word, layer=options.layer, pairs=pairs, report=shared.say
    )
    columns: dict[str, dict[int, str]] = {}
    for n, row in sorted(enumerate(rows), key=lambda each: -len(each[1].translations)):
        parts = {"": row.translations, " rendering": row.renderings, " source": row.other_sources}
        for name, (ending, texts) in product(row.translations, parts.items()):
            if name in texts:
                columns.setdefault(name + ending, {})[n] = texts[name]
    lines = (
        (row.number, row.source, *(texts.get(n) for texts in columns.values()))
        for n, row in enumerate(rows)
    )
    shared.write_table(options.output, ["pair", "source", *columns], lines)


def _print_states(states: Iterable[sets.MemberState]) -> None:
    for state in states:
        print(f"{state.name} ({state.path.name}): {state.summary}")


@contextmanager
def _reporting() -> Iterator[Report]:
    said: set[object] = set()
    with shared.progress_bar() as show:

        def hear(news: object) -> None:
            if isinstance(news, Progress):
                show(news.done, news.total)
            elif news not in said:
                said.add(news)
                shared.say(str(news))

        yield hear


def _check_output(options: Namespace) -> None:
    if options.output:
        api.check_not_project(options.output)
        with Project.open(options.project) as project:
            check_writable(options.output, project.inputs)


def _listed(text: str) -> list[str]:
    return [name for name in text.split(",") if name.strip()]


def _languages(text: str) -> dict[str, str]:
    parts = [part.rpartition("=") for part in text.split(",")]
    if not all(name for name, _, _ in parts):
        raise ArgumentTypeError("give each text with its language, as in C=Koya,D=Kuvi")
    return {name: language for name, _, language in parts}
