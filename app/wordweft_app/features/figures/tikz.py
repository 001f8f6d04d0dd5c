"""Diagrams as a TikZ picture that is easy to edit: words have names, and links have styles."""

from collections.abc import Iterator
from textwrap import indent

from PySide6.QtCore import QPointF

from wordweft.links import Side, Token, ends
from wordweft.text.latex import escaped
from wordweft_app.drawing.geometry import Geometry
from wordweft_app.drawing.painter import pen
from wordweft_app.features.figures import composition, fonts
from wordweft_app.features.figures.composition import TITLE, diagram_geometry, word_bounds
from wordweft_app.features.figures.figure import FigureStyle, PairFigure, token_name
from wordweft_app.widgets import theme
from wordweft_app.widgets.text import is_right_to_left, visible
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
        runs = fonts.runs(visible(text))
        if not is_right_to_left(sentence or text):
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
    typeset, panels = _Typesetter(), figure.panels(style.view)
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
    with theme.using(composition.colors(style)):
        marks = {mark for panel in panels for mark in panel.shown.marks.values()}
        styles = [*_styles(geometries[0]), *(_link_style(mark) for mark in Mark if mark in marks)]
    return _DOCUMENT.format(
        fonts="\n".join(typeset.declarations()),
        paper=rf"\pagecolor[HTML]{{{theme.DARK.paper[1:].upper()}}}" if style.dark else "",
        styles=indent(",\n".join(styles), "  "),
        body=indent("\n".join(body), "  "),
    )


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
    yield f"x={_POINTS_A_PIXEL}pt, y=-{_POINTS_A_PIXEL}pt, text={_color(palette.text)}"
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
    line = pen(mark)
    width = line.widthF()
    options = [f"draw={_color(line.color().name())}", f"line width={_points(width)}"]
    if dashes := line.dashPattern():
        steps = (f"{('on', 'off')[n % 2]} {_points(dash * width)}" for n, dash in enumerate(dashes))
        options.append(f"dash pattern={' '.join(steps)}")
    return f"{mark.value}/.style={{{', '.join(options)}}}"


def _color(name: str) -> str:
    return "{{rgb,255:red,{};green,{};blue,{}}}".format(*bytes.fromhex(name[1:]))


def _points(pixels: float) -> str:
    return f"{pixels * _POINTS_A_PIXEL:.1f}pt"


def _at(point: QPointF) -> str:
    return f"({point.x():z.1f},{point.y():z.1f})"
