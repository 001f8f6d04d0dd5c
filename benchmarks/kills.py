"""Kills the window at random moments in edits and in each kind of long work, and checks the files.

python benchmarks/kills.py [KILLS]
"""

import multiprocessing
import os
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from typing import NamedTuple
from zipfile import ZipFile

from PySide6.QtWidgets import QApplication, QMessageBox

import wordweft
from wordweft import Alignment, Corpus, Pair, Sentence
from wordweft.analysis.lookup import Lookup
from wordweft.analysis.saved_queries import SavedQuery
from wordweft.codes import CodedWords
from wordweft.corpus import Tags
from wordweft.links import Side
from wordweft.operations import annotate, coding, derived_runs, label, layers, mend, projection
from wordweft.operations.export import Export
from wordweft.operations.projection import Cargo, Projection
from wordweft.predictions import Prediction
from wordweft.project import versions
from wordweft.project.project import LONG, Project, Scope
from wordweft.project.results import Result
from wordweft.sets import members
from wordweft_app.background.jobs import Job, Request
from wordweft_app.features.align.runner import Runner
from wordweft_app.features.import_export import additions
from wordweft_app.features.projection import projector
from wordweft_app.shell.application import prepare
from wordweft_app.shell.window import Window
from wordweft_app.workspace import link_gestures
from wordweft_app.workspace.workspace import Workspace

SIZE, WORDS = 600, 8
"""The first `SIZE` pairs are edited. Any after them are shifted and split."""
TASKS = (
    *("export", "coding", "shift", "mend", "set", "import", "run", "append"),
    *("split", "threshold", "projection", "link table"),
)
EDITS = ("link", "code", "query", "span", "tag")
LAST = WORDS - 1


class Place(NamedTuple):
    """What an edit changes."""

    file: str
    kind: str
    position: int = 0
    word: int = 0


def corpus(size: int) -> Corpus:
    tags, pairs = Tags(("NOUN",) * WORDS, "UPOS", "file"), []
    for n in range(size):
        source, target = (Sentence.tokenized(" ".join([f"{x}{n}"] * WORDS)) for x in "st")
        pairs.append(Pair(replace(source, tags=tags), target))
    gold = Alignment(frozenset((n, n) for n in range(WORDS)))
    return Corpus(tuple(pairs), tuple(gold if n < SIZE else None for n in range(size)))


TEXT = replace(corpus(SIZE), alignments=(None,) * SIZE)


def create(path: Path, size: int) -> None:
    with Project.create(path, corpus(size)) as project:
        run = project.results.add_run("Run", "dictionary", {"threshold": 0.5}, "")
        found = Prediction({(n, n): (n + 1) / WORDS for n in range(WORDS)})
        project.results.store([Result(run, pair, 0, found) for pair in project.pairs.ids()])
        project.results.suggest(project.own.id, run)
        coding.add_column(project, "Kind", "abc")


def value_at(project: Project, place: Place) -> object:
    entry, book = project.pairs[place.position], project.codebook
    target = entry.pair.target

    def codes(pairs: list[int], word: int) -> set[str | None]:
        [shown] = book.shown(pairs).values()
        found = (shown.get(CodedWords(pair, Side.SOURCE, word, word)) for pair in pairs)
        return {category.name if category else None for category in found}

    readings: dict[str, Callable[[], object]] = {
        "link": lambda: project.layers.alignment(project.own, entry.id),
        "code": lambda: codes([entry.id], place.word),
        "many codes": lambda: codes(project.pairs.ids(0, SIZE), LAST),
        "query": lambda: {each.name: each.query for each in book.queries},
        "span": lambda: target.labels and target.labels.values[1:3],
        "tag": lambda: target.tags and target.tags.values[0],
        "word": lambda: entry.pair.source.tokens[1],
        "threshold": lambda: project.layers.runs[0].threshold,
        "pairs": lambda: len(project.pairs),
    }
    return readings[place.kind]()


class Annotator:
    """Works in a window. Before each edit it tells what is to be, and afterwards that it shows."""

    def __init__(self, window: Window, folder: Path, seed: int, told: Connection) -> None:
        self.window, self.folder, self.told, self.chance = window, folder, told, Random(seed)
        self.splits = count()

    @property
    def workspace(self) -> Workspace:
        assert self.window.explorer
        return self.window.explorer.workspace

    def edit(self, kind: str, value: object, change: Callable[[], object], *where: int) -> None:
        place = Place(self.workspace.project.path.name, kind, *where)
        self.told.send((place, value))
        change()
        assert value_at(self.workspace.project, place) == value
        self.told.send("shown")

    def edit_something(self) -> None:
        workspace, chance = self.workspace, self.chance
        workspace.show_layer(workspace.own.id)
        workspace.go_to(position := chance.randrange(SIZE))
        entry, name, do = workspace.entry, f"N{chance.randrange(10**6)}", workspace.perform
        match kind := chance.choice(EDITS):
            case "link":
                link = [(chance.randrange(WORDS), chance.randrange(WORDS))]
                links = workspace.shown.alignment.toggled(link)
                self.edit(kind, links, lambda: link_gestures.toggle(workspace, link), position)
            case "code":
                self.code(kind, [entry.id], position, chance.randrange(LAST))
            case "query":
                query = SavedQuery(Lookup(name)).dump()
                every = {x.name: x.query for x in workspace.project.codebook.queries}
                every[title := f"Query {position % 5}"] = query
                self.edit(kind, every, lambda: do(coding.save_query, title, query))
            case "span":
                labels, words = (f"B-{name}", f"I-{name}"), (entry, Side.TARGET, [1, 2])
                self.edit(kind, labels, lambda: do(label.set_span, *words, name), position)
            case "tag":
                words = entry, Side.TARGET, [0]
                self.edit(kind, name, lambda: do(annotate.set_tag, *words, name), position)

    def code(self, kind: str, pairs: list[int], position: int, word: int) -> None:
        book = self.workspace.project.codebook
        category = self.chance.choice(book.categories((column := book.columns[0]).id))
        words = [CodedWords(pair, Side.SOURCE, word, word) for pair in pairs]

        def change() -> None:
            self.workspace.perform(coding.set_code, column, words, category, len(words))

        self.edit(kind, {category.name}, change, position, word)

    def move_pairs(self, plan: mend.Mend | mend.Shift) -> None:
        """The step, its Undo and its Redo are each written on another thread."""
        workspace, size = self.workspace, self.workspace.size
        self.edit("pairs", size + 1, lambda: workspace.perform(mend.carry_out, plan))
        self.edit("pairs", size, workspace.undo)
        self.edit("pairs", size + 1, workspace.redo)

    def begin(self, task: str) -> None:
        workspace, folder, chance = self.workspace, self.folder, self.chance
        project, do = workspace.project, workspace.perform
        export = Export(project.path, project.own, Scope.SUGGESTED)
        match task:
            case "export":
                workspace.start(Request("Exporting", export.write, (folder / "out.tsv", "tsv", 0)))
            case "link table":
                arguments = folder / "out.xlsx", "link-table-xlsx", 0
                workspace.start(Request("Exporting", export.write, arguments, in_worker=True))
            case "import":
                path = folder / f"new-{chance.random()}.weft"
                workspace.start(Request("Importing", lambda _: Project.create(path, TEXT).close()))
            case "run":
                (links := folder / "links.txt").write_text("0-0\n" * SIZE)
                self.window.findChildren(Runner)[0].start([derived_runs.outside(links)])
            case "append":
                additions.add_pairs(workspace, TEXT, [])
            case "mend":
                plan = mend.retype(workspace.entry, Side.SOURCE, 1, word := f"w{time.time_ns()}")
                self.edit("word", word, lambda: do(mend.carry_out, plan), plan.old[0].position)
            case "coding":
                self.code("many codes", project.pairs.ids(0, SIZE), 0, LAST)
            case "shift":
                self.move_pairs(mend.shift(project, workspace.size - SIZE, Side.TARGET))
            case "split":
                self.move_pairs(mend.split(project.pairs[SIZE + 2 * next(self.splits)], (1, 1)))
            case "threshold":
                run, to = project.layers.runs[0], round(chance.random(), 2)
                self.edit("threshold", to, lambda: do(layers.set_threshold, run, to))
            case "projection":
                do(projection.remove, Cargo.TAGS)
                do(projection.remove, Cargo.SPANS)
                ways = [Projection(x, Side.SOURCE, project.own.id, x.usual_rule) for x in Cargo]
                names = (f"s{n} B-X\ns{n} I-X\n" + f"s{n} O\n" * (WORDS - 2) for n in range(SIZE))
                (file := folder / "names.bio").write_text("\n".join(names))
                projector.project(self.window, workspace, ways, file)
            case "set":
                workspace.show_member(members.others(project)[0])
                while self.workspace is workspace:
                    QApplication.processEvents()

    def rounds(self, task: str) -> Iterator[float]:
        """Does the task again and again while it edits, and yields how long each round took."""
        while True:
            start = time.monotonic()
            self.begin(task)
            while True:
                self.edit_something()
                QApplication.processEvents()
                for box in self.window.findChildren(QMessageBox):
                    assert box.icon() != QMessageBox.Icon.Warning, box.text()
                    box.close()
                if not any(job.running for job in self.workspace.findChildren(Job)):
                    break
            yield time.monotonic() - start


def give_up(_: object, error: BaseException, __: object) -> None:
    traceback.print_exception(error)
    os._exit(1)


def work(folder: Path, task: str, seed: int, told: Connection) -> None:
    os.setsid()
    sys.excepthook = give_up  # Qt would go on after an error
    prepare(QApplication(["wordweft", "-platform", "offscreen"]))
    (window := Window()).open_project(folder / "a.weft")
    window.show()
    for seconds in Annotator(window, folder, seed, told).rounds(task):
        told.send(seconds)


def heard_until_killed(folder: Path, task: str, seed: int) -> list[object]:
    """The first round shows how long one takes, so that the kill can fall anywhere in the next."""
    heard, told = multiprocessing.Pipe(duplex=False)
    arguments = folder, task, seed, told
    (child := multiprocessing.get_context("fork").Process(target=work, args=arguments)).start()
    told.close()
    assert child.pid
    try:
        messages = [heard.recv()]
        while not isinstance(messages[-1], float):
            messages.append(heard.recv())
        end = time.monotonic() + Random(seed).uniform(0, max(messages[-1], 0.5))
        while (left := end - time.monotonic()) > 0 and heard.poll(left):
            messages.append(heard.recv())
        assert child.is_alive()
    finally:
        with suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)
        child.join()
    with suppress(EOFError):
        while heard.poll():
            messages.append(heard.recv())
    return [each for each in messages if not isinstance(each, float)]


def check_whole(project: Project) -> None:
    """No step is half made, and the scores fit the threshold."""
    versions.check(project.database)
    for side in Side:
        assert sum(len(entry.pair.side(side)) for entry in project.pairs) % (SIZE * WORDS) == 0
    if project.codebook.columns:
        assert value_at(project, Place("", "many codes")) in [{each} for each in (None, *"abc")]
    for run in () if project.tally.behind else project.layers.runs[:1]:
        above = sum((n + 1) / WORDS > run.threshold for n in range(WORDS))
        assert project.tally.total(run.id).counts.predicted == SIZE * above


def check(folder: Path, messages: list[object]) -> Counter[str]:
    """Returns how many edits of each kind were shown. One that was begun may be there or not."""
    edits = [each for each in messages if isinstance(each, tuple)]
    shown = edits[: messages.count("shown")]
    allowed = {place: [value] for place, value in shown}
    for place, value in edits[len(shown) :]:
        allowed.get(place, []).append(value)
    for path in folder.glob("*.weft"):
        with Project.open(path) as project:
            check_whole(project)
            for place, values in allowed.items():
                assert place.file != path.name or value_at(project, place) in values, place
    if (folder / "out.tsv").exists():
        assert len(wordweft.read(folder / "out.tsv", links_from=0).pairs) == SIZE
    if (folder / "out.xlsx").exists():
        with ZipFile(folder / "out.xlsx") as book:
            assert book.read("xl/worksheets/sheet1.xml").endswith(b"</worksheet>")
    return Counter(place.kind for place, _ in shown)


def trial(folder: Path, task: str, seed: int) -> Counter[str]:
    sizes = {"shift": 2 * SIZE, "split": (LONG // SIZE + 2) * SIZE}
    create(folder / "a.weft", sizes.get(task, SIZE))
    if task == "set":
        create(folder / "b.weft", SIZE)
        wordweft.link_set(folder / "a.weft", folder / "b.weft")
    return check(folder, heard_until_killed(folder, task, seed))


def main(kills: int) -> None:
    during, edits = Counter[str](), Counter[str]()
    for seed in range(kills):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = folder
            edits += trial(Path(folder), task := TASKS[seed % len(TASKS)], seed)
        during[task] += 1
    print(f"{kills} kills ({dict(during)}): every project opened,")
    print(f"with all {edits.total():,} edits that were shown ({dict(edits)}).")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
