"""Tables as Markdown and as LaTeX, in which the user's text stays text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from wordweft.text.latex import escaped

_MARKDOWN = re.compile(r"[\\`*_~|\[\]&$#@]|<(?!\d)")
_PREAMBLE = "% Needs \\usepackage{booktabs,adjustbox}, and XeLaTeX for names in other scripts.\n"


@dataclass(frozen=True, slots=True)
class PaperCell:
    text: str
    aside: str = ""
    """Ours, never the user's: an interval."""
    bold: bool = False


@dataclass(frozen=True, slots=True)
class PaperTable:
    title: str
    header: Sequence[str]
    """A heading may have two lines."""
    rows: Sequence[Sequence[PaperCell]]
    notes: Sequence[str]
    signatures: Sequence[tuple[str, str]]


def markdown(tables: Sequence[PaperTable]) -> str:
    return "\n".join(line for table in tables for line in _markdown(table))


def latex(tables: Sequence[PaperTable]) -> str:
    return _PREAMBLE + "\n".join(line for table in tables for line in _latex(table))


def _markdown(table: PaperTable) -> Iterator[str]:
    def plain(text: str) -> str:
        return _MARKDOWN.sub(r"\\\g<0>", _one_line(text))

    def cell(each: PaperCell) -> str:
        text = f"**{plain(each.text)}**" if each.bold else plain(each.text)
        return f"{text} {each.aside}".rstrip()

    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    yield f"## {plain(table.title)}\n"
    yield line(map(plain, table.header))
    yield "|---|" + "--:|" * (len(table.header) - 1)
    yield from (line(map(cell, row)) for row in table.rows)
    yield f"\n{plain(' '.join(table.notes))}\n"
    if table.signatures:
        yield "Signatures:\n"
        yield from (f"    {_one_line(f'{name}: {signed}')}" for name, signed in table.signatures)
        yield ""


def _latex(table: PaperTable) -> Iterator[str]:
    def plain(text: str) -> str:
        return escaped(_one_line(text))

    def heading(text: str) -> str:
        lines = map(plain, text.split("\n"))
        return "\\shortstack[r]{" + " \\\\ ".join(lines) + "}" if "\n" in text else plain(text)

    def cell(each: PaperCell) -> str:
        text = f"\\textbf{{{plain(each.text)}}}" if each.bold else plain(each.text)
        return f"{text} {{\\scriptsize {each.aside}}}" if each.aside else text

    def line(cells: Iterable[str]) -> str:
        return " & ".join(cells) + " \\\\"

    yield "\\begin{table*}\n\\centering\n\\begin{adjustbox}{max width=\\linewidth}"
    yield f"\\begin{{tabular}}{{l{'r' * (len(table.header) - 1)}}}\n\\toprule"
    yield line(map(heading, table.header))
    yield "\\midrule"
    yield from (line(map(cell, row)) for row in table.rows)
    yield "\\bottomrule\n\\end{tabular}\n\\end{adjustbox}"
    yield f"\\caption{{{plain(table.title)}. {plain(' '.join(table.notes))}}}\n\\end{{table*}}"
    yield from (f"% {_one_line(f'{name}: {signed}')}" for name, signed in table.signatures)
    yield ""


def _one_line(text: str) -> str:
    return " ".join(text.split())
