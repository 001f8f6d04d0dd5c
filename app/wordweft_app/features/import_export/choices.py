"""The fields in which the user sees how files were understood, and says otherwise."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from wordweft.formats.choices import ROLES, Choices, Layout, WordRules
from wordweft.formats.columns import letter
from wordweft_app.widgets.basic import label, row
from wordweft_app.widgets.forms import choice_box

_SIDES = ROLES[:2]
_AS_SHOWN = ("Automatic", None)
_ENCODINGS = (
    ("UTF-8", "utf-8"),
    ("UTF-16", "utf-16"),
    ("Western European", "cp1252"),
    ("Central European", "cp1250"),
    ("Cyrillic", "cp1251"),
    ("Arabic", "cp1256"),
    ("Japanese", "cp932"),
    ("Chinese", "gb18030"),
)
_NUMBERED = (_AS_SHOWN, ("The project's tokens", False), ("Words between spaces", True))
_READINGS = {None: "Automatic", True: "Already tokenised", False: "Raw text"}
BoxItems = Sequence[tuple[str, object]]


class ChoicesForm(QWidget):
    """Shows only the rows that apply to the file. `links_only` leaves out those about its text."""

    changed = Signal()

    def __init__(self, *, links_only: bool = False) -> None:
        super().__init__()
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 8, 0)
        self._form.setVerticalSpacing(4)
        self.setFixedWidth(280)
        self._links_only = links_only
        self._understood = Layout()
        self._said: dict[str, Any] = {}
        self.sheet = self._box("Sheet")
        self.header = QSpinBox(maximum=1000)
        self.header.setSpecialValueText("None")
        self.header.setKeyboardTracking(False)
        self._add("Header row", self.header)
        self.columns = {role: self._box(role.title()) for role in ROLES}
        self.languages = self._box("From"), self._box("Into")
        self.tiers = self._box("Source tier"), self._box("Target tier")
        self.encoding = self._box("Encoding", [_AS_SHOWN, *_ENCODINGS])
        self.links_from = self._box("Links count", [_AS_SHOWN, ("From 0", 0), ("From 1", 1)])
        self.links_at_spaces = self._box("Links number", _NUMBERED)
        self._form.setRowVisible(self.links_at_spaces, links_only)
        self.swap_links = QCheckBox("Links are target first")
        self.swap_sides = QCheckBox("Swap source and target")
        for tick in (self.swap_links, self.swap_sides):
            self._form.addRow(tick)
            tick.toggled.connect(self.changed)
        self._form.setRowVisible(self.swap_sides, not links_only)
        for box in (self.encoding, self.links_from, self.links_at_spaces):
            box.activated.connect(self.changed)
        for box in self.languages:
            box.activated.connect(self._language_picked)
        for side, box in enumerate(self.tiers):
            box.activated.connect(lambda _, side=side: self._tier_picked(side))
        for role, box in self.columns.items():
            box.activated.connect(lambda _, role=role: self._column_picked(role))
        self.sheet.activated.connect(lambda _: self._say(sheet=self.sheet.currentText()))
        self.header.valueChanged.connect(
            lambda n: self._say(sheet=self._understood.sheet, header=n)
        )
        self.show_layout(Layout())

    @property
    def choices(self) -> Choices:
        return Choices(
            links_from=self.links_from.currentData(),
            swap_links=self.swap_links.isChecked(),
            swap_sides=self.swap_sides.isChecked(),
            encoding=self.encoding.currentData(),
            links_at_spaces=self.links_at_spaces.currentData(),
            **self._said,
        )

    def forget(self) -> None:
        """What was said about one file's layout means nothing for another."""
        self._said = {}
        self.show_layout(Layout())

    def show_layout(self, layout: Layout, *, links: bool = False) -> None:
        self._understood = layout
        self._form.setRowVisible(self.encoding, not (self._links_only or layout.sheets))
        for field in (self.links_from, self.swap_links):
            self._form.setRowVisible(field, links)
        sheets = [(name, name) for name in layout.sheets]
        self._offer(self.sheet, sheets if len(sheets) > 1 else [], layout.sheet)
        with QSignalBlocker(self.header):
            self.header.setValue(self._said.get("header", layout.header))
        self._form.setRowVisible(self.header, bool(layout.headings) or "header" in self._said)
        names = [(f"{letter(n)}: {name}", n + 1) for n, name in enumerate(layout.headings)]
        for role, box in self.columns.items():
            none = "Choose…" if role in _SIDES else "None"
            self._offer(box, names and [(none, None), *names], self._columns.get(role))
        codes = [(code, code) for code in layout.languages]
        chosen = self._said.get("languages", layout.chosen) or (None, None)
        for box, code in zip(self.languages, chosen, strict=True):
            self._offer(box, codes and [("Choose…", None), *codes], code)
        tiers = [(_with_sample(t, layout.tier_samples.get(t, "")), t) for t in layout.tiers]
        for box, tier in zip(self.tiers, self._tiers, strict=True):
            self._offer(box, tiers and [("Choose…", None), *tiers], tier)
            box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + 24)

    @property
    def _tiers(self) -> Sequence[str | None]:
        return self._said.get("tiers", self._understood.chosen_tiers) or (None, None)

    def _tier_picked(self, side: int) -> None:
        """If the other side had the tier, it takes this side's in return."""
        tiers = [box.currentData() for box in self.tiers]
        if tiers[0] == tiers[1]:
            tiers[1 - side] = self._tiers[side]
        if all(tiers):
            self._say(tiers=tuple(tiers))

    @property
    def _columns(self) -> dict[str, int | None]:
        """By role, counted from 1."""
        found = {role: column + 1 for role, column in self._understood.columns.items()}
        return {**found, **self._said.get("columns", {})}

    def _column_picked(self, role: str) -> None:
        """A role that had the column gives it up, or takes the other side's in return."""
        columns, column = self._columns, self.columns[role].currentData()
        for other in [each for each, its in columns.items() if column and its == column]:
            columns[other] = columns.get(role) if {role, other} == {*_SIDES} else None
        self._say(**self._said | {"columns": columns | {role: column}})

    def _language_picked(self) -> None:
        source, target = (box.currentData() for box in self.languages)
        if source and target:
            self._say(languages=(source, target))

    def _say(self, **said: object) -> None:
        self._said = said
        self.changed.emit()

    def _box(self, title: str, items: BoxItems = ()) -> QComboBox:
        box = QComboBox(minimumContentsLength=10)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._add(title, box)
        self._offer(box, items, None)
        return box

    def _add(self, title: str, field: QWidget) -> None:
        field.setAccessibleName(title)
        self._form.addRow(title, field)

    def _offer(self, box: QComboBox, items: BoxItems, chosen: object) -> None:
        box.clear()
        for text, value in items:
            box.addItem(" ".join(text.split()), value)
        box.setCurrentIndex(next((n for n, item in enumerate(items) if item[1] == chosen), 0))
        self._form.setRowVisible(box, bool(items))


def _with_sample(tier: str, sample: str) -> str:
    return f"{tier}: {sample[:50]}" if sample else tier


class WordsField(QWidget):
    """How one side is cut into tokens."""

    changed = Signal()

    def __init__(self, side: str) -> None:
        super().__init__()
        self.reading = choice_box(_READINGS)
        self.reading.setAccessibleName(f"{side} tokens")
        self.characters = QLineEdit(maxLength=40, placeholderText="such as ' : !")
        self.characters.setAccessibleName(f"{side} word characters")
        self.characters.setToolTip("These marks count as letters wherever they stand in raw text.")
        self.reading.currentIndexChanged.connect(self.changed)
        self.characters.textChanged.connect(self.changed)
        parts = label(f"{side} text"), self.reading, label("Word characters"), self.characters
        self.setLayout(row(*parts))

    @property
    def words(self) -> WordRules:
        return WordRules(self.reading.currentData(), self.characters.text().strip())
