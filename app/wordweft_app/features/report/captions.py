"""What a reader must know to trust a report, and what to do when there is none."""

from wordweft.analysis.report.tables import LayerReport
from wordweft.project.layers import Run
from wordweft.scoring.explanations import too_good
from wordweft.scoring.metrics import percent
from wordweft_app.features.report.subject import ReportSubject
from wordweft_app.workspace.workspace import Workspace


def figures(report: LayerReport) -> str:
    if not (counts := report.counts):
        return ""
    named = {"Precision": counts.precision, "Recall": counts.recall, "F1": counts.f1}
    named["Error rate (AER)"] = counts.aer
    return "     ".join(f"{name} {percent(figure)}" for name, figure in named.items())


def notes(workspace: Workspace, subject: ReportSubject, report: LayerReport) -> str:
    layer, said = subject.layer, [*filter(None, (report.coverage, report.caution))]
    if subject.among:
        said.insert(0, "Only the studied pairs are counted.")
    if subject.gold:
        if subject.sure_only:
            said.append("The gold's possible links are not counted.")
        if not isinstance(layer, Run) and layer.base and layer.done < report.pairs:
            said.append("Suggestions are scored too.")
        if seeded := workspace.project.tally.total(layer.id).seeded:
            said.append(too_good([layer.name], seeded))
    if workspace.blind:
        said.append("Errors are not shown in blind mode.")
    elif not workspace.gold:
        said.append("To see errors, show an annotation and choose Layer > Use as gold.")
    elif not workspace.gold.done:
        said.append(f"To see errors, mark some pairs done in “{workspace.gold.name}”, the gold.")
    elif not workspace.runs and not subject.gold:
        said.append("To see errors, press Align to make a run.")
    return " ".join([*said, "Click a bar or a number, or press Enter on it, to open its pairs."])


def nothing(subject: ReportSubject) -> str:
    name = f"“{subject.layer.name}”"
    if subject.among:
        return "The studied pairs have nothing to count here. Untick “Study only” above the list."
    if subject.gold:
        return f"{name} has no links for the pairs that have gold. Show another layer, or Align."
    if isinstance(subject.layer, Run):
        return f"{name} has not aligned any pair yet."
    return f"{name} has no links yet. Link some words, or press Align to make a run."
