"""Scoreboards as tables for a paper, in Markdown, LaTeX and CSV. The user's text stays text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

from wordweft.errors import WordweftError
from wordweft.experiment.scores import PairedTest, Score, Scoreboard
from wordweft.files import write_lines
from wordweft.formats import sheets
from wordweft.scoring.metrics import percent
from wordweft.scoring.significance import FIGURES, RESAMPLES
from wordweft.text.latex import escaped

HEADINGS = dict(zip(FIGURES, ("P", "R", "F1", "AER"), strict=True))
_MARKUPS = (".md", ".tex")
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


def write_results(path: Path, boards: Sequence[Scoreboard], baseline: str | None = None) -> None:
    """As the suffix says. Each p is against the run called `baseline`, or else the best."""
    suffix = path.suffix.lower()
    if suffix in sheets.SUFFIXES:
        _write_sheet(path, _told_apart(boards), baseline)
    elif suffix in _MARKUPS:
        write_lines(path, [text(boards, suffix, baseline)])
    else:
        raise WordweftError(f"{path} can't be written as a table; end it in .md, .csv or .tex.")


def text(boards: Sequence[Scoreboard], suffix: str = ".md", baseline: str | None = None) -> str:
    boards = _told_apart(boards)
    overview = [_overview(boards)] if len(boards) > 1 else []
    tables = [*overview, *(_table(board, baseline) for board in boards)]
    preamble, markup = (_PREAMBLE, _latex) if suffix == ".tex" else ("", _markdown)
    return preamble + "\n".join(line for table in tables for line in markup(table))


def write_tests(path: Path, boards: Sequence[Scoreboard]) -> None:
    """The test between every two runs, as a spreadsheet."""
    rows = []
    for board in _told_apart(boards):
        for a, b in combinations(board.scores, 2):
            if test := board.test(a, b):
                gap = round(100 * (-test.gap if test.better == a.run.id else test.gap), 3)
                names = board.title, a.run.name, b.run.name
                rows.append((*names, test.pairs, gap, test.uncorrected, test.p))
    header = "data", "run", "other", "pairs", "aer_difference", "p_uncorrected", "p"
    sheets.write_table(path, header, rows)


def write_all(folder: Path, boards: Sequence[Scoreboard], baseline: str | None = None) -> None:
    for suffix in (*_MARKUPS, ".csv"):
        write_results(folder / f"results{suffix}", boards, baseline)
    write_tests(folder / "significance.csv", boards)


def interval_text(score: Score, figure: str) -> str:
    ends = score.intervals.get(figure)
    return f"[{percent(ends[0])}, {percent(ends[1])}]" if ends else ""


def p_text(test: PairedTest | None) -> str:
    if not test:
        return ""
    return "<0.001" if test.p < 0.001 else f"{test.p:.3f}"


def _told_apart(boards: Sequence[Scoreboard]) -> Sequence[Scoreboard]:
    """Two corpora of one language pair go by their projects' names."""
    if len({board.title for board in boards}) == len(boards):
        return boards
    return [replace(board, title=board.project.stem) for board in boards]


def _baseline(board: Scoreboard, name: str | None) -> Score:
    if name is None:
        return board.best
    for score in board.scores:
        if score.run.name == name:
            return score
    names = ", ".join(f"“{score.run.name}”" for score in board.scores)
    raise WordweftError(f"{board.title} has no scored run called “{name}”, only {names}.")


def _table(board: Scoreboard, baseline: str | None) -> PaperTable:
    base = _baseline(board, baseline)
    header = ["Run", *HEADINGS.values()]
    rows = [
        [PaperCell(s.run.name), *(_figure(board, s, f, interval_text(s, f)) for f in FIGURES)]
        for s in board.scores
    ]
    method = [f"Per cent, with 95% intervals from {RESAMPLES:,} bootstrap resamples of the pairs."]
    if board.tests:
        header.append("p")
        for row, score in zip(rows, board.scores, strict=True):
            row.append(PaperCell(p_text(board.test(score, base))))
        method.append(f"p is from a paired randomisation test of AER against “{base.run.name}”.")
    if len(board.tests) > 1:
        method.append(f"It has Holm's correction for all {len(board.tests):,} tests between runs.")
    signatures = [(score.run.name, score.signature) for score in board.scores]
    return PaperTable(board.title, header, rows, [*method, *board.notes], signatures)


def _overview(boards: Sequence[Scoreboard]) -> PaperTable:
    """F1 and AER for every language pair side by side, as in the paper."""

    def cells(name: str) -> Iterator[PaperCell]:
        for board in boards:
            own = next((score for score in board.scores if score.run.name == name), None)
            yield from (_figure(board, own, f) if own else PaperCell("") for f in ("f1", "aer"))

    names = dict.fromkeys(score.run.name for board in boards for score in board.scores)
    header = ["Run", *(f"{board.title}\n{figure}" for board in boards for figure in ("F1", "AER"))]
    rows = [[PaperCell(name), *cells(name)] for name in names]
    return PaperTable(
        "Overview", header, rows, ["Per cent. The other tables give the intervals."], []
    )


def _figure(board: Scoreboard, score: Score, figure: str, aside: str = "") -> PaperCell:
    """In bold if it is the best of its column."""
    values = [x for each in board.scores if (x := getattr(each.counts, figure)) is not None]
    best = (min if figure == "aer" else max)(values) if len(values) > 1 else -1
    value = getattr(score.counts, figure)
    return PaperCell(percent(value), aside, bold=value == best)


def _write_sheet(path: Path, boards: Sequence[Scoreboard], baseline: str | None) -> None:
    def row(board: Scoreboard, score: Score, base: Score) -> Iterator[sheets.SheetValue]:
        yield from (board.title, score.run.name, score.counts.pairs)
        for figure in FIGURES:
            values = getattr(score.counts, figure), *score.intervals.get(figure, (None, None))
            yield from (None if x is None else round(100 * x, 3) for x in values)
        test = board.test(score, base)
        yield from (base.run.name, test.p if test else None, score.signature, " ".join(board.notes))

    figures = (f"{figure}{end}" for figure in FIGURES for end in ("", "_low", "_high"))
    header = ["data", "run", "pairs", *figures, "baseline", "p", "signature", "notes"]
    rows = [[*row(b, score, _baseline(b, baseline))] for b in boards for score in b.scores]
    sheets.write_table(path, header, rows)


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
