"""A figure as a TikZ picture that is easy to edit: words have names, and links have styles."""

from collections.abc import Iterator
from textwrap import indent

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPen

from wordweft.links import Side, Token, ends
from wordweft.text.latex import escaped
from wordweft_app.drawing.geometry import Geometry
from wordweft_app.drawing.interlinear_painter import BOXED, underline_pen
from wordweft_app.drawing.legend import STACK_KEY
from wordweft_app.drawing.painter import pen
from wordweft_app.drawing.partners import keyed
from wordweft_app.features.figures import composition, fonts
from wordweft_app.features.figures.composition import (
    TITLE,
    diagram_geometry,
    interlinear_geometry,
    word_bounds,
)
from wordweft_app.features.figures.figure import FigureStyle, FigureView, PairFigure, token_name
from wordweft_app.widgets import theme
from wordweft_app.widgets.text import BASELINE, PlacedLabel, is_right_to_left, undirected, visible
from wordweft_app.workspace.shown import Mark, Shown

_POINTS_A_PIXEL = 0.75
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
_DOCUMENT = r"""% Compile with XeLaTeX.
\documentclass[tikz,border=2pt]{{standalone}}
\usepackage{{fontspec}}
\TeXXeTstate=1
{fonts}
\begin{{document}}{paper}
\begin{{tikzpicture}}[
{styles}
]
{body}
\end{{tikzpicture}}
\end{{document}}
"""


class _Typesetter:
    """Sets text, and notes the fonts that it needs."""

    def __init__(self) -> None:
        self._commands: dict[fonts.Font, str] = {}

    def __call__(self, text: str, sentence: str = "") -> str:
        return self._set(visible(text), backwards=is_right_to_left(sentence or text))

    def directed(self, text: str) -> str:
        """Sets text that carries the marks of its own direction."""
        bare = undirected(text)
        return self._set(bare, backwards=bare != text or is_right_to_left(text))

    def _set(self, text: str, *, backwards: bool) -> str:
        runs = fonts.runs(text)
        if not backwards:
            return "".join(self._part(font, run) for font, run in runs)
        parts = "".join(self._part(font, _turned(run)) for font, run in runs)
        return rf"\beginR {parts}\endR{{}}"

    def _part(self, font: fonts.Font, text: str) -> str:
        if font == fonts.LATIN:
            return escaped(text)
        name = "".join(filter(str.isalpha, font.script or font.family)).lower()
        return rf"{{\{self._commands.setdefault(font, f'{name}font')} {escaped(text)}}}"

    def declarations(self) -> Iterator[str]:
        yield rf"\setmainfont{{{fonts.LATIN.family}}}[Mapping=]  % quotes stay as typed"
        for font, command in self._commands.items():
            script = f"[Script={font.script}]" if font.script else ""
            yield rf"\newfontfamily\{command}{{{font.family}}}{script}"


def _turned(run: str) -> str:
    """XeTeX sets a run of signs from left to right, even in a right-to-left sentence."""
    return run if any(map(str.isalnum, run)) else run[::-1].translate(_MIRRORED)


def tikz(figure: PairFigure, style: FigureStyle) -> str:
    figure.check_drawable()
    typeset = _Typesetter()
    with theme.using(composition.colors(style)):
        picture = _interlinear if style.view is FigureView.INTERLINEAR else _diagrams
        styles, body = picture(figure, style, typeset)
        units = f"x={_POINTS_A_PIXEL}pt, y=-{_POINTS_A_PIXEL}pt, text={_color(theme.colors().text)}"
    return _DOCUMENT.format(
        fonts="\n".join(typeset.declarations()),
        paper=rf"\pagecolor[HTML]{{{theme.DARK.paper[1:].upper()}}}" if style.dark else "",
        styles=indent(",\n".join([units, *styles]), "  "),
        body=indent("\n".join(body), "  "),
    )


def _diagrams(
    figure: PairFigure, style: FigureStyle, typeset: _Typesetter
) -> tuple[list[str], list[str]]:
    """The styles and the body of the picture."""
    panels = figure.panels(style.view)
    geometries = [diagram_geometry(panel.shown.pair, style) for panel in panels]
    titled = len(panels) > 1
    boxes = [word_bounds(each).adjusted(0, -TITLE if titled else 0, 0, 0) for each in geometries]
    places = composition.corners([box.size() for box in boxes], stacked=not geometries[0].columns)
    body: list[str] = []
    for panel, geometry, box, corner in zip(panels, geometries, boxes, places, strict=True):
        if titled:
            body.append(rf"\node[heading] at {_at(corner)} {{{typeset(panel.title)}}};")
        body += _diagram(panel.shown, geometry, corner - box.topLeft(), typeset)
    if style.legend and (key := figure.key(style.view)):
        body += _key(key, typeset)
    marks = {mark for panel in panels for mark in panel.shown.marks.values()}
    return [*_styles(geometries[0]), *(_link_style(mark) for mark in Mark if mark in marks)], body


def _interlinear(
    figure: PairFigure, style: FigureStyle, typeset: _Typesetter
) -> tuple[list[str], list[str]]:
    text, shown = interlinear_geometry(figure, style), figure.panels(style.view)[0].shown

    def node(options: str, placed: PlacedLabel, name: str = "") -> str:
        label, left, middle = placed
        at = _at(QPointF(left, middle + label.points * BASELINE))
        words = typeset.directed(label.text)
        return rf"\node[set={label.points:.3g}, {options}] {name}at {at} {{{words}}};"

    body = [rf"\draw[divider] {' -- '.join(map(_at, text.divider))};"]
    body += (
        rf"\fill[differs] {_at(box.topLeft())} rectangle {_at(box.bottomRight())};"
        for box in text.differences
    )
    for token, placed in sorted(text.words.items()):
        kind = "note, unaligned" if token in shown.alignment.unaligned else "word"
        body.append(node(kind, placed, f"({token_name(token)}) "))
    body += (node("note", placed) for placed in text.notes)
    body += (
        rf"\draw[under {mark.value}] {_at(QPointF(left, y))} -- {_at(QPointF(right, y))};"
        for left, right, y, mark in text.underlines
    )
    body += (node(each.partner.mark.value, each.text) for each in text.partners)
    if style.legend:
        key = [(mark.value, keyed(mark, words)) for mark, words in figure.key(style.view).items()]
        key += [("note", STACK_KEY)] if len(figure.layers) > 1 else []
        at = _at(text.bounds.bottomLeft() + QPointF(3, 24))
        for options, words in key:
            body.append(rf"\node[set=9, {options}] (key) at {at} {{{typeset(words)}}};")
            at = "([xshift=12pt]key.base east)"
    marks = {each.mark for each in text.underlines} | {x.partner.mark for x in text.partners}
    return list(_interlinear_styles(marks.union(figure.key(style.view)))), body


def _interlinear_styles(marks: set[Mark]) -> Iterator[str]:
    palette = theme.colors()
    yield r"set/.style={anchor=base west, inner sep=0pt, font=\fontsize{#1}{#1}\selectfont}"
    yield f"word/.style={{}}, note/.style={{text={_color(palette.muted)}}}"
    yield r"unaligned/.style={label={[note]below:$\emptyset$}}"
    yield f"divider/.style={{draw={_color(palette.border)}}}"
    yield f"differs/.style={{fill={_color(palette.highlighter)}, rounded corners=3pt}}"
    for mark in (mark for mark in Mark if mark in marks):
        color, shape = _color(pen(mark).color().name()), ""
        if mark in BOXED:
            shape = f", {_stroke(pen(mark, 1, 1.2))}, inner sep=1.5pt, xshift=-1.5pt"
        elif mark is Mark.WRONG:
            strike = "(path picture bounding box.west) -- (path picture bounding box.east)"
            shape = rf", path picture={{\draw[draw={color}] {strike};}}"
        yield f"{mark.value}/.style={{text={color}{shape}}}"
        line = underline_pen(mark)
        yield f"under {mark.value}/.style={{{_stroke(line)}, opacity={line.color().alphaF():.1f}}}"


def _diagram(
    shown: Shown, geometry: Geometry, shift: QPointF, typeset: _Typesetter
) -> Iterator[str]:
    for token, box in sorted(geometry.boxes.items()):
        text = typeset(shown.text(token), shown.pair.side(token.side).text)
        for label in geometry.under[token]:
            gap = r"\enspace" if geometry.beside else r"\\"
            text += rf"{gap}{{\footnotesize\strut {typeset(label.text)}}}"
        options = f"{token.side.name.lower()}, minimum width={_points(box.width())}"
        if token in shown.alignment.unaligned:
            sides = ("right", "left") if geometry.columns else ("below", "above")
            options += f", unaligned={sides[token.side]}"
        yield rf"\node[{options}] ({token_name(token)}) at {_at(box.center() + shift)} {{{text}}};"
    for box in geometry.cut_words(shown.alignment):
        box.translate(shift)
        yield rf"\draw[cut word] {_at(box.topLeft())} rectangle {_at(box.bottomRight())};"
    for link, mark in sorted(shown.marks.items()):
        source, target = map(token_name, ends(link))
        yield rf"\draw[{mark.value}] ({source}) to[link] ({target});"


def _key(key: dict[Mark, str], typeset: _Typesetter) -> Iterator[str]:
    yield r"\coordinate (key) at ([yshift=-12pt]current bounding box.south west);"
    for mark, words in key.items():
        yield (
            rf"\draw[{mark.value}] (key) -- ++(22,0) node[entry] (entry) {{{typeset(words)}}};"
            r" \coordinate (key) at ([xshift=9pt]entry.mid east);"
        )


def _styles(geometry: Geometry) -> Iterator[str]:
    palette, first = theme.colors(), Token(Side.SOURCE, 0)
    points = geometry.labels[first].points
    reach = (geometry.anchor(Token(Side.TARGET, 0)) - geometry.anchor(first)) * 0.35
    leave, arrive = ("east", "west") if geometry.columns else ("south", "north")
    lead = QPointF(reach.x(), 0) if geometry.columns else QPointF(0, reach.y())
    yield (
        f"word/.style={{fill={_color(palette.chip)}, rounded corners=3.5pt, align=center,\n"
        rf"  inner sep=0pt, outer sep=1.5pt, font=\fontsize{{{points:g}}}{{{points:g}}}\selectfont,"
        "\n  execute at begin node={\\rule[-0.45em]{0pt}{1.5em}}}"
    )
    for side in Side:
        height = _points(geometry.boxes[Token(side, 0)].height())
        yield f"{side.name.lower()}/.style={{word, minimum height={height}}}"
    yield rf"unaligned/.style={{text={_color(palette.muted)}, label={{#1:$\emptyset$}}}}"
    yield f"cut word/.style={{draw={_color(palette.muted)}, rounded corners=4.5pt}}"
    yield r"heading/.style={anchor=north west, inner sep=0pt}"
    yield rf"entry/.style={{anchor=mid west, font=\small, text={_color(palette.muted)}}}"
    yield (
        rf"link/.style={{to path={{(\tikztostart.{leave}) .. controls +{_at(lead)}"
        rf" and +{_at(-lead)} .. (\tikztotarget.{arrive})}}}}"
    )


def _link_style(mark: Mark) -> str:
    return f"{mark.value}/.style={{{_stroke(pen(mark))}}}"


def _stroke(line: QPen) -> str:
    width = line.widthF()
    options = [f"draw={_color(line.color().name())}", f"line width={_points(width)}"]
    if dashes := line.dashPattern():
        steps = (f"{('on', 'off')[n % 2]} {_points(dash * width)}" for n, dash in enumerate(dashes))
        options.append(f"dash pattern={' '.join(steps)}")
    return ", ".join(options)


def _color(name: str) -> str:
    return "{{rgb,255:red,{};green,{};blue,{}}}".format(*bytes.fromhex(name[1:]))


def _points(pixels: float) -> str:
    return f"{pixels * _POINTS_A_PIXEL:.1f}pt"


def _at(point: QPointF) -> str:
    return f"({point.x():z.1f},{point.y():z.1f})"
