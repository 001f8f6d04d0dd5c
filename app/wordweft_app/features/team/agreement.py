"""Two annotators' agreement, and the ways to settle the rest."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from wordweft.analysis.agreement import Findings, compare, likeliest
from wordweft.errors import WordweftError
from wordweft.operations import adjudication
from wordweft.project.layers import Annotation
from wordweft.text.wording import counted
from wordweft_app.background.jobs import Request
from wordweft_app.widgets import theme
from wordweft_app.widgets.basic import button, column, label, offer_choices, row
from wordweft_app.workspace.derived import Derived
from wordweft_app.workspace.workspace import Workspace

_DEFINITIONS = (
    "Higher is better. F1 is the share of their links that both annotators made. Cohen's kappa "
    "also allows for agreement by chance, over every source word with every target word. Both "
    "count whole words in the pairs that both have done, and possible links count as links."
)


class AgreementPanel(QWidget):
    adjudication_started = Signal(object, object)
    """The two annotations whose disputes are to be decided."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._chosen: tuple[int, ...] = ()
        self._comparing = Derived(self, workspace, self._question, lambda c: c.by_person)
        self.first, self.second = QComboBox(), QComboBox()
        for box, name in ((self.first, "First annotator"), (self.second, "Second annotator")):
            box.setAccessibleName(name)
            box.setFixedWidth(180)
            box.activated.connect(self._choose)
        self.figures, self.details = label(), label(wrap=True)
        self.details.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.figures.setFont(theme.font(15))
        self.adjudicate = button("Adjudicate", self._adjudicate, "primary")
        self.adjudicate.setToolTip(
            "Go through the links that only one of the two made, and decide."
        )
        self.settle = button("Sure if both, possible if either", self._settle)
        self.settle.setToolTip("Settles every pair that is left by this rule. It can be undone.")
        top = row(label("Agreement", "heading"), self.first, label("and"), self.second, None)
        definitions = label(_DEFINITIONS, "muted", wrap=True)
        ways = row(self.adjudicate, self.settle, None)
        self.setLayout(column(top, self.figures, self.details, ways, definitions))
        self._comparing.changed.connect(self._refresh)

    @property
    def _annotations(self) -> list[Annotation]:
        return [layer for layer in self._workspace.layers if isinstance(layer, Annotation)]

    @property
    def _rivals(self) -> tuple[Annotation, Annotation]:
        """The two that were chosen, or else the likeliest."""
        workspace, every = self._workspace, self._annotations
        known = {layer.id: layer for layer in every}
        if self._chosen and set(self._chosen) <= known.keys():
            return known[self._chosen[0]], known[self._chosen[1]]
        usual = likeliest(every, workspace.own)
        return usual[0], usual[-1]

    def _choose(self) -> None:
        self._chosen = self.first.currentData(), self.second.currentData()
        self._comparing.update()

    def _question(self) -> Request[Findings]:
        workspace, (a, b) = self._workspace, self._rivals
        if workspace.blind:
            raise WordweftError("Leave blind mode to see how far you agree with the others.")
        if a == b:
            raise WordweftError("Merge a colleague's copy, then choose two annotations here.")
        arguments = workspace.project.path, a, b
        return Request("Comparing", compare, arguments, shown=False)

    def _refresh(self) -> None:
        findings, (a, b) = self._comparing.result, self._rivals
        for box, chosen in ((self.first, a), (self.second, b)):
            offer_choices(box, [(x.name, x.id) for x in self._annotations], chosen.id)
        for way in (self.adjudicate, self.settle):
            way.setEnabled(bool(findings and findings.agreement.pairs))
        self.figures.setText("F1  –     Kappa  –")
        if not findings:
            self.details.setText(self._comparing.status)
            return
        if not (found := findings.agreement).pairs:
            self.details.setText("No pair is done in both yet.")
            return
        f1 = "–" if found.f1 is None else f"{100 * found.f1:.2f}"
        kappa = "–" if found.kappa is None else f"{found.kappa:.3f}"
        self.figures.setText(f"F1  {f1}     Kappa  {kappa}")
        project = self._workspace.project
        layer = adjudication.layer_of(project, a, b)
        left = adjudication.queue(project, layer) if layer else findings.queue
        self.details.setText(
            f"Both have done {counted(found.pairs, 'pair')}, and share {found.shared:,} of their "
            f"{found.first:,} and {found.second:,} links.\n"
            f"They differ on {counted(len(findings.queue), 'pair')}; "
            f"{len(left):,} left to adjudicate."
        )

    def _adjudicate(self) -> None:
        workspace, (a, b) = self._workspace, self._rivals
        layer = self._start(a, b, by_rule=False)
        if waiting := adjudication.queue(workspace.project, layer):
            workspace.listing.pick("To adjudicate", [*waiting.values()])
            self.adjudication_started.emit(a, b)
        else:
            workspace.told.emit(f"Nothing is left to decide: it is all in “{layer.name}”.")

    def _settle(self) -> None:
        layer = self._start(*self._rivals, by_rule=True)
        self._workspace.told.emit(f"Every pair is settled, in “{layer.name}”.")

    def _start(self, a: Annotation, b: Annotation, *, by_rule: bool) -> Annotation:
        self._workspace.perform(adjudication.adjudicate, a, b, by_rule=by_rule)
        layer = adjudication.layer_of(self._workspace.project, a, b)
        assert layer
        self._workspace.show_layer(layer.id)
        return layer
