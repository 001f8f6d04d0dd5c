"""What the scores mean, and what a reader must know to trust them, wherever they are shown."""

from collections.abc import Sequence

from wordweft.text.wording import counted

MEANINGS = {
    "P": "Precision: the percentage of the layer's links that the gold has too. Higher is better.",
    "R": "Recall: the percentage of the gold's sure links that the layer has. Higher is better.",
    "F1": "Precision and recall in one number, from 0 to 100. Higher is better.",
    "AER": "Alignment error rate: wrong and missed links, from 0 to 100. Lower is better.",
}
"""By a score's heading."""
LEARNED_RUNS = "A learned run is cross-validated: Weft never aligns a pair that it learned from."


def too_good(runs: Sequence[str], pairs: int) -> str:
    """People leave some of a run's errors in place, and those then count as correct."""
    names, whose = " and ".join(f"“{run}”" for run in runs), "their" if runs[1:] else "its"
    gold = f"the gold of {counted(pairs, 'pair')}"
    return f"The scores of {names} are too good, because {gold} began as {whose} suggestions."
