"""The lines in which a pattern is put together from menus."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from wordweft.analysis.patterns.criteria import ONCE, Comparator, Criterion, Joint, RepeatCounts
from wordweft.analysis.patterns.tree import Attribute
from wordweft_app.widgets.basic import button, column, row

_ATTRIBUTES = {
    "word": (Attribute.WORD, "with, by"),
    "tag": (Attribute.TAG, "ADP, SCONJ"),
    "gloss": (Attribute.GLOSS, "PL, DAT"),
    "morpheme": (Attribute.MORPHEME, "lo, ki"),
    "romanised": (Attribute.ROMANIZATION, "tō, valla"),
    "any word": (None, ""),
}
"""Each with an example of its values."""
_OWN = Qt.FindChildOption.FindDirectChildrenOnly
_TIMES: dict[str, RepeatCounts] = {
    "once": ONCE,
    "optional": (0, 1),
    "0 to 2 times": (0, 2),
    "0 to 3 times": (0, 3),
    "0 to 5 times": (0, 5),
    "0 or more": (0, None),
    "1 or more": (1, None),
}


def _menu(name: str, choices: Iterable[str]) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.addItems(list(choices))
    return box


class CriterionLine(QWidget):
    edited = Signal()

    def __init__(self, criterion: Criterion, head: QWidget | None) -> None:
        """The first line has a `head` in the place of its joint, and can't be removed."""
        super().__init__()
        self.joint = _menu("How it follows the line before", (each.value for each in Joint))
        self.attribute = _menu("What to test", _ATTRIBUTES)
        self.comparator = _menu("Comparison", (each.value for each in Comparator))
        self.times, self._times = _menu("How many times", _TIMES), dict(_TIMES)
        self.value, self.match_case = QLineEdit(maxLength=500), QCheckBox("Aa")
        self.value.setAccessibleName("Value")
        self.value.setToolTip("Put commas between alternatives. A star stands for any letters.")
        self.match_case.setAccessibleName("Match case")
        self.match_case.setToolTip("Match case")
        self.remove = button("×", role="flat")
        self.remove.setAccessibleName("Remove this line")
        (head or self.joint).setFixedWidth(
            self.fontMetrics().horizontalAdvance("linked to nothing") + 36
        )
        parts = (
            self.attribute,
            self.comparator,
            self.value,
            self.match_case,
            self.times,
            self.remove,
        )
        self.setLayout(row(head or self.joint, *parts))
        for part in parts:
            policy = part.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            part.setSizePolicy(policy)
        self.remove.setVisible(not head)
        for box in (self.joint, self.attribute, self.comparator, self.times):
            box.activated.connect(self._edited)
        self.value.textEdited.connect(self._edited)
        self.match_case.clicked.connect(self._edited)
        self.show_criterion(criterion)

    @property
    def criterion(self) -> Criterion:
        return Criterion(
            Joint(self.joint.currentText()),
            _ATTRIBUTES[self.attribute.currentText()][0],
            Comparator(self.comparator.currentText()),
            self.value.text(),
            self.match_case.isChecked(),
            self._times[self.times.currentText()],
        )

    def show_criterion(self, criterion: Criterion) -> None:
        if criterion.times not in self._times.values():
            least, most = criterion.times
            name = f"{least} or more" if most is None else f"{least} to {most} times"
            self._times[name] = criterion.times
            self.times.addItem(name)
        self.joint.setCurrentText(criterion.joint.value)
        attributes = [attribute for attribute, _ in _ATTRIBUTES.values()]
        self.attribute.setCurrentIndex(attributes.index(criterion.attribute))
        self.comparator.setCurrentText(criterion.comparator.value)
        self.value.setText(criterion.value)
        self.match_case.setChecked(criterion.match_case)
        self.times.setCurrentIndex(list(self._times.values()).index(criterion.times))
        self._arrange()

    def _edited(self) -> None:
        self._arrange()
        self.edited.emit()

    def _arrange(self) -> None:
        attribute, example = _ATTRIBUTES[self.attribute.currentText()]
        self.value.setPlaceholderText(f"such as {example}")
        self.comparator.setVisible(attribute is not None)
        self.value.setVisible(attribute is not None)
        self.match_case.setVisible(attribute not in (None, Attribute.TAG))
        self.times.setVisible(self.criterion.joint is Joint.THEN)


class CriteriaList(QWidget):
    """The lines of one pattern."""

    edited = Signal()

    def __init__(self, head: QWidget) -> None:
        super().__init__()
        self.lines = [CriterionLine(Criterion(), head)]
        self.lines[0].edited.connect(self.edited)
        self.more = button("+", self._add_blank, "flat")
        self.more.setAccessibleName("Add a line")
        self.more.setToolTip("Add a condition, or another word")
        self._column = column(self.lines[0])
        self._column.setSpacing(3)
        layout = row(self._column, column(None, self.more))
        layout.setSpacing(0)
        self.setLayout(layout)

    @property
    def criteria(self) -> list[Criterion]:
        return [line.criterion for line in self.lines]

    def show_criteria(self, criteria: Sequence[Criterion]) -> None:
        first, *others = criteria or [Criterion()]
        self.lines[0].show_criterion(first)
        for line in self.lines[1:]:
            self._remove(line)
        for criterion in others:
            self._add(criterion)

    def set_wanted(self, wanted: bool) -> None:
        """The head stays in use."""
        first, *others = self.lines
        own = first.attribute, first.comparator, first.value, first.match_case, first.times
        for part in (*own, *others, self.more):
            part.setEnabled(wanted)

    def _add_blank(self) -> None:
        self._add(Criterion(Joint.AND, Attribute.TAG)).joint.setFocus()

    def _add(self, criterion: Criterion) -> CriterionLine:
        self.lines.append(line := CriterionLine(criterion, None))
        self._column.addWidget(line)
        line.edited.connect(self.edited)
        line.remove.clicked.connect(lambda: self._remove(line))
        line.remove.clicked.connect(self.edited)
        before: QWidget = self.lines[-2].remove
        for part in (*line.findChildren(QWidget, options=_OWN), self.more):
            self.setTabOrder(before, before := part)
        return line

    def _remove(self, line: CriterionLine) -> None:
        self.lines.remove(line)
        line.hide()
        line.deleteLater()
