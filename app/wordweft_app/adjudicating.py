"""The gestures that settle what two annotators disagree on, in a third annotation."""

from dataclasses import dataclass, field, replace
from functools import partial

from wordweft.analysis import annotators
from wordweft.analysis.annotators import Findings
from wordweft.edits import Edit, Gesture, SetLayer, SetWork, Status, Work, status
from wordweft.links import Alignment, Link
from wordweft.project.layers import Annotation
from wordweft_app import layering
from wordweft_app.workspace import Workspace


def verdicts(workspace: Workspace, a: Annotation, b: Annotation) -> Annotation | None:
    """The annotation in which these two are adjudicated."""
    layer = workspace.project.layers.get(workspace.project.setting(_key(a, b)))
    return layer if isinstance(layer, Annotation) else None


def _key(a: Annotation, b: Annotation) -> str:
    return f"adjudicated {min(a.id, b.id)} {max(a.id, b.id)}"


def prepare(
    workspace: Workspace, a: Annotation, b: Annotation, findings: Findings, *, settle: bool = False
) -> dict[int, int]:
    """Drafts each pair as the compromise, and returns those to be decided, with their positions.

    Pairs that they agree on are done at once; with `settle` all are. No earlier decision is lost.
    """
    project, edits = workspace.project, list[Edit]()
    if found := verdicts(workspace, a, b):
        layer = found.id
    else:
        layer = project.layers.add("Adjudicated", deleted=True)
        project.remember(**{_key(a, b): layer})
        edits.append(SetLayer(layer, "deleted", 1, 0))
        if not workspace.gold or workspace.gold.id in (a.id, b.id, workspace.own.id):
            edits += layering.new_gold(workspace, layer)
    held, waiting = project.layers.works(layer, findings.compromises), {}
    for pair, compromise in findings.compromises.items():
        before = held.get(pair)
        after = before or Work(compromise, done=pair not in findings.queue)
        if (after := replace(after, done=after.done or settle)) != before:
            edits.append(SetWork(layer, pair, before, after))
        if not after.done and pair in findings.queue:
            waiting[pair] = findings.queue[pair]
    if edits:
        workspace.apply(Gesture("Settle by rule" if settle else "Start adjudicating", tuple(edits)))
    workspace.show_layer(layer)
    return waiting


@dataclass
class Hearing:
    """The pair on screen, whose disputed links are possible ones until they are decided."""

    workspace: Workspace
    a: Annotation
    b: Annotation
    layer: int
    queue: list[int]
    """The ids of the pairs to decide."""
    left_possible: set[tuple[int, Link]] = field(default_factory=set)

    @property
    def claims(self) -> tuple[Alignment, Alignment] | None:
        """What each of them has, in the tokens on screen."""
        workspace = self.workspace
        a, b = (workspace.project.layers.work(x.id, workspace.entry.id) for x in (self.a, self.b))
        if not (a and b and workspace.layer.id == self.layer):
            return None
        cuts = workspace.shown.alignment.cuts
        return a.alignment.recut(cuts), b.alignment.recut(cuts)

    @property
    def undecided(self) -> list[Link]:
        shown, pair = self.workspace.shown, self.workspace.entry.id
        if shown.status is not Status.IN_PROGRESS or not (claims := self.claims):
            return []
        links = annotators.disputes(*claims) & shown.alignment.possible
        return sorted(link for link in links if (pair, link) not in self.left_possible)

    @property
    def finished(self) -> bool:
        work = partial(self.workspace.project.layers.work, self.layer)
        pairs = (self.workspace.entry.id, *reversed(self.queue))  # the likeliest to be open first
        return all(status(work(pair)) is Status.DONE for pair in pairs)

    def keep(self) -> None:
        self._decide("Keep a link", self.workspace.shown.alignment.linked(self.undecided[:1]))

    def drop(self) -> None:
        self._decide("Drop a link", self.workspace.shown.alignment.unlinked(self.undecided[:1]))

    def leave_possible(self) -> None:
        self.left_possible.update((self.workspace.entry.id, x) for x in self.undecided[:1])
        self._decide("Leave a link possible", self.workspace.shown.alignment)

    def side_with(self, annotator: int) -> None:
        """Decides every link that is left in this pair as one of them has it."""
        if claims := self.claims:
            rest, claim = set(self.undecided), claims[annotator]
            links = self.workspace.shown.alignment.linked(rest & claim.sure)
            name = (self.a, self.b)[annotator].name
            self._decide(f"Side with “{name}”", links.unlinked(rest - claim.links), last=True)

    def _decide(self, label: str, alignment: Alignment, *, last: bool = False) -> None:
        workspace, pair = self.workspace, self.workspace.entry.id
        if self.claims and (before := workspace.project.layers.work(self.layer, pair)):
            done = last or alignment.possible.isdisjoint(self.undecided)
            if (after := replace(before, alignment=alignment, done=done)) != before:
                workspace.apply(Gesture(label, (SetWork(self.layer, pair, before, after),)))
            if not done:
                workspace.refresh()
                return
        self.left_possible.clear()
        workspace.listing.step(1)
