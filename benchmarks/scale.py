"""Every feature at every size, through the window, the command line and the API. Needs a display.

python benchmarks/scale.py DATA_FOLDER [FOLDER_THAT_KEEPS_THE_PROJECTS [PAIRS ...]]

The text is Telugu and Tamil verses, cut to length. Links are seeded noise along the diagonal.
"""

import os
import random
import shutil
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import scale_studies
from common import data_folder, report, seconds, write_bible
from PySide6.QtWidgets import QApplication
from timing import command, in_new_process, stalled

import wordweft
from wordweft.links import Link, Side, Token
from wordweft.operations import layers, mend
from wordweft.predictions import Heatmap, Prediction
from wordweft.project.project import Project
from wordweft.project.queries import Filter, Order, Query
from wordweft.project.results import Result
from wordweft_app.features.browse.panel import PairsPanel
from wordweft_app.shell.application import prepare
from wordweft_app.shell.window import Window
from wordweft_app.widgets.preferences import preferences
from wordweft_app.workspace import link_gestures


@dataclass(frozen=True)
class Case:
    pairs: int
    words: int = 30
    layers: int = 3
    """An annotation, a gold for every pair, and runs."""

    def __str__(self) -> str:
        return f"{self.pairs:,} pairs of {self.words} words, {self.layers} layers"


CASES = (
    *(Case(pairs) for pairs in (10, 1_000, 30_000, 300_000)),
    *(Case(1_000, words) for words in (5, 150)),
    *(Case(1_000, layers=layers) for layers in (2, 20)),
)


def noise(words: int, chance: random.Random) -> list[Link]:
    return [(n, (n + (chance.random() < 0.2)) % words) for n in range(words)]


def write_text(data: Path, path: Path, case: Case) -> None:
    chance = random.Random(0)
    verses = write_bible(data, path.parent, 30_481)
    sides = [cycle(file.read_text(encoding="utf-8").split()) for file in verses]
    with path.open("w", encoding="utf-8") as file:
        for _ in range(case.pairs):
            links = " ".join(f"{i}-{j}" for i, j in noise(case.words, chance))
            print(
                *(" ".join(islice(side, case.words)) for side in sides), links, sep="\t", file=file
            )


def build(text: Path, path: Path, case: Case) -> None:
    chance = random.Random(1)
    with Project.create(path, wordweft.read(text)) as project:
        for n in range(case.layers - 2):
            run = project.results.add_run(f"Run {n}", "weft", {"model": "", "threshold": 0.4}, "")
            ids = project.pairs.ids()
            for first in range(0, len(ids), 5000):
                results = []
                for at, pair in enumerate(ids[first : first + 5000], first):
                    scores = {link: chance.uniform(0.3, 1) for link in noise(case.words, chance)}
                    heatmap = Heatmap.of_scores(scores, (case.words,) * 2) if at < 200 else None
                    results.append(
                        Result(run, pair, 0, Prediction(scores, heatmap, chance.random()))
                    )
                project.results.store(results)
        if project.layers.runs:
            project.results.suggest(project.own.id, project.layers.runs[0].id)
        project.remember(layer=project.own.id)


def import_by_the_api(text: Path, path: Path) -> None:
    took = seconds(lambda: Project.create(path, wordweft.read(text)).close())
    report("  API: import, s", f"{took:.2f}")


def in_the_window(path: Path, case: Case) -> None:
    prepare(QApplication([]))
    preferences().keep_learning = False
    (window := Window()).show()

    def drawn(work: Callable[[], object]) -> float:
        return 1000 * (seconds(work) + seconds(QApplication.processEvents))

    def reopen() -> float:
        window.close_project()
        QApplication.processEvents()
        return drawn(partial(window.open_project, path))

    times = {"open": [reopen() for _ in range(7)]}
    assert window.explorer
    explorer, workspace = window.explorer, window.explorer.workspace
    window.guard.back_up()
    report("  window: first backup, s (stall, ms)", stalled(explorer, lambda: None))
    for n in range(40):
        for name, move in {
            "hover": partial(workspace.point_at, Token(Side.SOURCE, 1)),
            "edit": partial(link_gestures.toggle, workspace, [(0, 2)]),
            "done": partial(link_gestures.finish, workspace),
            "step": partial(workspace.go_to, (2 * n + 2) % case.pairs),
        }.items():
            times.setdefault(name, []).append(drawn(move))
    report("  window: median ms", ", ".join(f"{k} {median(v):.1f}" for k, v in times.items()))
    word = workspace.entry.pair.target.tokens[1]
    browsing: dict[str, Callable[[], object]] = {
        "search": partial(workspace.listing.ask, Query(word)),
        "filter": partial(workspace.listing.ask, Query(filter=Filter.NOT_DONE)),
        "sort": partial(workspace.listing.ask, Query(order=Order.WORST)),
        "scroll": explorer.findChildren(PairsPanel)[0].table.scrollToBottom,
        "show all": partial(workspace.listing.ask, Query()),
    }

    def set_threshold() -> None:
        for run in workspace.runs[:1]:
            workspace.perform(layers.set_threshold, run, 0.5)

    def count_every_pair() -> None:
        explorer.turn_to("Lexicon").counter.choose(suggestions=True, sure_only=False)

    others: dict[str, Callable[[], object]] = {
        "edit a word": lambda: workspace.perform(
            mend.carry_out, mend.retype(workspace.entry, Side.SOURCE, 0, "word")
        ),
        "split a pair": lambda: workspace.perform(
            mend.carry_out, mend.split(workspace.entry, (2, 2))
        ),
        "undo that": workspace.undo,
        "threshold": set_threshold,
        "Compare": partial(setattr, preferences(), "views", "Compare"),
        **{name: partial(explorer.turn_to, name) for name in ("Runs", "Report", "Team")},
        "Lexicon": count_every_pair,
        "Concordance": lambda: explorer.turn_to("Concordance").look_up(word, Side.TARGET),
    }
    for features in (browsing, others):
        figures = (f"{name} {stalled(explorer, work)}" for name, work in features.items())
        report("  window: s (stall, ms)", ", ".join(figures))
        peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
        report("  window: peak memory so far, MB", f"{int(peak) / 1000:.0f}")
    window.close()


def on_the_command_line(text: Path, path: Path, folder: Path) -> None:
    commands = {
        "export": ("convert", path, "-o", folder / "out.tsv"),
        "convert": ("convert", text, "--format", "jsonl", "-o", folder / "out.jsonl"),
        "score": ("score", text, folder / "out.tsv"),
        "lexicon": ("lexicon", text),
        "figure": ("figure", path, "--pair", "3", "-o", folder / "out.pdf"),
    }
    times = {name: command(*words) for name, words in commands.items()}
    report("  command line: s", ", ".join(f"{name} {took:.2f}" for name, took in times.items()))


def main(data: Path, kept: Path, sizes: Sequence[int]) -> None:
    for case in [Case(pairs) for pairs in sizes] or CASES:
        report(str(case), "")
        text, path, member = (kept / f"{case}{end}" for end in (".tsv", ".weft", " beside.weft"))
        if not path.exists():
            write_text(data, text, case)
            build(text, path, case)
        member.unlink(missing_ok=True)
        in_new_process(import_by_the_api, text, member)
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = scratch
            on_the_command_line(text, path, Path(scratch))
            copy = Path(shutil.copy(path, scratch))
            os.sync()
            in_new_process(in_the_window, copy, case)
        if case.layers > 2:  # the studies count a run's suggestions
            scale_studies.measure(path, member)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        kept = Path(sys.argv[2] if sys.argv[2:] else folder)
        kept.mkdir(parents=True, exist_ok=True)
        main(data_folder(), kept, list(map(int, sys.argv[3:])))
