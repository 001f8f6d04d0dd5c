"""The start page: samples, recent projects and Import."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QIcon, QShowEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import button, clear, column, label, row, tooltip
from wordweft_app.widgets.preferences import preferences
from wordweft_resources import ICONS, SAMPLES

SAMPLE_TITLES = {
    "te-ta": "Telugu – Tamil\nతెలుగు – தமிழ்",
    "en-te": "English – Telugu\nEnglish – తెలుగు",
    "en-ta": "English – Tamil\nEnglish – தமிழ்",
    "bn-or": "Bangla – Odia\nবাংলা – ଓଡ଼ିଆ",
}


class StartPage(QWidget):
    def __init__(
        self,
        open_files: Callable[[list[Path]], None],
        choose_import: Callable[[], None],
        choose_project: Callable[[], None],
    ) -> None:
        super().__init__()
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
            label(),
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
        self.setLayout(row(None, page, None))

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
