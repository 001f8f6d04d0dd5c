"""Figures of many pairs as one HTML file, which holds its own fonts and loads nothing."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from html import escape
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from wordweft.links import Side, Token, ends
from wordweft_app.drawing.geometry import Geometry
from wordweft_app.drawing.legend import STACK_KEY
from wordweft_app.drawing.painter import pen
from wordweft_app.drawing.partners import keyed
from wordweft_app.features.figures import fonts
from wordweft_app.features.figures.composition import (
    colors,
    diagram_geometry,
    interlinear_geometry,
    word_bounds,
)
from wordweft_app.features.figures.figure import (
    FigurePanel,
    FigureStyle,
    FigureView,
    PairFigure,
    token_name,
)
from wordweft_app.widgets import theme
from wordweft_app.widgets.text import PlacedLabel, is_right_to_left, undirected, visible
from wordweft_app.workspace.shown import Mark

_HERE = Path(__file__).parent
_POLICY = (
    "default-src 'none'; font-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
)


def page(figures: Iterable[PairFigure], style: FigureStyle, title: str) -> str:
    sections = "\n".join(_section(figure, style) for figure in figures)
    letters = set(sections + title)
    needed = sorted({font for letter in letters for font, _ in fonts.runs(letter) if font.file})
    with theme.using(colors(style)):
        rules = "\n".join(_rules(needed))
    return f"""<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>
{(_HERE / "page.css").read_text("utf-8")}{rules}
</style>
</head>
<body>
<h1>{escape(title)}</h1>
<p class="note">Point at a word to follow its links. Made with Wordweft.</p>
{sections}
<script>
{(_HERE / "page.js").read_text("utf-8")}</script>
</body>
</html>
"""


def _rules(needed: list[fonts.Font]) -> Iterator[str]:
    palette = theme.colors()
    variables = " ".join(f"--{name}: {color};" for name, color in asdict(palette).items())
    families = "".join(f'"Wordweft {font.family}", ' for font in needed)
    yield f":root {{ {variables} font-family: {families}sans-serif; }}"
    for mark in Mark:
        line = pen(mark)
        dashes = " ".join(f"{dash * line.widthF():g}" for dash in line.dashPattern()) or "none"
        color = line.color().name()
        stroke = f"--mark: {color}; stroke: {color}; stroke-dasharray: {dashes};"
        yield f".{mark.name.lower()} {{ {stroke} }}"
    for font in needed:
        data = b64encode(font.file.read_bytes()).decode() if font.file else ""
        source = f"url(data:font/ttf;base64,{data})"
        yield f'@font-face {{ font-family: "Wordweft {font.family}"; src: {source}; }}'


def _section(figure: PairFigure, style: FigureStyle) -> str:
    pair = figure.pair
    facts = " · ".join(filter(None, [pair.label, "excluded" if pair.remark.excluded else ""]))
    label = f' <span class="note">{escape(facts)}</span>'
    parts = [f'<section id="pair-{figure.number}"><h2>Pair {figure.number:,}{label}</h2>']
    texts = pair.source.text, pair.target.text
    parts += (f'<p dir="{_direction(text)}">{escape(text)}</p>' for text in texts)
    if style.view is FigureView.INTERLINEAR:
        parts += _interlinear(figure, style) if all(pair.shape) else []
        return "\n".join([*parts, "</section>"])
    if all(pair.shape):
        diagrams = "\n".join(_diagram(panel, style) for panel in figure.panels(style.view))
        parts.append(f'<div class="layers">{diagrams}</div>')
    if style.legend and (key := figure.key(style.view)):
        line = '<svg width="22" height="8"><path class="{}" d="M0 4H22"/></svg> {}'
        entries = (line.format(mark.name.lower(), escape(words)) for mark, words in key.items())
        parts.append(f'<p class="note key">{" ".join(entries)}</p>')
    return "\n".join([*parts, "</section>"])


def _interlinear(figure: PairFigure, style: FigureStyle) -> list[str]:
    text, panels = interlinear_geometry(figure, style), figure.panels(style.view)
    alignment, bounds = panels[0].shown.alignment, text.bounds

    def box(kind: str, at: QRectF) -> str:
        at = at.translated(-bounds.topLeft())
        place = f"left:{at.x():.0f}px;top:{at.y():.0f}px"
        size = f"width:{at.width():.0f}px;height:{at.height():.0f}px"
        return f'<div class="{kind}" style="{place};{size}"></div>'

    def span(kind: str, placed: PlacedLabel, data: str = "") -> str:
        label, left, middle = placed
        place = f"left:{left - bounds.x():.0f}px;top:{middle - bounds.y():.0f}px"
        words = undirected(label.text)
        return (
            f'<span class="{kind}"{data} dir="{"ltr" if words == label.text else "rtl"}"'
            f' style="{place};font-size:{label.points:.3g}pt">{escape(words)}</span>'
        )

    parts = [box("divider", QRectF(text.divider[0], text.divider[1]))]
    parts += (box("differs", each) for each in text.differences)
    for left, right, y, mark in text.underlines:
        parts.append(box(f"under {mark.name.lower()}", QRectF(left, y, right - left, 0)))
    for token, placed in sorted(text.words.items()):
        whole = token_name(Token(token.side, alignment.word(token)))
        data = f' data-word="{token_name(token)}" data-whole="{whole}"'
        parts.append(
            span("word unaligned" if token in alignment.unaligned else "word", placed, data)
        )
    parts += (span("note", placed) for placed in text.notes)
    for each in text.partners:
        names = sorted({token_name(end) for link in each.links for end in ends(link)})
        kind = f"partner {each.partner.mark.name.lower()}"
        parts.append(span(kind, each.text, f' data-ends="{" ".join(names)}"'))
    key = [
        f'<span class="partner {mark.name.lower()}">{escape(keyed(mark, words))}</span>'
        for mark, words in figure.key(style.view).items()
    ]
    title = escape(panels[0].title) if len(panels) == 1 else ""
    size = f"width:{bounds.width():.0f}px;height:{bounds.height():.0f}px"
    key += [STACK_KEY] if len(panels) > 1 else []
    return [
        f'<div class="layers"><figure><figcaption class="note">{title}</figcaption>',
        f'<div class="diagram interlinear" style="{size}">',
        *parts,
        "</div></figure></div>",
        f'<p class="note key">{" ".join(key)}</p>' if style.legend and key else "",
    ]


def _diagram(panel: FigurePanel, style: FigureStyle) -> str:
    shown, geometry = panel.shown, diagram_geometry(panel.shown.pair, style)
    box = word_bounds(geometry)
    links = "".join(
        f'<path class="{mark.name.lower()}" data-ends="{" ".join(map(token_name, ends(link)))}"'
        f' d="{_curve(geometry.curve(link).translated(-box.topLeft()))}"/>'
        for link, mark in sorted(shown.marks.items())
    )
    outlines = "".join(
        f'<rect x="{each.x() - box.x():.1f}" y="{each.y() - box.y():.1f}"'
        f' width="{each.width():.1f}" height="{each.height():.1f}" rx="6"/>'
        for each in geometry.cut_words(shown.alignment)
    )
    kind = "columns" if geometry.columns else "rows"
    if geometry.beside:
        kind += " beside"
    words = "\n".join(_words(panel, geometry))
    points = geometry.labels[Token(Side.SOURCE, 0)].points
    return (
        f'<figure><figcaption class="note">{escape(panel.title)}</figcaption>'
        f'<div class="diagram {kind}"'
        f' style="width:{box.width():.0f}px;height:{box.height():.0f}px;font-size:{points:g}pt">'
        f'<svg aria-hidden="true">{links}{outlines}</svg>\n{words}</div></figure>'
    )


def _words(panel: FigurePanel, geometry: Geometry) -> Iterator[str]:
    shown, corner = panel.shown, word_bounds(geometry).topLeft()
    for token, box in sorted(geometry.boxes.items()):
        at = box.topLeft() - corner
        kind = "word unaligned" if token in shown.alignment.unaligned else "word"
        under = "".join(f"<small>{escape(x.text)}</small>" for x in geometry.under[token])
        whole = Token(token.side, shown.alignment.word(token))
        direction = _direction(shown.pair.side(token.side).text)
        yield (
            f'<div class="{kind}" data-word="{token_name(token)}"'
            f' data-whole="{token_name(whole)}" style="left:{at.x():.0f}px;top:{at.y():.0f}px;'
            f'width:{box.width():.0f}px;height:{box.height():.0f}px">'
            f'<span dir="{direction}">{escape(visible(shown.text(token)))}</span>{under}</div>'
        )


def _curve(path: QPainterPath) -> str:
    points = (f"{e.x:.0f} {e.y:.0f}" for e in map(path.elementAt, range(path.elementCount())))
    return f"M{next(points)}C{' '.join(points)}"


def _direction(text: str) -> str:
    return "rtl" if is_right_to_left(text) else "ltr"
