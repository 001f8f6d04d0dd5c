"""Two annotators' agreement, and the ways to settle the rest."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QWidget

from wordweft.analysis import annotators
from wordweft.analysis.annotators import Findings
from wordweft.project.layers import Annotation
from wordweft_app import adjudicating, theme
from wordweft_app.adjudicating import Hearing
from wordweft_app.jobs import Job
from wordweft_app.widgets import button, column, counted, label, offer_choices, row
from wordweft_app.workspace import Workspace

_DEFINITIONS = (
    "Over the pairs that both have done, on whole words, with sure and possible links alike. "
    "F1 is twice the shared links over the sum of both annotators' links. Kappa is Cohen's, with "
    "every source word and target word as one item that is linked or not."
)


class AgreementPanel(QWidget):
    hearing_opened = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._job: Job | None = None
        self._findings: Findings | None = None
        self.first, self.second = QComboBox(), QComboBox()
        for box, name in ((self.first, "First annotator"), (self.second, "Second annotator")):
            box.setAccessibleName(name)
            box.setFixedWidth(180)
            box.activated.connect(self._measure)
        self.figures, self.details = label(), label(wrap=True)
        self.figures.setFont(theme.font(15))
        self.adjudicate = button("Adjudicate", self._adjudicate, "primary")
        self.settle = button("Sure if both, possible if either", self._settle)
        self.settle.setToolTip("Settles every pair that is left by this rule. It can be undone.")
        top = row(label("Agreement", "heading"), self.first, label("and"), self.second, None)
        definitions = label(_DEFINITIONS, "muted", wrap=True)
        ways = row(self.adjudicate, self.settle, None)
        self.setLayout(column(top, self.figures, self.details, ways, definitions))
        workspace.edited.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        annotations = [x for x in self._workspace.layers if isinstance(x, Annotation)]
        likely = [x.id for x in sorted(annotations, key=lambda layer: not layer.done)]
        chosen = [box.currentData() for box in (self.first, self.second)]
        if not set(chosen) <= set(likely) or chosen[0] == chosen[1]:
            chosen = (likely * 2)[:2]
        for box, layer in zip((self.first, self.second), chosen, strict=True):
            offer_choices(box, [(x.name, x.id) for x in annotations], layer)
        self._measure()

    @property
    def _rivals(self) -> tuple[Annotation, Annotation]:
        known = {x.id: x for x in self._workspace.layers if isinstance(x, Annotation)}
        return known[self.first.currentData()], known[self.second.currentData()]

    def _measure(self) -> None:
        if self._job:
            self._job.cancel()
        workspace, (a, b) = self._workspace, self._rivals
        self._show(None)
        if workspace.blind:
            self.details.setText("Leave blind mode to see how far you agree with the others.")
        elif a == b:
            self.details.setText("Merge a colleague's copy, then choose two annotations here.")
        else:
            self.details.setText("Comparing…")
            work = partial(annotators.compare, workspace.project.path, a, b)
            self._job = Job(workspace, "Comparing", work, on_result=self._show)

    def _show(self, findings: Findings | None) -> None:
        self._findings = findings
        for way in (self.adjudicate, self.settle):
            way.setEnabled(bool(findings and findings.compromises))
        self.figures.setText("F1  –     Kappa  –")
        if not findings:
            return
        found, (a, b) = findings.agreement, self._rivals
        if not found.pairs:
            self.details.setText("No pair is done in both yet.")
            return
        f1 = "–" if found.f1 is None else f"{100 * found.f1:.2f}"
        kappa = "–" if found.kappa is None else f"{found.kappa:.3f}"
        self.figures.setText(f"F1  {f1}     Kappa  {kappa}")
        verdicts = adjudicating.verdicts(self._workspace, a, b)
        settled = self._workspace.project.layers.done_pairs(verdicts.id) if verdicts else ()
        self.details.setText(
            f"Both have done {counted(found.pairs, 'pair')}, and share {found.shared:,} of their "
            f"{found.first:,} and {found.second:,} links. "
            f"They differ on {counted(len(findings.queue), 'pair')}; "
            f"{len(findings.queue.keys() - set(settled)):,} left to adjudicate."
        )

    def _adjudicate(self) -> None:
        assert self._findings
        workspace, (a, b) = self._workspace, self._rivals
        if waiting := adjudicating.prepare(workspace, a, b, self._findings):
            workspace.listing.pick("To adjudicate", waiting)
            self.hearing_opened.emit(Hearing(workspace, a, b, workspace.layer.id))
        else:
            workspace.told.emit(
                f"Nothing is left to decide: it is all in “{workspace.layer.name}”."
            )

    def _settle(self) -> None:
        assert self._findings
        adjudicating.prepare(self._workspace, *self._rivals, self._findings, settle=True)
        self._workspace.told.emit(f"Every pair is settled, in “{self._workspace.layer.name}”.")
