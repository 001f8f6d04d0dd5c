"""What coding adds to the concordance page: saved queries, samples, codes and the cross-table."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QModelIndex, QObject, QPoint
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from wordweft.analysis.sampling import RandomSample
from wordweft.analysis.saved_queries import SavedQuery
from wordweft.codes import Definition
from wordweft.errors import WordweftError
from wordweft.operations import coding
from wordweft_app.features.concordance.coding_bar import CodingBar
from wordweft_app.features.concordance.crosstab_dialog import CrossTableDialog
from wordweft_app.features.concordance.form import LookupForm
from wordweft_app.features.concordance.results import OccurrencesPanel
from wordweft_app.features.concordance.subset import OccurrenceSubset, SampleDialog
from wordweft_app.features.concordance.translations import TranslationsPanel
from wordweft_app.features.concordance.whole_pair import WholePair
from wordweft_app.widgets.basic import button, tooltip
from wordweft_app.widgets.messages import offer
from wordweft_app.workspace.workspace import Workspace


class CodingTools(QObject):
    def __init__(
        self,
        page: QWidget,
        workspace: Workspace,
        form: LookupForm,
        groups: TranslationsPanel,
        results: OccurrencesPanel,
    ) -> None:
        super().__init__(page)
        self._page, self._workspace, self._form, self._groups = page, workspace, form, groups
        self._lookup, self._last_sample = form.lookup, RandomSample(100)
        self._table: CrossTableDialog | None = None
        self._beginning = False
        self.subset = OccurrenceSubset(self, workspace)
        self.bar = CodingBar(workspace, results.lines, results.ticked)
        for beside in (groups.table, results):  # a click there takes the keys from the lines
            beside.installEventFilter(self.bar)
        self.widen = button("Show all", self.subset.widen, "flat")
        self.sample = button("Sample…", self._ask_for_sample, "flat")
        self.cross = button("Cross-table…", self._show_table, "flat")
        self.saved, self.menu = button("Queries", role="flat"), QMenu(page)
        self.saved.setMenu(self.menu)
        self.saved.setStyleSheet("padding-right: 22px")  # for the arrow
        self.menu.setToolTipsVisible(True)
        self.whole = WholePair(workspace, results.lines)
        results.take_in(self.bar, self.whole, self.widen, self.sample, self.cross)
        self.widen.hide()
        self.menu.aboutToShow.connect(self._fill_menu)
        self.subset.chosen.connect(self._follow_subset)
        form.asked.connect(self._follow_form)
        groups.table.clicked.connect(self._leave_cell)

    @property
    def query(self) -> SavedQuery:
        done_only = self._lookup.done_only and self._workspace.editable
        return SavedQuery(
            replace(self._lookup, done_only=done_only), self._groups.by, self.subset.sample
        )

    def follow_list(self) -> None:
        self.bar.follow_list()
        self.whole.follow()
        if self._beginning and not self.subset.busy:
            self._beginning = False
            self.bar.begin()

    def redraw(self) -> None:
        self.whole.follow()
        if self._table:
            self._table.romanize(self._groups.table.in_latin)

    def ask(self, query: SavedQuery) -> None:
        self._form.ask(query.lookup)
        self._groups.group_by(query.by)
        self._draw(query.sample)

    def _draw(self, sample: RandomSample | None) -> None:
        self._last_sample, self._beginning = sample or self._last_sample, bool(sample)
        self.subset.show_sample(sample)

    def _follow_form(self) -> None:
        if self._form.lookup != self._lookup:
            self._lookup = self._form.lookup
            self._draw(None)

    def _follow_subset(self) -> None:
        self.widen.setVisible(bool(self.subset.title))
        self.widen.setText("Back" if self.subset.cell else "Show all")
        if self._table:
            self._table.derived.update()

    def _leave_cell(self, bar: QModelIndex) -> None:
        """The first bar stands for all the occurrences, and not for all of a cell."""
        if self.subset.cell and bar.row() == 0:
            self.subset.widen()

    def _ask_for_sample(self) -> None:
        SampleDialog(self._page, self._last_sample, self._draw).open()

    def _show_table(self) -> None:
        if not self._table:
            page, window = self._page, self._page.window()
            self._table = CrossTableDialog(page, self._workspace, lambda: self.query, self.subset)
            top = self._groups.mapTo(window, QPoint()).y()
            self._table.move(window.mapToGlobal(QPoint(4, top)))  # clear of the examples
            self.redraw()
        self._table.show()
        self._table.raise_()

    def _fill_menu(self) -> None:
        menu, saved = self.menu, self._workspace.project.codebook.queries
        for old in menu.findChildren(QMenu):
            old.deleteLater()
        menu.clear()
        for each in saved:
            query = SavedQuery.load(each.query)
            action = menu.addAction(each.name.replace("&", "&&"), partial(self.ask, query))
            action.setToolTip(tooltip(str(query)))
        menu.addSeparator()
        menu.addAction("Save this query…", self._save).setEnabled(self._is_sound())
        for title, change in (("Rename", self._rename), ("Delete", self._delete)) if saved else ():
            submenu = menu.addMenu(title)
            for each in saved:
                submenu.addAction(each.name.replace("&", "&&"), partial(change, each))

    def _is_sound(self) -> bool:
        try:
            return bool(self._lookup.parsed())
        except WordweftError:
            return False

    def _save(self) -> None:
        def save(name: str) -> None:
            keep = partial(self._store, name, self.query.dump())
            old = self._workspace.project.codebook.find(coding.QUERY, name)
            if old and old.query != self.query.dump():
                offer(self._page, f"Replace the saved query “{old.name}”?", {"Replace": keep})
            else:
                keep()

        self._ask_for_name("Save this query", self._lookup.text[: coding.LONGEST_NAME], save)

    def _store(self, name: str, query: str) -> None:
        if self._workspace.perform(coding.save_query, name, query):
            self._workspace.told.emit(f"Saved the query “{name}”.")

    def _rename(self, saved: Definition) -> None:
        def rename(name: str) -> None:
            self._workspace.perform(coding.rename, saved, name)

        self._ask_for_name("Rename the query", saved.name, rename)

    def _delete(self, saved: Definition) -> None:
        self._workspace.perform(coding.delete, saved)
        self._workspace.told.emit(f"Deleted the query “{saved.name}”. Undo brings it back.")

    def _ask_for_name(self, title: str, start: str, then: Callable[[str], object]) -> None:
        name, agreed = QInputDialog.getText(self._page, title, "Name", text=start)
        if agreed:
            then(name)
