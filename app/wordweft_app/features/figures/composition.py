"""Putting a figure together from the views' own drawings, with no room to spare around it."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from operator import or_

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from wordweft.corpus import Pair
from wordweft_app.drawing import cell_painter, legend
from wordweft_app.drawing.cells import whole_cells
from wordweft_app.drawing.geometry import Geometry, lay_out
from wordweft_app.drawing.images import Drawing
from wordweft_app.drawing.interlinear import Interlinear, InterlinearStyle, lay_out_interlinear
from wordweft_app.drawing.interlinear_painter import draw_background, draw_text
from wordweft_app.drawing.painter import draw_pair
from wordweft_app.features.figures.figure import FigureStyle, FigureView, PairFigure
from wordweft_app.widgets import theme
from wordweft_app.widgets.text import shaped
from wordweft_app.workspace.shown import Shown

WIDEST = 1100
"""In pixels. Any wider, and the text would be too small once the figure is fitted to a page."""
_TEXT_WIDTH, _TEXT_POINTS = 630, 11
"""Interlinear text is up to 16 cm wide, so that it needs no scaling on an A4 page."""
_MOST_ACROSS = 4
_EDGE = 3
_BETWEEN = QSizeF(32, 14)
TITLE = 24


def colors(style: FigureStyle) -> theme.Colors:
    return theme.DARK if style.dark else theme.LIGHT


@lru_cache(maxsize=8)
def diagram_geometry(pair: Pair, style: FigureStyle) -> Geometry:
    """As tight as the words allow, with more room for the links the further they may reach."""

    def tight(*, columns: bool) -> QSizeF:
        return lay_out(pair, QSizeF(), columns=columns, rows=style.rows).size

    too_wide = style.layout == "auto" and tight(columns=False).width() > WIDEST
    size = tight(columns=(columns := too_wide or style.layout == "columns"))
    across, down = min(40 + size.height() / 12, 130), min(16 + size.width() / 22, 130)
    extra = QSizeF(across, 0) if columns else QSizeF(0, down)
    return lay_out(pair, size + extra, columns=columns, rows=style.rows)


def interlinear_geometry(figure: PairFigure, style: FigureStyle) -> Interlinear:
    panels = figure.panels(style.view)
    names = tuple(panel.title for panel in panels) if len(panels) > 1 else ()
    setting = InterlinearStyle(style.partnered, style.rows, names=names)
    layers = [panel.shown for panel in panels]
    return lay_out_interlinear(layers, QSizeF(_TEXT_WIDTH, math.inf), setting, fixed=_TEXT_POINTS)


def word_bounds(geometry: Geometry) -> QRectF:
    return reduce(or_, geometry.boxes.values(), QRectF())


def corners(sizes: Sequence[QSizeF], *, stacked: bool) -> list[QPointF]:
    """Where panels go: one above another, or else side by side in rows of about equal length."""
    step = reduce(QSizeF.expandedTo, sizes) + _BETWEEN
    most = 1 if stacked else min(max(int(1.25 * WIDEST / step.width()), 2), _MOST_ACROSS)
    across = math.ceil(len(sizes) / math.ceil(len(sizes) / most))
    places = (divmod(n, across) for n in range(len(sizes)))
    return [QPointF(column * step.width(), row * step.height()) for row, column in places]


def draw(figure: PairFigure, style: FigureStyle) -> Drawing:
    """Its bounds start at the origin, and it paints its own paper."""
    figure.check_drawable()
    if style.view is FigureView.INTERLINEAR:
        body = _interlinear(figure, style)
    else:
        body = _grid(figure) if style.view is FigureView.GRID else _panels(figure, style)
    entries = _entries(figure, style.view) if style.legend else []
    whole = _above(body, _key(entries, body.bounds.width()), 6) if entries else body
    edges = whole.bounds.adjusted(-_EDGE, -_EDGE, _EDGE, _EDGE).toAlignedRect()
    bounds = QRectF(0, 0, edges.width(), edges.height())
    content = _placed([(QPointF(_EDGE, _EDGE), whole)])

    def paint(painter: QPainter, area: QRectF) -> None:
        with theme.using(colors(style)):
            painter.fillRect(bounds, theme.colors().paper)
            content.paint(painter, area)

    return Drawing(bounds, paint)


def _panels(figure: PairFigure, style: FigureStyle) -> Drawing:
    panels = figure.panels(style.view)
    heatmaps, scales = style.view is FigureView.HEATMAP, style.legend
    parts = [_heatmap(p.shown, scales) if heatmaps else _diagram(p.shown, style) for p in panels]
    if len(panels) == 1:
        return parts[0]
    parts = [_titled(panel.title, part) for panel, part in zip(panels, parts, strict=True)]
    stacked = not heatmaps and not diagram_geometry(panels[0].shown.pair, style).columns
    places = corners([part.bounds.size() for part in parts], stacked=stacked)
    return _placed(zip(places, parts, strict=True))


def _diagram(shown: Shown, style: FigureStyle) -> Drawing:
    geometry = diagram_geometry(shown.pair, style)
    return Drawing(word_bounds(geometry), lambda on, area: draw_pair(on, geometry, shown, area))


def _interlinear(figure: PairFigure, style: FigureStyle) -> Drawing:
    text, shown = interlinear_geometry(figure, style), figure.panels(style.view)[0].shown

    def paint(painter: QPainter, area: QRectF) -> None:
        draw_background(painter, text, shown)
        draw_text(painter, text, shown, area)

    return Drawing(text.bounds, paint)


def _heatmap(shown: Shown, with_scale: bool) -> Drawing:
    cells, heatmap = whole_cells(shown.pair), shown.prediction.heatmap

    def paint(painter: QPainter, area: QRectF) -> None:
        cell_painter.draw_frame(painter, cells, heatmap, area)
        cell_painter.draw_marks(painter, cells, shown.marks, area)

    grid = Drawing(QRectF(QPointF(), cells.size), paint)
    if not (heatmap and with_scale):
        return grid
    scale = _key([legend.scale_entry(heatmap)], 0)
    left = max(cells.frame.right() - scale.bounds.width(), 0)
    return _placed([(QPointF(), grid), (QPointF(left, cells.frame.bottom() + 2), scale)])


def _grid(figure: PairFigure) -> Drawing:
    layers = [panel.shown.alignment.on_words().links for panel in figure.layers]
    cells = whole_cells(figure.pair, cell_painter.least_cell(len(layers)))

    def paint(painter: QPainter, area: QRectF) -> None:
        cell_painter.draw_frame(painter, cells, None, area)
        cell_painter.draw_layers(painter, cells, layers, area)

    return Drawing(QRectF(QPointF(), cells.size), paint)


def _entries(figure: PairFigure, view: FigureView) -> list[legend.LegendEntry]:
    if view is FigureView.GRID:
        return legend.layer_entries([panel.title for panel in figure.layers])
    spots = view is FigureView.HEATMAP
    key = figure.key(view).items()
    if view is FigureView.INTERLINEAR:
        stack = [legend.text_entry(legend.STACK_KEY)] if len(figure.layers) > 1 else []
        return [legend.partner_entry(mark, words) for mark, words in key] + stack
    return [legend.mark_entry(mark, words, line=not spots, spot=spots) for mark, words in key]


def _key(entries: Sequence[legend.LegendEntry], width: float) -> Drawing:
    def drawing(entry: legend.LegendEntry) -> Drawing:
        bounds = QRectF(0, 2, entry.width, legend.HEIGHT - 4)
        return Drawing(bounds, lambda painter, _: legend.draw_entry(painter, QPointF(), entry))

    return _placed((corner, drawing(entry)) for corner, entry in legend.wrapped(entries, width))


def _titled(title: str, part: Drawing) -> Drawing:
    label = shaped(title, 11, WIDEST)

    def paint(painter: QPainter, _: QRectF) -> None:
        painter.setPen(theme.colors().text)
        label.draw(painter, 0, 8)

    return _above(Drawing(QRectF(0, 0, label.width, TITLE), paint), part, 0)


def _above(upper: Drawing, lower: Drawing, gap: float) -> Drawing:
    return _placed([(QPointF(), upper), (QPointF(0, upper.bounds.height() + gap), lower)])


def _placed(parts: Iterable[tuple[QPointF, Drawing]]) -> Drawing:
    """Each part has the top left corner of its bounds at its point."""
    shifted = [(corner - part.bounds.topLeft(), part) for corner, part in parts]

    def paint(painter: QPainter, area: QRectF) -> None:
        for shift, part in shifted:
            if part.bounds.intersects(own := area.translated(-shift)):
                painter.save()
                painter.translate(shift)
                part.paint(painter, own)
                painter.restore()

    return Drawing(reduce(or_, (part.bounds.translated(shift) for shift, part in shifted)), paint)
