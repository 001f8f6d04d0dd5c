"""Interlinear text for many layers: a row of partners each, in which differences stand out."""

from wordweft.links import Alignment, Token
from wordweft_app.drawing.canvas import as_link
from wordweft_app.drawing.interlinear_view import InterlinearView
from wordweft_app.features.compare.deck import grouped
from wordweft_app.workspace.shown import Shown
from wordweft_app.workspace.workspace import Workspace


class LayerStack(InterlinearView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, self._read)
        self.setAccessibleName("Partners in each layer")
        self._subject: object = None
        self._leaders: list[int] = []

    def describe(self, tokens: tuple[Token, ...]) -> str:
        link = as_link(tokens) if len(tokens) > 1 else None
        holders = [name for name, shown in self.stacked.items() if link in shown.alignment.links]
        return "\n".join([super().describe(tokens), *holders])

    def _read(self) -> Shown:
        workspace = self.workspace
        layers = workspace.comparison.shown(workspace.layers)
        subject = workspace.entry.id, [layer.id for layer in layers]
        leaders = self._leaders if subject == self._subject else []
        groups = grouped(workspace, layers, leaders, by_scores=False)
        groups = [group for group in groups if not group.blank] or groups
        self._subject, self._leaders = subject, [group.layers[0].id for group in groups]
        stacked = {" = ".join(x.name for x in group.layers): group.shown for group in groups}
        links = frozenset().union(*(shown.alignment.links for shown in stacked.values()))
        cuts = workspace.shown.alignment.cuts
        together = Shown(workspace.shown.pair, Alignment(links, cuts=cuts))
        if stacked != self.stacked:
            self.stacked, self.shown = stacked, together
            self.arrange()
        return together
