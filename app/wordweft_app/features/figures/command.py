"""Draw a pair as PDF, SVG, PNG or TikZ, or many pairs as one web page."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from wordweft import api
from wordweft.cli import shared
from wordweft.errors import WordweftError
from wordweft.files import check_writable
from wordweft.project.project import SUFFIX, Project
from wordweft.text import pair_numbers
from wordweft_app.features.figures import formats
from wordweft_app.features.figures.figure import (
    LAYOUTS,
    PARTNERS,
    ROWS,
    FigurePanel,
    FigureStyle,
    FigureSubject,
    FigureView,
    PairFigure,
)
from wordweft_app.workspace.shown import Shown


def add_arguments(parser: ArgumentParser) -> None:
    add, views = parser.add_argument, [view.value for view in FigureView]
    shared.add_input_arguments(parser)
    add("--pair", required=True, metavar="N", help="from 1; for a web page also 1-20,25 or all")
    endings = ", ".join(formats.FORMATS)
    add("-o", "--output", type=Path, required=True, metavar="FILE", help=f"ends in {endings}")
    add("--view", choices=views, default="diagram", help="default: diagram")
    again = "give it again to compare"
    shared.add_layer_option(parser, "project", action="append", help=f"default: the gold; {again}")
    add("--links", action="append", type=Path, metavar="FILE", help=f"a pair to a line; {again}")
    add("--errors", action="store_true", help="mark links against the project's gold")
    add("--layout", choices=LAYOUTS, default="auto", help="default: rows, unless the pair is long")
    under = "in interlinear text, whose partners are shown; default: target"
    add("--partners", choices=PARTNERS, default="target", help=under)
    add("--show", action="append", choices=ROWS, help="a row to show with the words; repeatable")
    add("--no-legend", action="store_true", help="leave out the key and the scale")
    add("--dark", action="store_true", help="light on dark, for slides")


def run(options: Namespace) -> None:
    formats.suffix_of(options.output)  # refuses a wrong name before anything is read
    shared.check_output(options, *options.links or ())
    is_project = options.input.suffix.lower() == SUFFIX
    figures = _from_project(options) if is_project else _from_text(options)
    view, rows = FigureView(options.view), frozenset(options.show or ())
    style = FigureStyle(
        view, options.layout, rows, not options.no_legend, options.dark, options.partners
    )
    from wordweft_app.features.figures.files import write

    write(options.output, figures, style, options.input.stem)
    if len(figures) == 1:
        shared.say(*figures[0].cautions(view))


def _from_project(options: Namespace) -> list[PairFigure]:
    if other := options.target or next(iter(options.links or ()), None):
        raise WordweftError(f"{options.input} is a project, so it can't be read with {other}.")
    if options.swap_sides:
        raise WordweftError(f"{options.input} is a project, so its sides can't be swapped.")
    with Project.open(options.input) as project:
        check_writable(options.output, project.inputs)
        gold = project.layers.gold
        if options.errors and not gold:
            raise WordweftError(f"{options.input} has no gold to mark errors against.")
        layers = tuple(map(project.layers.named, options.layer or ())) or (gold or project.own,)
        positions = _positions(options, len(project.pairs))
        subject = FigureSubject(positions, layers, gold if options.errors else None)
        return list(subject.read(project))


def _from_text(options: Namespace) -> list[PairFigure]:
    if options.layer or options.errors:
        raise WordweftError(f"{options.input} is not a project, so it has no layers and no gold.")
    choices, files = shared.reading_choices(options), options.links or [None]
    corpora = [api.read(options.input, options.target, links=each, **choices) for each in files]
    shared.say(*dict.fromkeys(note for corpus in corpora for note in corpus.notes))
    names, pairs = [path.name for path in options.links or [options.input]], corpora[0].pairs

    def figure(position: int) -> PairFigure:
        pair, found = pairs[position], (corpus.alignments[position] for corpus in corpora)
        panels = (
            FigurePanel(name, Shown.of(pair, links)) if links else FigurePanel.blank(name, pair)
            for name, links in zip(names, found, strict=True)
        )
        return PairFigure(position + 1, pair, tuple(panels))

    return [figure(position) for position in _positions(options, len(pairs))]


def _positions(options: Namespace, size: int) -> list[int]:
    positions = pair_numbers.positions(options.pair, size)
    formats.check(formats.suffix_of(options.output), FigureView(options.view), len(positions))
    return positions
