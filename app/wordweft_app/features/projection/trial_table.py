"""The table that shows a projection of one pair, a word to a row."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QHeaderView, QTableWidget

from wordweft.analysis.projected import Trial
from wordweft.limits import MOST_TOKENS
from wordweft.operations.projection import Cargo
from wordweft.text.romanize import romanized
from wordweft_app.drawing.small_rows import bracketed, marked
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import plain_table, put
from wordweft_app.widgets.preferences import preferences
from wordweft_app.widgets.rows import alignment
from wordweft_app.widgets.text import visible

_COLUMNS = {Cargo.TAGS: 2, Cargo.SPANS: 3}


class TrialTable(QTableWidget):
    def __init__(self) -> None:
        super().__init__(0, 4)
        plain_table(self, row_height=28)
        self.setAccessibleName("The rules, applied to the pair on screen")
        self.setFont(theme.font(11))
        self.setHorizontalHeaderLabels(["Word", "Linked to", "Tag", "Span"])
        header = self.horizontalHeader()
        header.setDefaultAlignment(alignment(right=False))
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        for at, width in ((0, 170), (2, 84), (3, 110)):
            header.resizeSection(at, width)

    def show_trials(self, words: Sequence[str], trials: Mapping[Cargo, Trial], rule: str) -> None:
        words, spell = words[:MOST_TOKENS], romanized if preferences().roman else str
        self.setRowCount(len(words))
        for place, word in enumerate(words):
            put(self, (place, 0), spell(visible(word)))
            put(self, (place, 1), spell(_partners(trials, place, rule)))
        for cargo, at in _COLUMNS.items():
            self.setColumnHidden(at, cargo not in trials)
            texts = [""] * len(words)
            if cargo in trials and (tags := trials[cargo].shown):
                texts = marked(tags.values, tags) if cargo is Cargo.TAGS else bracketed(tags)
            for place, text in enumerate(texts[: len(words)]):
                put(self, (place, at), text)


def _partners(trials: Mapping[Cargo, Trial], word: int, rule: str) -> str:
    """Each with its tag and its span."""
    trial = next(iter(trials.values()), None)
    if not (trial and trial.crossing):
        return ""
    tags, spans = (trials[cargo].given if cargo in trials else None for cargo in Cargo)
    partners, texts = trial.partners(word), []
    chosen = trial.tag_giver(word, rule) if tags and len(partners) > 1 else None
    for place in partners:
        label = spans.values[place][2:] if spans else ""
        parts = (
            visible(trial.crossing.givers[place]),
            tags.values[place] if tags else "",
            label and f"[{label}]",
        )
        texts.append(("▸ " if place == chosen else "") + " ".join(filter(None, parts)))
    return ",  ".join(texts)
