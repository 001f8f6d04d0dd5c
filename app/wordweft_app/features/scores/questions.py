"""What the Runs page works out in the background, and what that needs."""

from collections.abc import Sequence
from pathlib import Path

from wordweft.analysis import agreement
from wordweft.errors import WordweftError
from wordweft.experiment.scores import Scoreboard, measure, signed
from wordweft.project.layers import Run
from wordweft_app.background.child import Report
from wordweft_app.background.jobs import Request
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace.derived import Question
from wordweft_app.workspace.workspace import Workspace


def scoring(workspace: Workspace) -> Request[Scoreboard]:
    project, runs = workspace.project, workspace.runs
    if not (runs and workspace.gold and workspace.gold.done):
        raise WordweftError("Scores need gold: import pairs with links, or mark some pairs done.")
    if project.tally.behind:
        raise WordweftError("Counting the links…")
    if not any(workspace.counts(run).pairs for run in runs):
        raise WordweftError("No run has reached a pair with gold yet.")
    sure_only = not preferences().count_possible
    return Question(
        "Working out intervals and tests", _score, (project.path, runs, sure_only), len(runs)
    )


def agreeing(workspace: Workspace) -> Request[dict[frozenset[int], float]]:
    if len(runs := workspace.runs) < 2:
        raise WordweftError("Make two runs with Align to see how far they agree.")
    return Question(
        "Comparing", agreement.pairwise, (workspace.project.path, runs), total=workspace.size
    )


def _score(path: Path, runs: Sequence[Run], sure_only: bool, report: Report) -> Scoreboard:
    """The figures go ahead of their signatures, which take longer."""
    report(board := measure(path, runs, report, sure_only=sure_only))
    return signed(board)
