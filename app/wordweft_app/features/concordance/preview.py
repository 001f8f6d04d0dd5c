"""The preview of a fix: every change that it would make, before any is made."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from wordweft.analysis import fixes
from wordweft.analysis.concordance import Occurrence
from wordweft.analysis.fixes import Change, Fix, Skip, Verb
from wordweft.analysis.patterns.tree import PatternError
from wordweft.corpus import Pair
from wordweft.project.layers import Annotation
from wordweft.text.wording import counted
from wordweft_app.features.concordance.context import WordRole
from wordweft_app.features.concordance.lines import OccurrenceList, RowMarks
from wordweft_app.features.concordance.slices import Slices
from wordweft_app.widgets.basic import Dialog, column, label, row
from wordweft_app.workspace.workspace import Workspace

MOST = 2000
"""Changes in one fix. They are saved in one transaction, while the window waits."""


class FixDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        verb: Verb,
        ticked: Callable[[], Iterable[Occurrence]],
        choices: Sequence[str],
        *,
        in_latin: bool,
    ) -> None:
        super().__init__(parent, f"{verb.value} the ticked occurrences", verb.value)
        self._workspace, self._verb, self._ticked = workspace, verb, ticked
        self._changes: list[Change] = []
        self._listed: list[Occurrence] = []
        self._skipped = Counter[Skip]()
        self._planning = Slices(self, self._take)
        self.translation = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.translation.setAccessibleName("Translation")
        self.translation.setCompleter(None)  # type: ignore[arg-type]
        self.translation.addItems(choices)
        self.translation.setFixedWidth(320)
        if field := self.translation.lineEdit():
            field.setPlaceholderText("any word" if verb is Verb.UNLINK else "a word or phrase")
        self.possible = QCheckBox("As possible links")
        self.lines = OccurrenceList(workspace, "Changes", self._describe)
        self.lines.in_latin = in_latin
        self.lines.opened.connect(self.lines.toggle)
        self.summary, self.notice = label(wrap=True), label(role="error", wrap=True)
        self.skipped = label(role="muted", wrap=True)
        heading = {Verb.LINK: "Link to", Verb.RELINK: "Link only to", Verb.UNLINK: "Unlink from"}
        top = row(label(heading[verb], "heading"), self.translation, self.possible, None)
        parts = top, self.lines, self.summary, self.skipped, self.notice, self.buttons
        self.setLayout(column(*parts, margin=12))
        self.possible.setVisible(verb is not Verb.UNLINK)
        self.resize(940, 580)
        self._typing = QTimer(self, singleShot=True, interval=200)
        self._typing.timeout.connect(self._plan)
        self.translation.editTextChanged.connect(self._retyped)
        self.possible.toggled.connect(self._plan)
        self.lines.ticked.connect(self._summarize)
        self.finished.connect(self._typing.stop)
        self.finished.connect(self._planning.stop)
        self._plan()

    @property
    def planning(self) -> bool:
        return self._planning.running or self._typing.isActive()

    def _retyped(self) -> None:
        self._typing.start()
        self._summarize()

    def _plan(self) -> None:
        workspace = self._workspace
        self._typing.stop()
        self._fix = Fix(self._verb, self.translation.currentText(), not self.possible.isChecked())
        self._annotation = _destination(workspace)
        self._changes, self._listed, self._skipped = [], [], Counter()
        self._more = False
        self.notice.hide()
        self.lines.show_occurrences(self._listed)
        self.lines.tick_all(True)
        self._planning.start(self._steps(self._ticked()))

    def _steps(self, occurrences: Iterable[Occurrence]) -> Iterator[Change | Skip]:
        changes, last = 0, None
        for step in self._planned(occurrences):
            if isinstance(step, Change):
                if changes >= MOST and step.occurrence.pair != last:
                    self._more = True
                    return
                changes, last = changes + 1, step.occurrence.pair
            yield step

    def _planned(self, occurrences: Iterable[Occurrence]) -> Iterator[Change | Skip]:
        try:
            yield from fixes.plan(self._workspace.project, self._annotation, self._fix, occurrences)
        except PatternError as error:
            self.notice.setText(str(error))
            self.notice.show()

    def _take(self, steps: list[Change | Skip]) -> None:
        self._skipped.update(step for step in steps if isinstance(step, Skip))
        changes = [step for step in steps if isinstance(step, Change)]
        self._changes += changes
        self._listed += (change.occurrence for change in changes)
        self.lines.grow()
        self._summarize()

    def _describe(self, row: int, _: Pair) -> RowMarks:
        change = self._changes[row]
        before = change.partners(change.start.alignment.links)
        roles = dict.fromkeys(change.partners(change.added), WordRole.ADDED)
        roles |= dict.fromkeys(change.partners(change.removed), WordRole.REMOVED)
        roles |= {word: WordRole.PARTNER for word in before if word not in roles}
        if change.guessed:
            return RowMarks(roles, "check", warns=True)
        return RowMarks(roles, "done" if change.start.done else "")

    def _chosen(self) -> list[Change]:
        return [change for change in self._changes if change.occurrence in self.lines.ticks]

    def _summarize(self) -> None:
        chosen, busy = self._chosen(), self.planning
        self.main_button.setEnabled(bool(chosen) and not busy)
        self.main_button.setText(f"{self._verb.value} {counted(len(chosen), 'occurrence')}")
        self.summary.setText("Working it out…" if busy else self._outcome(chosen))
        left = ", ".join(f"{count:,} {why.value}" for why, count in self._skipped.items())
        self.skipped.setText(f"Left alone: {left}." if left else "")
        self.skipped.setVisible(bool(left))

    def _outcome(self, chosen: list[Change]) -> str:
        if not chosen:
            return "Nothing would change. Choose another translation, or other occurrences."
        pairs = {change.occurrence.pair: change.before for change in chosen}.values()
        done, untouched = sum(bool(w and w.done) for w in pairs), sum(w is None for w in pairs)
        facts = [f"Changes {counted(len(pairs), 'pair')} in “{self._annotation.name}”."]
        if done:
            facts.append(f"Done pairs ({done:,}) stay done.")
        if untouched:
            facts.append(f"Untouched pairs ({untouched:,}) will be in progress.")
        if any(change.guessed for change in chosen):
            facts.append("“Check” marks a pair that has the translation more than once.")
        if self._more:
            facts.append("That is the most for one fix; fix again for the rest.")
        return " ".join(facts)

    def accept(self) -> None:
        """What is applied is what was shown, and only if the project is still as it was then."""
        if not self.main_button.isEnabled():
            return
        workspace, annotation = self._workspace, _destination(self._workspace)
        chosen = self._chosen() if annotation.id == self._annotation.id else []
        if done := workspace.perform(fixes.perform, annotation, self._fix, chosen):
            super().accept()
            workspace.show_layer(annotation.id)
            workspace.told.emit(f"{done.label} in “{annotation.name}”: done. Undo takes it back.")
        else:
            self._plan()
            self.notice.setText("These pairs changed meanwhile, so nothing was done. Look again.")
            self.notice.show()


def _destination(workspace: Workspace) -> Annotation:
    return workspace.annotation if workspace.editable else workspace.destination
