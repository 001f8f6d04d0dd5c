"""Describing what a figure shows, and how. Nothing here needs Qt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

from wordweft.corpus import Pair
from wordweft.edits import status
from wordweft.errors import WordweftError
from wordweft.links import Alignment, Token
from wordweft.project.layers import Annotation, Layer, Run
from wordweft.project.pairs import Entry
from wordweft.project.project import Project
from wordweft_app.workspace.shown import Mark, Shown


class FigureView(Enum):
    DIAGRAM = "diagram"
    INTERLINEAR = "interlinear"
    HEATMAP = "heatmap"
    GRID = "grid"
    DIFFERENCE = "difference"


LAYOUTS = {"auto": "Rows, unless the pair is long", "rows": "Two rows", "columns": "Two columns"}
PARTNERS = {"target": "Under the target", "source": "Under the source", "both": "Under both"}
ROWS = {"roman": "Romanisation", "morphemes": "Morphemes", "gloss": "Glosses", "tags": "Tags"}


def token_name(token: Token) -> str:
    """Such as s1 for the first source token."""
    return f"{'st'[token.side]}{token.place + 1}"


@dataclass(frozen=True, slots=True)
class FigureStyle:
    view: FigureView = FigureView.DIAGRAM
    layout: str = "auto"
    rows: frozenset[str] = frozenset()
    """What a diagram or interlinear text shows with each word."""
    legend: bool = True
    dark: bool = False
    partnered: str = "target"


@dataclass(frozen=True, slots=True)
class FigurePanel:
    """One layer's part of a figure."""

    name: str
    shown: Shown
    state: str = ""
    """Said of links that are not the finished work of the layer that shows them."""

    @classmethod
    def blank(cls, name: str, pair: Pair) -> "FigurePanel":
        return cls(name, Shown(pair), "no links yet")

    @property
    def title(self) -> str:
        return f"{self.name} ({self.state})" if self.state else self.name


@dataclass(frozen=True, slots=True)
class PairFigure:
    number: int
    """Of the pair, from 1."""
    pair: Pair
    layers: tuple[FigurePanel, ...]

    def check_drawable(self) -> None:
        if not all(self.pair.shape):
            raise WordweftError(f"A side of pair {self.number:,} is empty, so it has no figure.")

    def cautions(self, view: FigureView) -> list[str]:
        """What its maker should know, and a figure without titles would not tell."""
        notes = [f"{panel.name}: {panel.state}." for panel in self.layers if panel.state]
        if view is FigureView.HEATMAP:
            bare = (panel.name for panel in self.layers if not panel.shown.prediction.heatmap)
            notes += [f"{name} has no scores here, so only links are drawn." for name in bare]
        return notes

    def panels(self, view: FigureView) -> tuple[FigurePanel, ...]:
        if view is FigureView.INTERLINEAR and len(self.layers) > 1:
            return tuple(map(self._cut_alike, self.layers))
        if view is not FigureView.DIFFERENCE:
            return self.layers
        if len(self.layers) != 2:
            raise WordweftError(f"A difference is of two layers, not {len(self.layers)}.")
        a, b = (panel.shown.alignment for panel in self.layers)
        cuts = a.cuts | b.cuts
        return (FigurePanel("", Shown(self.pair.cut(cuts), a.recut(cuts), rival=b.recut(cuts))),)

    def _cut_alike(self, panel: FigurePanel) -> FigurePanel:
        """Layers that share one sentence have every cut that any of them has."""
        cuts = frozenset(cut for layer in self.layers for cut in layer.shown.alignment.cuts)
        shown = Shown.of(self.pair, panel.shown.alignment.recut(cuts), panel.shown.gold)
        return FigurePanel(panel.name, shown, panel.state)

    def key(self, view: FigureView) -> dict[Mark, str]:
        """The words for each kind of link that is drawn. Sure links alone need none."""
        marks = {mark for panel in self.panels(view) for mark in panel.shown.marks.values()}
        if view is FigureView.INTERLINEAR and len(self.layers) > 1:
            marks.discard(Mark.MISSED)  # each row has only its layer's own links
        words = {mark: mark.value for mark in Mark if mark in marks and marks != {Mark.SURE}}
        if {Mark.SURE, Mark.CORRECT} <= marks:  # they look the same
            words[Mark.SURE] = f"{Mark.SURE.value} or {words.pop(Mark.CORRECT)}"
        elif Mark.SURE in words:  # a run's links look the same, and nobody is sure of those
            words[Mark.SURE] = "link"
        for mark, panel in zip((Mark.ONLY_A, Mark.ONLY_B), self.layers, strict=False):
            if mark in marks:
                words[mark] = f"only in {panel.name}"
        return words


@dataclass(frozen=True, slots=True)
class FigureSubject:
    """Which of a project's pairs and layers are drawn."""

    positions: Sequence[int]
    layers: tuple[Layer, ...]
    gold: Annotation | None = None
    """Links are marked as correct, wrong or missed against its done pairs."""
    count_possible: bool = True

    def read(self, project: Project) -> Iterator[PairFigure]:
        for position in self.positions:
            entry = project.pairs[position]
            panels = tuple(self._panel(project, entry, layer) for layer in self.layers)
            yield PairFigure(position + 1, entry.pair, panels)

    def _panel(self, project: Project, entry: Entry, layer: Layer) -> FigurePanel:
        layers, run = project.layers, project.layers.run_behind(layer)
        if (alignment := layers.alignment(layer, entry.id)) is None:
            return FigurePanel.blank(layer.name, entry.pair)
        prediction = layers.prediction(run.id, entry.id, heatmap=True) if run else None
        truth = layers.work(self.gold.id, entry.id) if self.gold and self.gold != layer else None
        gold = truth.alignment.on_words() if truth and truth.done else None
        if gold and not self.count_possible:
            gold = Alignment(gold.sure)
        shown = Shown.of(entry.pair, alignment, gold, prediction)
        if isinstance(layer, Run):
            return FigurePanel(layer.name, shown)
        if work := layers.work(layer.id, entry.id):
            return FigurePanel(layer.name, shown, "" if work.done else status(work).value)
        return FigurePanel(layer.name, shown, f"suggested by {run.name}" if run else "")
