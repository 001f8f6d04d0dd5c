"""The start page: Import, boxes for pasted text, samples and recent projects."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QPlainTextEdit, QPushButton, QScrollArea, QWidget

from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import button, clear, column, label, row, tooltip
from wordweft_app.widgets.keyboard import key_names
from wordweft_app.widgets.preferences import preferences
from wordweft_resources import ICONS, SAMPLES

SAMPLE_TITLES = {
    "te-ta": "Telugu – Tamil\nతెలుగు – தமிழ்",
    "en-te": "English – Telugu\nEnglish – తెలుగు",
    "en-ta": "English – Tamil\nEnglish – தமிழ்",
    "bn-or": "Bangla – Odia\nবাংলা – ଓଡ଼ିଆ",
}


class StartPage(QScrollArea):
    """It scrolls on a low screen, since its height would otherwise be the window's least."""

    pasted = Signal(str, str)

    def __init__(
        self,
        open_files: Callable[[list[Path]], None],
        choose_import: Callable[[], None],
        choose_project: Callable[[], None],
    ) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._open_files = open_files
        icon = label()
        icon.setPixmap(QIcon(str(ICONS / "wordweft.svg")).pixmap(64))
        samples = QGridLayout()
        self.samples: dict[str, QPushButton] = {}
        for n, (name, title) in enumerate(SAMPLE_TITLES.items()):
            card = button(title, partial(open_files, [SAMPLES / f"{name}.weft"]), "card")
            card.setFont(theme.font(11.5))
            card.setFixedHeight(round(3.4 * card.fontMetrics().height()))  # whatever the scripts
            samples.addWidget(card, *divmod(n, 2))
            self.samples[name] = card
        self.boxes = _box("Or paste a sentence or a page…"), _box("…and its translation")
        self.use_pasted = button("Use these texts", self._use_pasted)
        self.use_pasted.setToolTip(key_names("Ctrl+Enter"))
        self.use_pasted.setEnabled(False)
        for box in self.boxes:
            box.textChanged.connect(lambda: self.use_pasted.setEnabled(all(self._texts)))
        QShortcut(QKeySequence("Ctrl+Return"), self, self.use_pasted.click)
        self._recent = column()
        self._recent.setSpacing(0)
        body = column(
            None,
            row(icon, label("Wordweft", "title"), None),
            label("See, correct and score word alignments.", "muted"),
            label(),
            label("Your own text", "heading"),
            row(
                button("Import parallel text…", choose_import, "primary"),
                button("Open a project…", choose_project),
                label("or drop files on this window", "muted"),
                None,
            ),
            row(*self.boxes),
            row(None, self.use_pasted),
            label("Try a sample", "heading"),
            samples,
            label("The samples are model-written and model-labelled.", "muted"),
            label(),
            self._recent,
            None,
        )
        page = QWidget()
        page.setFixedWidth(600)
        page.setLayout(body)
        centred = QWidget()
        centred.setLayout(row(None, page, None))
        self.setWidget(centred)

    @property
    def _texts(self) -> list[str]:
        return [box.toPlainText().rstrip() for box in self.boxes]

    def _use_pasted(self) -> None:
        self.pasted.emit(*self._texts)

    def showEvent(self, event: QShowEvent) -> None:
        clear(self._recent)
        paths = [path for path in map(Path, preferences().recent) if path.is_file()][:5]
        if paths:
            self._recent.addWidget(label("Recent", "heading"))
        for path in paths:
            text = f"{path.stem}   (in {path.parent.name})"
            entry = button(text, partial(self._open_files, [path]), "flat")
            entry.setToolTip(tooltip(str(path)))
            self._recent.addWidget(entry)


def _box(name: str) -> QPlainTextEdit:
    box = QPlainTextEdit(placeholderText=name, tabChangesFocus=True)
    box.setAccessibleName(name.strip("…"))
    box.setAcceptDrops(False)  # files are for the window
    box.setFixedHeight(68)
    return box
