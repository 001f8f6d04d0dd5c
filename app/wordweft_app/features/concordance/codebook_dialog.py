"""The dialog in which columns and their categories are added, renamed and deleted."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from wordweft.codes import Definition
from wordweft.errors import RefusedError
from wordweft.formats import code_table
from wordweft.operations import coding
from wordweft.operations.changes import Changes
from wordweft.operations.import_codes import NamedCodes, as_meant, located, new_columns
from wordweft.progress import Report, reporting
from wordweft.project.project import Project
from wordweft_app.background.jobs import Request, end_jobs, start
from wordweft_app.widgets.basic import button, column, label, row
from wordweft_app.widgets.messages import offer
from wordweft_app.widgets.places import suggested_path
from wordweft_app.workspace.workspace import Workspace

_ABOUT = (
    "A column is a question that you ask of each occurrence, and its categories are the answers. "
    "The digits 1 to 9 set the first nine. Undo brings back what you delete, with its codes."
)
_CodebookChange = Callable[[Project], Changes]


def _read(path: Path, table: Path, report: Report) -> NamedCodes:
    with Project.open(path) as project:
        rows = as_meant(project, code_table.read(table))
        return located(project, reporting(rows, report, 0, every=500))


class DefinitionList(QWidget):
    def __init__(
        self,
        title: str,
        hint: str,
        add: Callable[[str], bool],
        change: Callable[[_CodebookChange], bool],
    ) -> None:
        super().__init__()
        self._add, self._change, self._listed = add, change, list[Definition]()
        self.names, self.new = QListWidget(), QLineEdit(placeholderText=hint)
        self.names.setAccessibleName(title)
        self.new.setAccessibleName(hint)
        self.rename = button("Rename", lambda: self.names.editItem(self.names.currentItem()))
        self.delete = button("Delete", self._delete)
        adding, editing = row(self.new, button("Add", self.take_new)), row(self.rename, self.delete)
        self.setLayout(column(label(title, "heading"), adding, self.names, editing))
        self.new.returnPressed.connect(self.take_new)
        self.names.itemChanged.connect(self._renamed)

    @property
    def chosen(self) -> Definition | None:
        return self._listed[self.names.currentRow()] if self._listed else None

    def show_all(self, listed: list[Definition], chosen: Definition | None) -> None:
        """The items are reused, since one of them may be being edited."""
        ids, self._listed = [each.id for each in listed], listed
        with QSignalBlocker(self.names):
            while self.names.count() > len(listed):
                self.names.takeItem(len(listed))
            for n, each in enumerate(listed):
                if n == self.names.count():
                    self.names.addItem(item := QListWidgetItem())
                    item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
                self.names.item(n).setText(each.name)
            self.names.setCurrentRow(ids.index(chosen.id) if chosen and chosen.id in ids else 0)
        self.rename.setEnabled(bool(listed))
        self.delete.setEnabled(bool(listed))

    def take_new(self) -> None:
        if self.new.text().strip() and self._add(self.new.text()):
            self.new.clear()

    def _renamed(self, item: QListWidgetItem) -> None:
        old, name = self._listed[self.names.row(item)], item.text()
        self._change(lambda project: coding.rename(project, old, name))

    def _delete(self) -> None:
        if chosen := self.chosen:
            self._change(lambda project: coding.delete(project, chosen))


class CodebookDialog(QDialog):
    """Each change is made at once, and is a step of Undo."""

    def __init__(self, parent: QWidget, workspace: Workspace, chosen: Definition | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Columns and categories")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace, self._book = workspace, workspace.project.codebook
        self.columns = DefinitionList("Columns", "A new column", self._add_column, self._change)
        self.categories = DefinitionList(
            "Its categories", "A new category", self._add_category, self._change
        )
        self.problem = label(role="error", wrap=True)
        self.from_table = button("Take codes from a table…", self._import)
        self.from_table.setToolTip("An exported concordance, in which you have filled in codes")
        lists = row(self.columns, self.categories)
        lists.setSpacing(16)
        closing = row(self.from_table, None, button("Close", self.accept, "primary"))
        about = label(_ABOUT, "muted", wrap=True)
        self.setLayout(column(about, lists, self.problem, closing, margin=16))
        self.resize(580, 420)
        self.columns.names.currentRowChanged.connect(lambda: self._show(self.columns.chosen))
        self._show(chosen)
        (self.categories if chosen else self.columns).new.setFocus()

    def accept(self) -> None:
        """A name that is typed but not yet added is added."""
        self.columns.take_new()
        self.categories.take_new()
        if not (self.columns.new.text().strip() or self.categories.new.text().strip()):
            super().accept()

    def done(self, result: int) -> None:
        end_jobs(self)
        super().done(result)

    def _show(self, chosen: Definition | None) -> None:
        self.columns.show_all(self._book.columns, chosen)
        chosen = self.columns.chosen
        categories = self._book.categories(chosen.id) if chosen else []
        self.categories.show_all(categories, self.categories.chosen)
        self.categories.setEnabled(bool(chosen))

    def _change(self, change: _CodebookChange) -> bool:
        """A refusal is shown here, since the dialog may cover the status bar."""

        def watched(project: Project) -> Changes:
            try:
                return change(project)
            except RefusedError as refusal:
                self.problem.setText(str(refusal))
                raise

        self.problem.clear()
        self._workspace.perform(watched)
        self._show(self.columns.chosen)
        return not self.problem.text()

    def _add_column(self, name: str) -> bool:
        if added := self._change(lambda project: coding.add_column(project, name)):
            self._show(self._book.find(coding.COLUMN, name))
            self.categories.new.setFocus()
        return added

    def _add_category(self, name: str) -> bool:
        if not (chosen := self.columns.chosen):
            return True
        return self._change(lambda project: coding.add_column(project, chosen.name, [name]))

    def _import(self) -> None:
        path, kinds = self._workspace.project.path, "Tables (*.xlsx *.csv *.tsv *.txt)"
        folder = str(Path(suggested_path(path, "")).parent)
        if table := QFileDialog.getOpenFileName(self, "Take codes from a table", folder, kinds)[0]:
            self.from_table.setEnabled(False)
            request = Request("Reading the table", _read, (path, Path(table)))
            job = start(self, request, on_result=self._offer)
            job.ended.connect(lambda: self.from_table.setEnabled(True))

    def _offer(self, codes: NamedCodes) -> None:
        if not (new := new_columns(self._workspace.project, codes)):
            self._take(codes)
            return
        known = {name: given for name, given in codes.items() if name not in new}
        names = ", ".join(f"“{name}”" for name in new)
        choices = {"Add": partial(self._take, codes), "Leave out": partial(self._take, known)}
        offer(self, f"The table has columns that the project lacks: {names}. Add them?", choices)

    def _take(self, codes: NamedCodes) -> None:
        before = self._workspace.project.history.mark
        if self._change(lambda project: coding.set_by_name(project, codes)):
            changed = self._workspace.project.history.mark != before
            told = "Took the table's codes." if changed else "The table has no new codes."
            self._workspace.told.emit(told)
            self.accept()
