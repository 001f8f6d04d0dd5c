"""The listed occurrences, and what can be done with them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from wordweft.analysis.concordance import Occurrence, write_occurrences
from wordweft.analysis.fixes import Verb
from wordweft.analysis.occurrences import positions_of
from wordweft.analysis.patterns.tree import PatternError
from wordweft.analysis.phrases import SearchPhrase
from wordweft.corpus import Pair
from wordweft.edits import Status
from wordweft.links import Token
from wordweft.progress import Report
from wordweft.project.project import Project
from wordweft.text.wording import counted
from wordweft_app.features.concordance.context import WordRole
from wordweft_app.features.concordance.lines import OccurrenceList, RowMarks
from wordweft_app.widgets.basic import ElidedLabel, button, column, row
from wordweft_app.widgets.notice import NoticeOr
from wordweft_app.workspace import save_dialog
from wordweft_app.workspace.workspace import Workspace

_SCREENFUL = 40
_NOTES = {Status.DONE: "done", Status.IN_PROGRESS: "•••", Status.UNTOUCHED: ""}
_TIPS = {
    Verb.LINK: "Link each ticked occurrence to a translation, and keep its other links",
    Verb.RELINK: "Link each ticked occurrence to a translation, and to nothing else",
    Verb.UNLINK: "Remove the ticked occurrences' links, or just those to one translation",
}


def _export(
    project: Path, found: Sequence[Occurrence], groups: list[str] | None, path: Path, report: Report
) -> None:
    with Project.open(project) as own:
        write_occurrences(own, found, path, report, groups)


class OccurrencesPanel(QWidget):
    fix_asked = Signal(object)

    def __init__(self, workspace: Workspace, groups: Callable[[], list[str] | None]) -> None:
        """`groups` names the group of each listed occurrence, if they are to be exported."""
        super().__init__()
        self._workspace, self._groups = workspace, groups
        self.sought = SearchPhrase("")
        """A translation to point out even where it is not linked."""
        self.lines = OccurrenceList(workspace, "Occurrences", self._describe, with_set=True)
        self.summary, self.notice = ElidedLabel("muted"), NoticeOr(self.lines)
        self.all, self.count = QCheckBox("Tick all"), ElidedLabel("muted")
        self.fixes = {
            verb: button(f"{verb.value}…", partial(self.fix_asked.emit, verb)) for verb in Verb
        }
        for verb, each in self.fixes.items():
            each.setToolTip(_TIPS[verb])
        self.narrow = button("List these pairs", self._narrow, "flat")
        self.export = button("Export…", self._export, "flat")
        self._top = top = row(self.summary, self.narrow, self.export)
        top.setContentsMargins(8, 0, 6, 2)
        bottom = row(self.all, self.count, *self.fixes.values(), margin=7)
        bottom.setSpacing(8)
        self._layout = layout = column(top, self.notice, bottom)
        layout.setSpacing(0)
        self.setLayout(layout)
        self.all.clicked.connect(self.lines.tick_all)
        self.lines.ticked.connect(self._enable)
        self.lines.opened.connect(self._open)
        self._place: tuple[int, int] | None = None
        """The top row and the current row to go back to, once they are listed."""

    def take_in(self, bar: QWidget, footer: QWidget, *buttons: QWidget) -> None:
        """The buttons go beside the summary, the bar under it, and the footer under the list."""
        for n, each in enumerate(buttons, 1):
            self._top.insertWidget(n, each)
        self._layout.insertWidget(1, bar)
        self._layout.insertWidget(3, footer)

    def forget(self) -> None:
        """Drops the ticks and the place, ahead of a list of something else."""
        self._place = None
        self.lines.show_occurrences(())
        self.untick()

    def untick(self) -> None:
        self.lines.tick_all(False)

    def list_again(self, occurrences: Sequence[Occurrence]) -> None:
        """Shows a list that may still grow. The ticks and the place come back as it does."""
        lines = self.lines
        if lines.occurrences and not self._place:
            self._place = lines.rowAt(0), lines.currentIndex().row()
        lines.show_occurrences(occurrences)

    def follow(
        self, listed: Sequence[Occurrence], summary: str, hint: str, *, complete: bool
    ) -> None:
        """Takes the list as it has grown. The hint stands in for its rows while there are none."""
        lines, count = self.lines, len(listed)
        lines.occurrences = listed
        lines.grow()
        self.summary.setText(summary)
        self.notice.say("" if count else hint)
        if self._place and (complete or count > max(self._place) + _SCREENFUL):
            top, current = (lines.model().index(min(n, count - 1), 0) for n in self._place)
            lines.setCurrentIndex(current)
            lines.scrollTo(top, OccurrenceList.ScrollHint.PositionAtTop)
            self._place = None
        for each in (self.narrow, self.export):
            each.setEnabled(complete and count > 0)
        self._enable()

    def ticked(self) -> Callable[[], Iterator[Occurrence]]:
        """Gives those that are ticked now, each time that it is called."""
        listed, ticks = self.lines.occurrences, self.lines.ticks
        count = ticks.count
        return lambda: islice(filter(ticks.__contains__, listed), count)

    def _enable(self) -> None:
        ticked, listed = self.lines.ticks.count, self.lines.listed
        self.all.setEnabled(listed > 0)
        self.all.setChecked(0 < ticked == listed)
        idle = "Tick occurrences to fix or code them together." if listed else ""
        self.count.setText(f"{ticked:,} ticked" if ticked else idle)
        for each in self.fixes.values():
            each.setEnabled(ticked > 0)

    def _describe(self, row: int, pair: Pair) -> RowMarks:
        workspace, occurrence = self._workspace, self.lines.occurrences[row]
        note = _NOTES[workspace.status(occurrence.pair)] if workspace.editable else ""
        sought: list[int] = []
        with suppress(PatternError):  # the search tells of a pattern that runs away
            sought += chain(*self.sought.find(pair.side(occurrence.side.other)))
        partners = dict.fromkeys(occurrence.partners, WordRole.PARTNER)
        return RowMarks(dict.fromkeys(sought, WordRole.SOUGHT) | partners, note)

    def _open(self, occurrence: Occurrence) -> None:
        side = occurrence.side
        words = [Token(side.other, word) for word in occurrence.partners]
        words += [Token(side, word) for word in occurrence.words]
        self._workspace.show_pair(occurrence.position, words=tuple(words))

    def _narrow(self) -> None:
        self._workspace.narrow("From the concordance", positions_of(self.lines.occurrences))

    def _export(self) -> None:
        workspace, found, groups = self._workspace, self.lines.occurrences, self._groups()
        if path := save_dialog.choose_file(self, workspace, "-concordance.xlsx"):
            write = partial(_export, workspace.project.path, found, groups, path)
            save_dialog.export(workspace, counted(len(found), "occurrence"), path, write)
