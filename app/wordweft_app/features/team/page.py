"""The Team page: who has done how much, how far they agree, and the guidelines."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QGridLayout,
    QProgressBar,
    QRadioButton,
    QScrollArea,
    QStackedWidget,
    QWidget,
)

from wordweft.operations import layers
from wordweft.project.layers import Annotation
from wordweft.project.queries import Query
from wordweft_app.features.team.adjudication_view import AdjudicationView
from wordweft_app.features.team.agreement import AgreementPanel
from wordweft_app.features.team.merge_dialog import merge_copy
from wordweft_app.features.team.send_dialog import BLIND, SendDialog
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import button, clear, column, label, row
from wordweft_app.widgets.typed_text import TypedText
from wordweft_app.workspace.workspace import Workspace

_HINT = (
    "What your team has agreed on: what to do with auxiliaries, case markers, punctuation… "
    "It is kept in the project, and travels with every copy."
)


class TeamPage(QStackedWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.adjudication: AdjudicationView | None = None
        self.annotators, people = QGridLayout(), QWidget()
        self.annotators.setColumnStretch(1, 1)
        people.setLayout(column(self.annotators, None, margin=8))
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(people)
        scroller.setFixedHeight(150)
        self.blind = QCheckBox(BLIND)
        self.blind.clicked.connect(lambda: workspace.perform(layers.set_blind, not workspace.blind))
        self.agreement = AgreementPanel(workspace)
        self.agreement.adjudication_started.connect(self._adjudicate)
        self.guidelines = TypedText("Guidelines", _HINT)
        self.guidelines.setFont(theme.font(11))
        exchange = row(
            button("Save a copy to send…", lambda: SendDialog(self, workspace).open()),
            button("Merge a colleague's copy…", partial(merge_copy, self, workspace)),
            None,
        )
        heading = row(
            label("Annotators", "heading"), label("Choose the one that is you.", "muted"), None
        )
        left = column(heading, scroller, self.blind, exchange, self.agreement, None)
        left.insertSpacing(4, 20)
        both = row(left, column(label("Guidelines", "heading"), self.guidelines), margin=12)
        both.setSpacing(18)
        both.setStretch(0, 4)
        both.setStretch(1, 3)
        left.setSpacing(8)
        self._overview = QWidget()
        self._overview.setLayout(both)
        self.addWidget(self._overview)
        self._drawn: object = None
        workspace.layers_changed.connect(self._refresh)
        workspace.changed.connect(self._refresh)
        workspace.save_requested.connect(self.guidelines.save)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self._overview.isVisible():
            return
        workspace, project = self._workspace, self._workspace.project
        self.guidelines.present(project, project.guidelines, project.set_guidelines)
        self.blind.setChecked(workspace.blind)
        wanted, annotations = workspace.size - project.pairs.excluded, project.layers.annotations
        if (state := (annotations, wanted, workspace.own.id, workspace.blind)) != self._drawn:
            self._drawn = state
            clear(self.annotators)
            for n, layer in enumerate(annotations):
                self._add_row(n, layer, wanted)

    def _add_row(self, n: int, layer: Annotation, wanted: int) -> None:
        text = layer.name[:30].replace("&", "&&")
        name = QRadioButton(f"{text}  ·  the gold" if layer.gold else text)
        name.setChecked(layer.id == self._workspace.own.id)
        name.setEnabled(name.isChecked() or not self._workspace.blind)
        name.clicked.connect(lambda: self._work_as(layer))
        bar = QProgressBar(textVisible=False, maximum=max(wanted, 1), value=layer.done)
        bar.setAccessibleName(f"Progress of {layer.name}")
        for at, part in enumerate((name, bar, label(f"{layer.done:,} of {wanted:,} done"))):
            self.annotators.addWidget(part, n, at)

    def _work_as(self, layer: Annotation) -> None:
        self._workspace.perform(layers.work_as, layer.id)
        self._workspace.show_layer(layer.id)

    def _adjudicate(self, first: Annotation, second: Annotation) -> None:
        self.adjudication = AdjudicationView(self._workspace, first, second, self._leave)
        self.setCurrentIndex(self.addWidget(self.adjudication))
        self.setFocusProxy(self.adjudication)
        self.adjudication.setFocus()

    def _leave(self) -> None:
        assert self.adjudication
        self.removeWidget(self.adjudication)
        self.adjudication.deleteLater()
        self.adjudication = None
        self._workspace.listing.ask(Query())
        self._refresh()
