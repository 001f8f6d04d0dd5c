"""Which layer a report is of, and against what."""

from typing import NamedTuple

from wordweft.project.layers import Layer, Run
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace.workspace import Workspace


class ReportSubject(NamedTuple):
    layer: Layer
    gold: Layer | None = None
    """With none, the report describes the languages."""
    sure_only: bool = False
    done_only: bool = False
    """Whether a description leaves out the pairs that are not done."""
    among: tuple[int, ...] | None = None

    @property
    def ids(self) -> tuple[object, ...]:
        """While these stay the same, an older report can stand in until a new one is ready."""
        return self.layer.id, self.gold.id if self.gold else None, self.done_only, self.among

    @property
    def title(self) -> str:
        if self.gold:
            return f"Errors of “{self.layer.name}” against “{self.gold.name}”"
        part = "done pairs" if self.done_only else "links"
        return f"The two languages, from the {part} of “{self.layer.name}”"


def subjects(workspace: Workspace) -> list[ReportSubject]:
    """Of the layer that is shown. A run stands in for the gold, or for an unbegun annotation."""
    shown = workspace.layer
    gold = workspace.gold if workspace.gold and workspace.gold.done else None
    stand_in = workspace.run or next(iter(workspace.runs), gold or shown)
    begun = shown if isinstance(shown, Run) or shown.done else stand_in
    scored = stand_in if begun == gold else begun
    found = [ReportSubject(shown if workspace.run else begun)]  # its suggestions count
    if not isinstance(shown, Run) and 0 < shown.done < workspace.size:
        found.append(ReportSubject(shown, done_only=True))
    if gold and scored != gold:
        found.insert(0, ReportSubject(scored, gold, not preferences().count_possible))
    return [each._replace(among=workspace.listing.studied) for each in found]
