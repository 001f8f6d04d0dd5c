"""Fonts and colours. The hues are Okabe and Ito's, which stay apart with colour blindness."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import asdict, dataclass
from functools import cache

from PySide6.QtCore import QLoggingCategory, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from wordweft_app.widgets.preferences import preferences
from wordweft_resources import FONTS, ICONS


@dataclass(frozen=True, slots=True)
class Colors:
    window: str
    paper: str
    chip: str
    border: str
    text: str
    muted: str
    accent: str
    tint: str
    heat: str
    wrong: str
    missed: str
    doubt: str
    done: str
    highlighter: str
    """Behind a word that needs a look."""


LIGHT = Colors(
    window="#f3f4f6", paper="#ffffff", chip="#eef1f5", border="#d6dae1", text="#1b1f24",
    muted="#5f6975", accent="#0072b2", tint="#d9ecf8", heat="#2a5d84", wrong="#c45200",
    missed="#ad4d85", doubt="#9c6700", done="#008562", highlighter="#fdf1c7",
)  # fmt: skip
DARK = Colors(
    window="#20242a", paper="#16191d", chip="#282d35", border="#3a414b", text="#e8ebef",
    muted="#9aa4b1", accent="#56b4e9", tint="#1d3d52", heat="#a9cfea", wrong="#f58238",
    missed="#d98fb8", doubt="#f0b429", done="#2fc79b", highlighter="#3b331b",
)  # fmt: skip

LAYER_COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7f7f7f")

_STYLE = """
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QToolBar {{ border: 0; border-bottom: 1px solid {border}; padding: 2px 6px; spacing: 2px; }}
QToolBar QToolButton {{ padding: 4px 9px; border-radius: 5px; }}
QToolBar QToolButton:hover {{ background: {tint}; }}
QPushButton {{ padding: 5px 12px; border: 1px solid {border}; border-radius: 5px;
               background: {paper}; }}
QPushButton:hover, QPushButton:checked {{ background: {tint}; }}
QPushButton:focus {{ border-color: {accent}; }}
QPushButton[role=primary], QInputDialog QPushButton:default:enabled {{
    background: {accent}; border-color: {accent}; color: {paper};
}}
QPushButton[role=primary]:focus {{ border-color: {text}; }}
QPushButton:disabled {{ background: {chip}; border-color: {border}; color: {muted}; }}
QPushButton[role=card] {{ text-align: left; padding: 12px 16px; border-radius: 8px; }}
QPushButton[role=flat] {{ text-align: left; border: 0; padding: 5px 9px; }}
QPushButton[role=flat][narrow=true] {{ padding: 5px 6px; }}
QPushButton[role=flat]:!hover:!checked:!focus {{ background: transparent; }}
QCheckBox::indicator:unchecked, QAbstractItemView::indicator:unchecked {{
    width: 12px; height: 12px; border: 1px solid {muted}; border-radius: 2px; background: {paper};
}}
QCheckBox::indicator:checked:enabled, QAbstractItemView::indicator:checked:enabled {{
    width: 14px; height: 14px; image: url("{tick}");
}}
QRadioButton::indicator:unchecked {{
    width: 12px; height: 12px; border: 1px solid {muted}; border-radius: 7px; background: {paper};
}}
QRadioButton::indicator:checked {{
    width: 6px; height: 6px; border: 4px solid {accent}; border-radius: 7px; background: {paper};
}}
QLineEdit {{ padding: 3px; border: 1px solid {border}; border-radius: 4px; }}
TypedText {{ border: 1px solid {border}; border-radius: 4px; }}
QLineEdit:focus, TypedText:focus {{ border-color: {accent}; }}
LayerMenu {{ border: 1px solid {muted}; background: {paper}; }}
LayerMenu QCheckBox {{ padding: 3px 9px; }}
QLabel[role=muted] {{ color: {muted}; }}
QLabel[role=key] {{ color: {muted}; background: {paper}; padding: 4px 10px; }}
QLabel[role=error] {{ color: {wrong}; }}
QLabel[role=heading] {{ font-weight: bold; }}
QLabel[role=title] {{ font-size: 26pt; font-weight: bold; }}
QFrame[role=notice] {{ background: {tint}; border-radius: 6px; }}
QSplitter::handle {{ background: {border}; }}
QHeaderView::section {{ background: {paper}; color: {muted}; border: 0; padding: 3px 4px;
                        border-bottom: 1px solid {border}; }}
QProgressBar {{ border: 0; border-radius: 3px; background: {border}; max-height: 6px; }}
QProgressBar::chunk {{ border-radius: 3px; background: {accent}; }}
QScrollBar {{ background: {paper}; border: 0; }}
QScrollBar:vertical {{ width: 10px; }}
QScrollBar:horizontal {{ height: 10px; }}
QScrollBar::handle {{ background: {border}; border-radius: 3px; margin: 2px; }}
QScrollBar::handle:vertical {{ min-height: 28px; }}
QScrollBar::handle:horizontal {{ min-width: 28px; }}
QScrollBar::handle:hover {{ background: {muted}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QAbstractScrollArea::corner {{ background: {paper}; border: 0; }}
QTabBar::tab {{ padding: 5px 14px; border: 0; border-bottom: 2px solid transparent;
                color: {muted}; }}
QTabBar::tab:selected {{ border-bottom-color: {accent}; color: {text}; }}
QTabBar::tab:selected:focus {{ background: {tint}; }}
QStatusBar {{ border-top: 1px solid {border}; }}
QStatusBar::item {{ border: 0; }}
"""


_imposed = ContextVar[Colors | None]("colors", default=None)


def colors() -> Colors:
    return _imposed.get() or _window_colors()


@contextmanager
def using(chosen: Colors) -> Iterator[None]:
    """A figure has colours of its own, whatever the window's are."""
    token = _imposed.set(chosen)
    try:
        yield
    finally:
        _imposed.reset(token)


@cache
def _window_colors() -> Colors:
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


@cache
def heat_scale(of: Colors) -> list[QColor]:
    """A colour for each of a heatmap's 256 levels."""
    low, high = bytes.fromhex(of.chip[1:]), bytes.fromhex(of.heat[1:])
    return [
        QColor(*(a + (b - a) * level // 255 for a, b in zip(low, high, strict=True)))
        for level in range(256)
    ]


def faded(color: str, opacity: float) -> QColor:
    result = QColor(color)
    result.setAlphaF(opacity)
    return result


@cache
def _families() -> list[str]:
    # Qt warns of each font that it passes over on the way to the one for a script.
    QLoggingCategory.setFilterRules("qt.text.font.db=false")
    ids = (QFontDatabase.addApplicationFont(str(file)) for file in FONTS.glob("*.ttf"))
    return sorted({name for id_ in ids for name in QFontDatabase.applicationFontFamilies(id_)})


def font(points: float) -> QFont:
    """The bundled fonts, so that every script is shaped the same on every computer."""
    result = QFont()
    result.setFamilies(_families())
    result.setPointSizeF(points)
    return result


def apply(application: QApplication) -> None:
    """Follows the system's light or dark setting, unless the user has chosen one."""
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    c = {"light": LIGHT, "dark": DARK}.get(preferences().theme, DARK if system_is_dark else LIGHT)
    role = QPalette.ColorRole
    palette = QPalette(QColor(c.paper), QColor(c.window))
    for color, roles in (
        (c.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (c.text, (role.HighlightedText,)),
        (c.paper, (role.Base, role.ToolTipBase)),
        (c.chip, (role.AlternateBase, role.Button)),
        (c.muted, (role.PlaceholderText,)),
        (c.tint, (role.Highlight,)),
        (c.accent, (role.Accent, role.Link)),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded(c.muted, 0.7))
    application.setPalette(palette)
    _window_colors.cache_clear()
    application.setFont(font(max(application.font().pointSizeF(), 9.5)))
    application.setStyleSheet(_STYLE.format(tick=(ICONS / "tick.svg").as_posix(), **asdict(c)))
