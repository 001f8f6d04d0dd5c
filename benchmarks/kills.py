"""Kills the window at random moments in edits, imports, runs and exports, and checks the files.

python benchmarks/kills.py [KILLS]
"""

import multiprocessing
import os
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from PySide6.QtWidgets import QApplication

import wordweft
from wordweft import Corpus, Pair
from wordweft.formats import writer
from wordweft.links import Side
from wordweft.operations import derived_runs, mend
from wordweft.project import versions
from wordweft.project.project import Project, Scope
from wordweft_app.background.jobs import Job, Request
from wordweft_app.features.align.runner import Runner
from wordweft_app.features.import_export import additions
from wordweft_app.shell.application import prepare
from wordweft_app.shell.window import Window
from wordweft_app.workspace import link_gestures

SIZE, WORDS = 600, 8
TEXT = [Pair.tokenized(f"s{n} " * WORDS, f"t{n} " * WORDS) for n in range(SIZE)]
CORPUS = Corpus(tuple(TEXT), (None,) * SIZE)


def work(folder: Path, seed: int, told: Connection) -> None:
    """Edits without end, beside one kind of other work, and tells of each edit that is shown."""
    os.setsid()
    prepare(application := QApplication(["wordweft", "-platform", "offscreen"]))
    (window := Window()).open_project(path := folder / "a.weft")
    assert window.explorer
    workspace, aligning, chance = (
        window.explorer.workspace,
        window.explorer.findChildren(Runner)[0],
        random.Random(seed),
    )

    def export(_: object) -> None:
        with Project.open(path) as project:
            writer.write(project.export(project.own, Scope.SUGGESTED), folder / "out.tsv", "tsv")

    def create(_: object) -> None:
        Project.create(folder / f"new-{chance.random()}.weft", CORPUS).close()

    def retype() -> None:
        plan = mend.retype(workspace.entry, Side.SOURCE, 1, f"w{chance.random()}")
        workspace.perform(mend.carry_out, plan)

    (links := folder / "links.txt").write_text("0-0\n" * workspace.size)
    others: list[tuple[str, Callable[[], object]]] = [
        ("export", lambda: workspace.start(Request("Exporting", export))),
        ("import", lambda: workspace.start(Request("Importing", create))),
        ("run", lambda: aligning.start([derived_runs.outside(links)])),
        ("append", lambda: additions.add_pairs(workspace, CORPUS, [])),
        ("mend", retype),
    ]
    name, start = others[seed % len(others)]
    told.send(name)
    while True:
        if not any(job.running for job in workspace.findChildren(Job)):
            start()
        workspace.show_layer(workspace.own.id)
        workspace.go_to(chance.randrange(SIZE))
        link = chance.randrange(WORDS), chance.randrange(WORDS)
        if link not in workspace.shown.alignment.sure:
            link_gestures.toggle(workspace, [link])
            assert link in workspace.shown.alignment.sure
            told.send((workspace.entry.position, link))
        application.processEvents()


def trial(folder: Path, seed: int) -> tuple[str, int]:
    """Returns what else was going on, and how many edits were shown and then found."""
    Project.create(folder / "a.weft", CORPUS).close()
    heard, told = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=work, args=(folder, seed, told))
    child.start()
    told.close()
    name, shown = heard.recv(), []
    time.sleep(random.Random(seed).uniform(0, 1.5 if name == "run" else 0.5))
    assert child.is_alive()
    assert child.pid
    os.killpg(child.pid, signal.SIGKILL)
    child.join()
    with suppress(EOFError):
        while heard.poll():
            shown.append(heard.recv())
    for path in folder.glob("*.weft"):
        with Project.open(path) as project:
            versions.check(project.database)
            assert len(project.pairs) % SIZE == 0
            for position, link in shown if path.stem == "a" else ():
                links = project.layers.alignment(project.own, project.pairs[position].id)
                assert links
                assert link in links.sure
    if (folder / "out.tsv").exists():
        assert len(wordweft.read(folder / "out.tsv", links_from=0).pairs) == SIZE
    return name, len(shown)


def main(kills: int) -> None:
    during, edits = Counter[str](), 0
    for seed in range(kills):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = folder
            name, found = trial(Path(folder), seed)
        during[name] += 1
        edits += found
    print(f"{kills} kills ({dict(during)}): every project opened, with all {edits} edits shown.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
