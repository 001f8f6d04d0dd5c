"""The Translations page: the set's members, and each source word's renderings in them all."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QLineEdit, QMenu, QSizePolicy, QWidget

from wordweft.errors import WordweftError
from wordweft.sets import renderings
from wordweft.sets.renderings import RenderingsTable
from wordweft_app.background.jobs import Request
from wordweft_app.features.sets.commands import SetCommands
from wordweft_app.features.sets.members_panel import MembersPanel
from wordweft_app.features.sets.words import RenderingsView
from wordweft_app.widgets.basic import ElidedLabel, button, column, row, tooltip
from wordweft_app.widgets.notice import NoticeOr
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace import save_dialog
from wordweft_app.workspace.derived import Derived
from wordweft_app.workspace.workspace import Workspace

_NO_SET = (
    "Link projects that translate the same source, and they are shown beside this one.\n"
    "To make them from a spreadsheet or from several files, "
    "choose Import several translations in the File menu."
)
_BLIND = "Other translations are not shown in a blind copy."


class TranslationsPage(QWidget):
    def __init__(self, workspace: Workspace, commands: SetCommands) -> None:
        super().__init__()
        self._workspace, self._commands = workspace, commands
        self.members, self.words = MembersPanel(workspace, commands), RenderingsView(workspace)
        self.search = QLineEdit(placeholderText="Find a source word", clearButtonEnabled=True)
        self.search.setAccessibleName("Find a source word")
        self.search.setFixedWidth(200)
        self.done_only, self.summary = QCheckBox("Done pairs only"), ElidedLabel("muted")
        self._roman = QCheckBox("Show romanised")
        self._roman.clicked.connect(preferences().flip("roman"))
        self.export, menu = button("Export"), QMenu(self)
        menu.addAction("A row for each word…", partial(self._export, wide=True))
        menu.addAction("A row for each rendering…", partial(self._export, wide=False))
        self.export.setMenu(menu)
        self.counted = Derived(self, workspace, self._ask, bool, quiet_ms=1500)
        self.notice = NoticeOr(self.words, self.counted.restart_button())
        tools = row(self.search, self.summary, self._roman, self.done_only, self.export)
        layout = column(self.members, tools, self.notice, margin=8)
        layout.setStretchFactor(self.notice, 1)
        (whole := QWidget()).setLayout(layout)
        self._link = button("Link other translations…", commands.link, "primary")
        self._whole = NoticeOr(whole, self._link)
        self.setLayout(column(self._whole))
        self.setFocusProxy(self.search)
        # Tabs are as wide as their widest page, which would squeeze the panel beside the pair.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        preferences().changed.connect(self._refresh)
        self.search.textChanged.connect(self._refresh)
        self.search.returnPressed.connect(self.words.table.setFocus)
        self.done_only.toggled.connect(self.counted.update)
        self.counted.changed.connect(self._refresh)
        workspace.abilities_changed.connect(self._follow)
        self._refresh()

    def _follow(self) -> None:
        """At once if it has been waiting, and otherwise after a pause in the changes."""
        (self.counted.update if self.counted.problem else self.counted.update_soon)()

    def _ask(self) -> Request[RenderingsTable]:
        workspace, others = self._workspace, self._workspace.translations
        if workspace.blind or not others.members:
            raise WordweftError(_NO_SET)
        if self._commands.aligning:
            raise WordweftError("The renderings are counted once the translations are aligned.")
        arguments = workspace.project.path, workspace.layer, others.ready()
        choices = not self.done_only.isChecked(), workspace.listing.studied
        return Request("Counting", renderings.of_file, (*arguments, *choices), in_worker=True)

    def _refresh(self) -> None:
        workspace, table = self._workspace, self.counted.result
        no_set = "" if workspace.translations.members else _NO_SET
        self._whole.say(_BLIND if workspace.blind else no_set)
        self._roman.setChecked(preferences().roman)
        self._link.setVisible(not workspace.blind)
        self.summary.setText(notes := " ".join(table.notes) if table else "")
        self.summary.setToolTip(tooltip(notes))
        if table is None:
            self.notice.say(self.counted.status)
        else:
            self.words.show_rows(table, table.find(self.search.text()))
            self.notice.say("" if self.words.rows else "No source word holds these letters.")
        self.export.setEnabled(table is not None)

    def _export(self, *, wide: bool) -> None:
        """The words that are listed."""
        workspace, table, rows = self._workspace, self.counted.result, self.words.rows
        if table and (path := save_dialog.choose_file(self, workspace, "-renderings.xlsx")):
            arguments = table, rows, wide, path
            workspace.start(
                Request("Exporting", renderings.write, arguments, in_worker=True, must_finish=True),
                on_result=lambda _: workspace.told.emit(f"Exported the renderings to {path}"),
            )
