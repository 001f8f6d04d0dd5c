"""The concordance page: a word's translations, its occurrences, and the fixes for them."""

import time
from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QSplitter, QTabWidget, QWidget

from wordweft.analysis.concordance import (
    Concordance,
    Lookup,
    SearchStep,
    TooHastyError,
    search,
)
from wordweft.analysis.fixes import Verb
from wordweft.analysis.lookup import Grouping, ParsedLookup, Relation
from wordweft.analysis.missing import missing_attribute
from wordweft.analysis.occurrences import OccurrenceSequence
from wordweft.analysis.patterns.notation import written
from wordweft.analysis.patterns.tree import PatternError
from wordweft.analysis.phrases import SearchPhrase, exactly
from wordweft.analysis.word_index import WordIndex
from wordweft.links import Side
from wordweft.operations.changes import Changes
from wordweft.text.wording import counted
from wordweft_app.features.concordance.coding_tools import CodingTools
from wordweft_app.features.concordance.consistency import ConsistencyPanel
from wordweft_app.features.concordance.form import LookupForm
from wordweft_app.features.concordance.other_counts import OtherCountsPanel
from wordweft_app.features.concordance.preview import FixDialog
from wordweft_app.features.concordance.results import OccurrencesPanel
from wordweft_app.features.concordance.slices import Slices
from wordweft_app.features.concordance.translations import TranslationsPanel
from wordweft_app.widgets.basic import column
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace.workspace import Workspace

_START_OVER: SearchStep = -1, ()
_PAUSE, _LONGEST_PAUSE = 0.3, 1.2  # seconds
_WELCOME = (
    "Type a word or a phrase above, in its own script or in romanisation.\n"
    "A star stands for any letters: hous* finds house and houses.\n"
    "To search by tag, gloss, morpheme or regular expression, choose Pattern."
)
_NO_COUNTS = "Look a word up, and its translations are counted here."


class ConcordancePage(QWidget):
    """Reads the layer that is shown, and searches again when its links may have changed."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.concordance, self._lookup = Concordance(), Lookup("")
        self._query: ParsedLookup | None = None
        self._problem: PatternError | None = None
        self._outdated, self._searched = True, 0
        self._counted, self._due, self._pause = False, 0.0, _PAUSE
        """Whether any result of this search is on screen, and when the screen next follows."""
        self._index = WordIndex(workspace.project)
        self._searching = Slices(self, self._take)
        self._indexing = Slices[None](self, lambda _: None)
        self._settling = QTimer(self, singleShot=True, interval=600)
        self.form, self.in_latin = LookupForm(), QCheckBox("Show romanised")
        self.groups, self.consistency = TranslationsPanel(workspace), ConsistencyPanel(workspace)
        self.translations = self.groups.table
        self.results = OccurrencesPanel(workspace, self._listed_groups)
        self.coding = CodingTools(self, workspace, self.form, self.groups, self.results)
        self._subset = self.coding.subset
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setAccessibleName("Translations and consistency")
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.setCornerWidget(self.coding.saved)
        self.tabs.addTab(self.groups, "Translations")
        self.tabs.addTab(self.consistency, "Consistency")
        self.others = OtherCountsPanel(workspace, self.tabs)
        parts = QSplitter(childrenCollapsible=False, handleWidth=1)
        parts.addWidget(self.tabs)
        parts.addWidget(self.results)
        parts.setStretchFactor(1, 1)
        parts.setSizes([380, 750])
        self.form.top.addWidget(self.in_latin)
        layout = column(column(self.form, margin=6), parts)
        layout.setStretchFactor(parts, 1)
        layout.setSpacing(0)
        self.setLayout(layout)
        self.setFocusProxy(self.form)
        self.form.asked.connect(self._ask)
        self.in_latin.toggled.connect(self._redraw)
        self.translations.picked.connect(self._pick)
        self.groups.regrouped.connect(self._start_over)
        self.consistency.table.picked.connect(self._examine)
        self.results.fix_asked.connect(self._preview)
        self._subset.chosen.connect(self._narrow)
        self._subset.ready.connect(self._tell)
        self._settling.timeout.connect(self._outdate)
        workspace.changed.connect(self._changed)
        workspace.layer_shown.connect(self._start_over)
        workspace.listing.studied_changed.connect(self._start_over)
        preferences().changed.connect(self._redraw)
        self.in_latin.setChecked(preferences().roman)

    @property
    def searching(self) -> bool:
        return self._searching.running

    @property
    def indexing(self) -> bool:
        return self._indexing.running

    def look_up(self, text: str, side: Side | None = None) -> None:
        """Shows the occurrences of exactly these words."""
        self.tabs.setCurrentWidget(self.groups)
        self.form.ask(Lookup(exactly(text), side))

    def showEvent(self, event: QShowEvent) -> None:
        if self._outdated:
            self._search()
        else:
            self._searching.go_on()
            self._indexing.go_on()

    def hideEvent(self, event: QHideEvent) -> None:
        self._searching.pause()
        self._indexing.pause()
        self._outdated |= self._settling.isActive()
        # Someone who comes back to code presses a digit, which must not go into the query.
        lines = self.results.lines
        coding = self.coding.bar.chosen and lines.currentIndex().isValid()
        self.setFocusProxy(lines if coding else self.form)

    def _examine(self, lookup: Lookup) -> None:
        """The consistency check is of an annotation, even while a run is shown."""
        if not self._workspace.editable:
            self._workspace.show_layer(self._workspace.annotation.id)
        self.form.ask(lookup)

    def _ask(self) -> None:
        if self.form.lookup != self._lookup:
            self._lookup = self.form.lookup
            self.translations.scrollToTop()
            self._start_over()
        elif self._problem:
            self.form.complain(self._problem)

    def _start_over(self) -> None:
        self.translations.chosen = None
        self.results.forget()
        self._outdate()

    def _changed(self, changes: Changes) -> None:
        """A run that is under way would otherwise start the search again with every batch."""
        if changes.only_codes:
            return
        if self.isVisible() and not changes.by_person:
            self._settling.start()
        else:
            self._outdate()

    def _outdate(self) -> None:
        self._outdated = True
        if self.isVisible():
            self._search()

    def _search(self) -> None:
        workspace = self._workspace
        self._settling.stop()
        self._indexing.stop()
        self._outdated, self._counted, self._searched, self._due = False, False, 0, 0
        self._pause = _PAUSE
        self.form.done_only.setEnabled(workspace.editable)
        lookup = replace(self._lookup, done_only=self._lookup.done_only and workspace.editable)
        self.concordance = Concordance()
        self._subset.follow(None)
        self.results.list_again(self._listed())
        self._searching.start(self._steps(lookup))

    def _steps(self, lookup: Lookup) -> Iterator[SearchStep]:
        """What a stopped search has found is dropped, as its counts would mislead."""
        workspace, self._problem = self._workspace, None
        try:
            self._query = query = lookup.parsed()
            sought = query and query.translation
            self.results.sought = SearchPhrase(written(sought) if sought else "")
            asked = workspace.project, workspace.layer, lookup, self._index, self.groups.by
            among = workspace.listing.studied
            try:
                yield from search(*asked, hasty=True, among=among)
            except TooHastyError:
                yield _START_OVER
                yield from search(*asked, among=among)
        except PatternError as error:
            self._problem = error
            self.form.complain(error)

    def _listed(self) -> OccurrenceSequence:
        if (chosen := self.translations.chosen) is None:
            return self._subset.of(self.concordance.occurrences)
        return self._subset.of(self.concordance.in_group(chosen))

    def _listed_groups(self) -> list[str] | None:
        """Grouped by word, they would only repeat the translations."""
        by_word = self.groups.by is Grouping.WORD
        return None if by_word else self.concordance.group_names(self._listed())

    def _take(self, steps: list[SearchStep]) -> None:
        for step in [*steps, _START_OVER] if self._problem else steps:
            if step is _START_OVER:
                self.concordance, self._counted, self._due = Concordance(), False, 0
                self.results.forget()
            self._searched, found = step
            self.concordance.extend(found)
        if not self.searching:
            self._subset.follow(self.concordance.occurrences)
        # The first results at once, and then seldom: drawing them costs more than finding more.
        first = self.concordance.occurrences and not self._counted
        if first or not self.searching or time.monotonic() > self._due:
            self.groups.show_counts(self.concordance, complete=not self.searching)
            self._counted = bool(self.concordance.occurrences)
            self._due = time.monotonic() + self._pause
            self._pause = min(2 * self._pause, _LONGEST_PAUSE)
            self._tell()
        if not self.searching:
            self._indexing.start_later(self._index.fill())

    def _narrow(self) -> None:
        self.translations.chosen = None
        self.groups.show_counts(self.concordance, complete=not self.searching)
        self._pick()

    def _pick(self) -> None:
        self.results.forget()
        self.results.list_again(self._listed())
        self._tell()

    def _tell(self) -> None:
        workspace, concordance, lookup = self._workspace, self.concordance, self._lookup
        found = counted(len(concordance.occurrences), "occurrence")
        summary = f"{found} in {counted(concordance.pairs, 'pair')} of “{workspace.layer.name}”"
        if studied := workspace.listing.studied:
            summary += f", among the {len(studied):,} studied"
        listed, query = self._listed(), self._query
        if self._subset.title:
            summary = f"{self._subset.title}: {len(listed):,} of {summary}"
        elif self.translations.chosen is not None:
            summary = f"{len(listed):,} of {summary}"
        if self.searching:
            summary += f", so far ({max(self._searched, 0) / workspace.size:.0%})…"
        if self._problem:
            summary, hint = "", "Correct the pattern, and its occurrences are listed here."
        elif not query:
            summary, hint = "", _WELCOME
        elif self.searching or self._subset.busy:
            hint = "Searching…"
        elif concordance.occurrences:
            hint = "None is left with this translation. Choose another on the left."
        elif missing := missing_attribute(workspace.project, workspace.layer, query):
            hint = missing
        elif studied:
            hint = "None of the studied pairs has it. Untick “Study only” above the list of pairs."
        elif query.translation or query.relation is Relation.NOTHING or lookup.done_only:
            hint = "No pair matches. Clear the translation, or look in all the pairs."
        else:
            hint = "No pair has it. Check the side, or end it with * to find longer words too."
        self.groups.notice.say("" if concordance.occurrences else _NO_COUNTS)
        complete = not (self.searching or self._subset.busy)
        self.others.follow(listed if complete else None)
        self.results.follow(listed, summary, hint, complete=complete)
        self.coding.follow_list()

    def _redraw(self) -> None:
        for table in (
            self.translations,
            self.consistency.table,
            self.results.lines,
            self.others.table,
        ):
            table.in_latin = self.in_latin.isChecked()
            table.viewport().update()
        self.results.lines.redraw()
        self.coding.redraw()

    def _preview(self, verb: Verb) -> None:
        """Offers the translation that was typed, or else the likeliest one for this fix."""
        choices = self.translations.alternatives()
        typed = self._query.lookup.translation if self._query else ""
        if typed or verb is Verb.UNLINK:
            choices = list(dict.fromkeys([typed, *choices]))
        in_latin, ticked = self.in_latin.isChecked(), self.results.ticked()
        dialog = FixDialog(self, self._workspace, verb, ticked, choices, in_latin=in_latin)
        dialog.accepted.connect(self.results.untick)
        dialog.open()
