"""Saving the groups of translations: as a bar chart for a paper, or as a table."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from wordweft.analysis.grouping import NO_LINK, TranslationGroup, group_table
from wordweft.analysis.lookup import Grouping
from wordweft.files import replacing
from wordweft.formats.sheets import write_table
from wordweft.text.romanize import romanized
from wordweft_app.drawing import images
from wordweft_app.widgets import theme
from wordweft_app.widgets.text import directed, shaped
from wordweft_app.workspace import save_dialog
from wordweft_app.workspace.workspace import Workspace

IMAGES = {".png": images.png, ".svg": images.svg, ".pdf": images.pdf}
_MOST_BARS = 15
_POINTS, _ROW, _LONGEST_BAR, _SPACE = 10, 26, 300, 8


def percentage(share: float) -> str:
    return f"{share:.0%}" if share >= 0.01 or not share else "<1%"


def save_groups(
    parent: QWidget,
    workspace: Workspace,
    groups: Sequence[TranslationGroup],
    by: Grouping,
    *,
    in_latin: bool,
) -> None:
    suffixes = (*IMAGES, *save_dialog.SHEETS)
    if not (path := save_dialog.choose_file(parent, workspace, f"-by-{by.value}.png", suffixes)):
        return
    if path.suffix.lower() in IMAGES:
        save_chart(workspace, path, groups, in_latin=in_latin)
    else:
        table = group_table(groups, by)
        save_dialog.export(workspace, "the counts", path, lambda _: write_table(path, *table))


def save_chart(
    workspace: Workspace, path: Path, groups: Sequence[TranslationGroup], *, in_latin: bool
) -> None:
    with replacing(path) as draft:
        draft.write_bytes(IMAGES[path.suffix.lower()](bar_chart(groups, in_latin=in_latin)))
    workspace.told.emit(f"Saved the chart to {path}")


def bar_chart(groups: Sequence[TranslationGroup], *, in_latin: bool) -> images.Drawing:
    """The rarer groups share the last bar, so the bars add up to the whole."""
    colors, total = theme.LIGHT, sum(group.occurrences for group in groups)
    shown = groups if len(groups) <= _MOST_BARS else groups[: _MOST_BARS - 1]
    bars = [
        (romanized(name) if in_latin else directed(name, name), count, colors.accent)
        if name
        else (NO_LINK, count, colors.muted)
        for name, count, _ in shown
    ]
    if rest := groups[len(shown) :]:
        bars.append((f"{len(rest):,} others", sum(x.occurrences for x in rest), colors.border))
    names = [shaped(name, _POINTS) for name, _, _ in bars]
    figures = [shaped(f"{count:,} ({percentage(count / total)})", _POINTS) for _, count, _ in bars]
    left, most = max(name.width for name in names) + 2 * _SPACE, max(bar[1] for bar in bars)
    width = left + _LONGEST_BAR + max(figure.width for figure in figures) + 2 * _SPACE

    def paint(painter: QPainter, area: QRectF) -> None:
        painter.fillRect(area, QColor(colors.paper))
        painter.setPen(QColor(colors.text))
        for n, (_, count, color) in enumerate(bars):
            middle, length = _SPACE + (n + 0.5) * _ROW, max(_LONGEST_BAR * count / most, 1)
            painter.fillRect(QRectF(left, middle - _ROW / 3, length, _ROW * 2 / 3), QColor(color))
            names[n].draw(painter, left - _SPACE - names[n].width, middle)
            figures[n].draw(painter, left + length + _SPACE, middle)

    return images.Drawing(QRectF(0, 0, round(width), len(bars) * _ROW + 2 * _SPACE), paint)
