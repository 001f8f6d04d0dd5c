"""The Lexicon tab: its four views, and the choice of links that they count."""

from pkgutil import resolve_name
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QStackedWidget, QTabBar, QWidget

from wordweft.project.layers import Annotation
from wordweft.text.wording import counted
from wordweft_app.features.lexicon.counter import LexiconCounter
from wordweft_app.widgets.basic import ElidedLabel, button, column, row
from wordweft_app.widgets.notice import NoticeOr
from wordweft_app.workspace.workspace import Workspace

_EM = "EM step by step"
_VIEWS = {
    "Words": "entries:words_view",
    "Phrases": "entries:phrases_view",
    _EM: "em_steps:EmStepsView",
    "Try a sentence": "trial:TrialView",
}
_ABOUT_EM = "Expectation maximisation: how an aligner learns translations from the text alone."


class LexiconPage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.counter = counter = LexiconCounter(workspace, self)
        self._built: dict[str, QWidget] = {}
        self._views = QStackedWidget()
        self.notice = NoticeOr(self._views)
        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setAccessibleName("Views of the lexicon")
        for title in _VIEWS:
            self.tabs.addTab(title)
        self.tabs.setTabToolTip(list(_VIEWS).index(_EM), _ABOUT_EM)
        self.tabs.currentChanged.connect(self._choose)
        self.summary = ElidedLabel("muted")
        self.summary.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.recount = button("Count again", counter.count)
        self.suggestions = QCheckBox("With suggestions")
        self.sure_only = QCheckBox("Without possible links")
        self.suggestions.setToolTip("Also count the pairs that are not marked done.")
        self.sure_only.setToolTip("Count only the links that are not marked as possible.")
        for box in (self.suggestions, self.sure_only):
            box.clicked.connect(self._tick)
        origin = (self.summary, self.recount, self.suggestions, self.sure_only)
        self.setLayout(column(row(self.tabs, *origin), self.notice, margin=8))
        self.setFocusProxy(self.tabs)
        # Tabs are as wide as their widest page, which would squeeze the panel beside the pair.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        counter.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._choose()

    def hideEvent(self, event: QHideEvent) -> None:
        self.counter.want(False)

    def view(self, name: str) -> Any:
        """Built on first use, since all four together would hold the window up."""
        if name not in self._built:
            given = (self._workspace,) if name == _EM else (self._workspace, self.counter)
            self._built[name] = resolve_name(f"{__package__}.{_VIEWS[name]}")(*given)
            self._views.addWidget(self._built[name])
        return self._built[name]

    @property
    def _chosen(self) -> str:
        return list(_VIEWS)[self.tabs.currentIndex()]

    @property
    def _needs_links(self) -> bool:
        return self._chosen != _EM

    def _tick(self) -> None:
        suggestions, sure_only = self.suggestions.isChecked(), self.sure_only.isChecked()
        self.counter.choose(suggestions=suggestions, sure_only=sure_only)

    def _choose(self) -> None:
        self.counter.want(self._needs_links)
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        counter, needed = self.counter, self._needs_links
        self.suggestions.setChecked(bool(counter.suggestions))
        self.suggestions.setVisible(needed and self._workspace.editable)
        self.sure_only.setVisible(needed and self._workspace.editable)
        self.recount.setVisible(needed and counter.stale and not counter.busy)
        self.summary.setText(self._summary() if needed else "")
        if needed and not counter.filled:
            self.notice.say(self._advice())
        else:
            self.notice.say("")
            self._views.setCurrentWidget(self.view(self._chosen))

    def _summary(self) -> str:
        if not (found := self.counter.filled):
            return ""
        layer, pairs = found.origin.layer, len(found.lexicon.text.positions)
        only_done = isinstance(layer, Annotation) and pairs <= layer.done
        text = f"From {counted(pairs, 'done pair' if only_done else 'pair')} of “{layer.name}”"
        if found.origin.among:
            text = f"From {counted(pairs, 'studied pair')} of “{layer.name}”"
        elif isinstance(layer, Annotation) and not only_done:
            text += f", {layer.done:,} done"
        return f"{text}, before the last changes" if self.counter.stale else text

    def _advice(self) -> str:
        workspace, counter = self._workspace, self.counter
        if counter.busy:
            return f"Counting the links of “{workspace.layer.name}”…"
        if counter.stale:
            return "Press Count again to make the lexicon."
        if workspace.editable and workspace.run and not counter.suggestions:
            remedy = "Mark some pairs done, or tick With suggestions."
        elif workspace.listing.studied:
            remedy = "Untick “Study only” above the list of pairs."
        else:
            remedy = "Press Align to make some, or show another layer."
        where = "in the studied pairs" if workspace.listing.studied else "yet"
        return f"“{workspace.layer.name}” has no links to count {where}.\n{remedy}"
