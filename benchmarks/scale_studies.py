"""The part of `scale.py` that times the studies, through the API, the commands and the window.

Each way gets its own copy of the project. Its source has seeded tags, and its set one other member.
"""

import os
import shutil
import tempfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from common import report, seconds
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog
from timing import command, in_new_process, settle, stalled

import wordweft
from wordweft.analysis.lookup import Lookup
from wordweft.analysis.sampling import RandomSample
from wordweft.analysis.saved_queries import SavedQuery
from wordweft.corpus import UPOS, Tags
from wordweft.links import Side
from wordweft.operations import coding
from wordweft.operations.export import Export
from wordweft.operations.projection import Cargo, Projection
from wordweft.project.project import Project, Scope
from wordweft.sets import members
from wordweft_app.background.jobs import Request
from wordweft_app.features.concordance.page import ConcordancePage
from wordweft_app.features.projection import projector
from wordweft_app.shell.application import prepare
from wordweft_app.shell.window import Window
from wordweft_app.widgets.preferences import preferences

PATTERN = 'source: [tag="ADP"] [tag="NOUN"]'
"""It finds about one place in every tenth pair."""
LAYER = "My links"


def get_ready(path: Path, member: Path) -> None:
    with Project.open(path) as project, project.transaction():
        for entries in project.pairs.chunks():
            tags = [(entry.id, _seeded_tags(entry.pair.source.tokens)) for entry in entries]
            project.pairs.store_tags(Side.SOURCE, tags)
        coding.add_column(project, "Kind", ["suffix", "nothing"])
        members.add(project, [members.identify(member)])


def _seeded_tags(words: tuple[str, ...]) -> Tags:
    return Tags(
        tuple(UPOS[zlib.crc32(word.encode()) % len(UPOS)] for word in words), "UPOS", "file"
    )


def by_the_api(path: Path) -> None:
    studies: dict[str, Callable[[], object]] = {
        "search": partial(wordweft.search, path, PATTERN),
        "sample": partial(wordweft.sample, path, PATTERN, 100),
        "code": partial(wordweft.code, path, PATTERN, column="Kind", category="suffix"),
        "crosstab": partial(wordweft.crosstab, path, PATTERN, rows="Kind", columns="shape"),
        "link table": partial(
            wordweft.export, path, path.with_name("a.link-table.csv"), layer=LAYER
        ),
        "report": partial(wordweft.report, path, layer=LAYER),
        "project": partial(wordweft.project_tags, path, tags=True, layer=LAYER),
        "renderings": partial(wordweft.renderings, path),
    }
    report("  studies, API: s", ", ".join(f"{k} {seconds(v):.2f}" for k, v in studies.items()))


def by_commands(path: Path) -> None:
    studies: dict[str, tuple[str | Path, ...]] = {
        "search": ("search", path, PATTERN),
        "sample": ("sample", path, PATTERN, "--size", "100"),
        "code": ("code", path, PATTERN, "--column", "Kind", "--category", "suffix"),
        "crosstab": ("crosstab", path, PATTERN, "--rows", "Kind", "--columns", "shape"),
        "link table": ("convert", path, "-o", path.with_name("a.link-table.csv"), "--layer", LAYER),
        "report": ("report", path, "--layer", LAYER),
        "project": ("project", path, "--tags", "--layer", LAYER),
        "renderings": ("sets", "renderings", path),
    }
    figures = (f"{name} {command(*words):.2f}" for name, words in studies.items())
    report("  studies, command line: s", ", ".join(figures))


def in_the_window(path: Path) -> None:
    prepare(QApplication([]))
    preferences().keep_learning = False
    (window := Window()).show()
    window.open_project(path)
    assert window.explorer
    explorer, workspace = window.explorer, window.explorer.workspace
    window.guard.back_up()
    report("  studies, window: backup and matching, s (stall, ms)", stalled(explorer, lambda: None))
    page: ConcordancePage = explorer.turn_to("Concordance")
    settle(explorer)

    def code() -> None:
        page.coding.widen.click()
        page.results.lines.tick_all(True)
        QTest.keyClicks(page.results.lines, "1")

    export = Export(path, workspace.own, Scope.SUGGESTED)
    arguments = path.with_name("a.csv"), "link-table", workspace.size
    ways = [Projection(Cargo.TAGS, Side.SOURCE, workspace.own.id, Cargo.TAGS.usual_rule)]
    studies: dict[str, Callable[[], object]] = {
        "search": partial(page.coding.ask, SavedQuery(Lookup(PATTERN))),
        "sample": partial(page.coding.subset.show_sample, RandomSample(100)),
        "code": code,
        "crosstab": page.coding.cross.click,
        "link table": partial(
            workspace.start, Request("Exporting", export.write, arguments, in_worker=True)
        ),
        "report": partial(explorer.turn_to, "Report"),
        "project": partial(projector.project, window, workspace, ways, None),
        "renderings": partial(explorer.turn_to, "Translations"),
    }
    figures = []
    for name, work in studies.items():
        figures.append(f"{name} {stalled(explorer, work)}")
        for dialog in window.findChildren(QDialog):
            dialog.close()
        if name in ("crosstab", "report"):  # or the page would follow the later changes
            explorer.pages.setCurrentIndex(0)
    report("  studies, window: s (stall, ms)", ", ".join(figures))
    window.close()


def measure(path: Path, member: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        get_ready(ready := Path(shutil.copy(path, folder)), member)
        for way in by_the_api, by_commands, in_the_window:
            with tempfile.TemporaryDirectory() as scratch:
                os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = scratch
                copy = Path(shutil.copy(ready, scratch))
                os.sync()
                in_new_process(way, copy)
