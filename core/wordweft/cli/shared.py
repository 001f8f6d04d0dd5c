"""Arguments, input and output that several commands have in common."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace, _ActionsContainer
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Literal

from wordweft import api
from wordweft.corpus import Corpus
from wordweft.files import check_writable
from wordweft.formats import sheets, writer
from wordweft.formats.choices import ROLES
from wordweft.formats.writer import Item, details

_SIDES = ROLES[:2]


def say(*messages: str) -> None:
    for message in messages:
        print(message, file=sys.stderr)


@contextmanager
def progress_bar(**style: Any) -> Iterator[Callable[[int, int], None]]:
    """A bar that shows only in a terminal, and is told how much is done and of how much."""
    from tqdm import tqdm

    def show(done: int, total: int) -> None:
        bar.total = total
        bar.update(done - bar.n)

    with tqdm(**{"leave": False, "disable": None} | style) as bar:
        yield show


def add_text_arguments(parser: ArgumentParser) -> None:
    add_input_arguments(parser)
    add, formats = parser.add_argument, ", ".join(writer.FORMATS)
    add("-o", "--output", type=Path, metavar="FILE", help="default: standard output")
    described = f"{formats}; default: by the output's ending, or tsv"
    add("--format", type=str.lower, choices=writer.FORMATS, metavar="FORMAT", help=described)


def add_input_arguments(
    parser: ArgumentParser, what: str = "pairs, a project, or source sentences"
) -> None:
    """Those that `read_input` needs."""
    add = parser.add_argument
    add("input", type=Path, metavar="INPUT", help=what)
    add("target", type=Path, metavar="TARGET", nargs="?", help="their translations, line by line")
    add_reading_arguments(parser)


def add_reading_arguments(parser: ArgumentParser) -> None:
    """Those that `reading_choices` needs."""
    add = parser.add_argument
    add_word_arguments(parser)
    add("--swap-sides", action="store_true", help="make the source the target, links and all")
    add(
        "--languages",
        type=two_languages,
        metavar="S,T",
        help="names or codes, such as en,Tulu; they also pick from TMX or a table",
    )
    described = "of a FieldWorks, Toolbox or ELAN file, such as tx,ft; default: the likeliest"
    add("--tiers", type=_two_tiers, metavar="SOURCE,TARGET", help=described)
    add("--encoding", metavar="NAME", help="such as cp1252; default: as the file shows")
    add_link_arguments(parser)
    add_table_arguments(parser, "reading a table")


def add_layer_arguments(parser: ArgumentParser) -> None:
    """Those that `read_linked` needs as well."""
    group = parser.add_argument_group("which links")
    add = group.add_argument
    add("--links", type=Path, metavar="FILE", help="Pharaoh, NAACL, GIZA++ or a table")
    add_layer_option(group, "project", help="a project's layer; default: its gold")
    add("--morphemes", action="store_true", help="take the parts of cut words as tokens")


def add_layer_option(
    parser: _ActionsContainer, owner: Literal["model", "project"], **details: Any
) -> None:
    """`--model-layer N` or `--project-layer NAME`. No command has both, so `--layer` is either."""
    kind, value = (int, "N") if owner == "model" else (str, "NAME")
    flags = f"--{owner}-layer", "--layer"
    parser.add_argument(*flags, dest="layer", type=kind, metavar=value, **details)


def add_tokenized_argument(parser: _ActionsContainer) -> None:
    described = "the text is tokenised: split it at spaces only"
    parser.add_argument("--tokenized", action="store_true", help=described)


def add_word_arguments(parser: ArgumentParser, sides: Sequence[str] = _SIDES) -> None:
    group = parser.add_argument_group("tokens; default: as the text shows")
    add_tokenized_argument(reading := group.add_mutually_exclusive_group())
    reading.add_argument("--raw", action="store_true", help="tokenise it, however it looks")
    if sides:
        described = "only this side is tokenised, and the other is raw"
        reading.add_argument("--tokenized-side", choices=sides, help=described)
    add = partial(group.add_argument, metavar="MARKS")
    add("--word-characters", default="", help="marks that count as letters, such as ':!")
    for side in sides:
        add(f"--{side}-word-characters", help=f"the same, for the {side} alone")


def add_device_argument(parser: ArgumentParser) -> None:
    described = "cpu, cuda or mps; default: as chosen in the window, or a GPU if there is one"
    parser.add_argument("--device", metavar="D", help=described)


def add_annotators_argument(parser: ArgumentParser) -> None:
    described = "two of the project's annotations; default: yours, and the latest colleague's"
    parser.add_argument("--annotators", nargs=2, default=(), metavar="NAME", help=described)


def add_link_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--links-from", type=int, choices=(0, 1), help="the first index, if a file doesn't show it")
    add("--swap-links", action="store_true", help="read links target first")


def add_table_arguments(parser: ArgumentParser, title: str) -> None:
    add = parser.add_argument_group(title).add_argument
    add("--sheet", metavar="NAME", help="a workbook's sheet, by name or number")
    add("--header", type=int, metavar="ROW", help="the header's row, or 0 if every row is a pair")
    described = (
        "source, target and any links, by heading, letter or number, as in Telugu,Tamil or B,C,D; "
        f"or ROLE=COLUMN for any of {', '.join(ROLES)}, where ROLE= means none"
    )
    add("--columns", type=_columns, default={}, metavar="LIST", help=described)


def two_languages(text: str) -> tuple[str, str]:
    match [name.strip() for name in text.split(",")] if "," in text else text.split():
        case [source, target] if source and target:
            return source, target
    raise ArgumentTypeError("give two languages, as in en,te")


def _two_tiers(text: str) -> tuple[str, str]:
    """A tier's name may have spaces in it."""
    match [name.strip() for name in text.split(",")]:
        case [source, target] if source and target:
            return source, target
    raise ArgumentTypeError("give two tiers, as in tx,ft")


def _columns(text: str) -> dict[str, str | None]:
    parts = [part.rpartition("=") for part in text.split(",")]
    if len(parts) > len(ROLES):
        raise ArgumentTypeError(f"give at most {len(ROLES)} columns")
    named = zip(ROLES, parts, strict=False)
    return {role.strip() or usual: name.strip() or None for usual, (role, _, name) in named}


def picked(options: Namespace, *names: str) -> dict[str, Any]:
    """These options, as keyword arguments of the same names."""
    return {name: getattr(options, name) for name in names}


def link_choices(options: Namespace) -> dict[str, Any]:
    return picked(options, "links_from", "swap_links")


def word_choices(options: Namespace) -> dict[str, Any]:
    own = options.source_word_characters, options.target_word_characters
    return {
        "tokenized": options.tokenized_side or options.tokenized,
        "raw": options.raw or bool(options.tokenized_side),
        "word_characters": tuple(options.word_characters if x is None else x for x in own),
    }


def table_choices(options: Namespace) -> dict[str, Any]:
    return picked(options, "sheet", "header", "columns")


def reading_choices(options: Namespace) -> dict[str, Any]:
    """As `api.read` takes them."""
    choices = picked(options, "swap_sides", "languages", "tiers", "encoding")
    return choices | word_choices(options) | link_choices(options) | table_choices(options)


def read_input(options: Namespace, **more: Any) -> Corpus:
    """Also says what the reader concluded."""
    corpus = api.read(options.input, options.target, **reading_choices(options), **more)
    say(*corpus.notes)
    return corpus


def read_linked(options: Namespace) -> Corpus:
    return read_input(options, **picked(options, "links", "layer", "morphemes"))


def add_table_output(parser: ArgumentParser) -> None:
    described = "a .tsv, .csv or .xlsx file to write"
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help=described)


def write_table(path: Path | None, header: Sequence[str], rows: sheets.SheetRows) -> None:
    """On standard output, a row is one line and is never quoted, like the TSV of pairs."""
    if path:
        sheets.write_table(path, header, rows)
    else:
        sys.stdout.writelines("\t".join(map(_cell, row)) + "\n" for row in chain([header], rows))


def _cell(value: sheets.SheetValue) -> str:
    text = "" if value is None else str(value)
    return text.replace("\t", " ").replace("\r", " ").replace("\n", " ")


def print_reopened(numbers: Iterable[int]) -> None:
    for number in numbers:
        print(f"Reopened: pair {number} must be decided again, as an annotator's links changed.")


def check_output(options: Namespace, *other_inputs: Path | None) -> None:
    if options.output:
        api.check_not_project(options.output)
        check_writable(options.output, filter(None, (options.input, options.target, *other_inputs)))
    elif "format" in options:
        writer.check_streams(options.format)


def output_format(options: Namespace) -> str:
    return writer.format_of(options.output, options.format)


def say_losses(options: Namespace, items: Iterable[Item]) -> None:
    format = output_format(options)
    say(*writer.losses(details(items, format), format))


def write_output(
    options: Namespace, items: Iterable[Item], languages: tuple[str, str] = ("", "")
) -> None:
    if options.output:
        writer.write(items, options.output, output_format(options), languages)
    else:
        sys.stdout.writelines(writer.lines(items, output_format(options), languages))
