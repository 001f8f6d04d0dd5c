"""A project file, and the parts through which it is read and changed."""

import hashlib
import json
import os
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing
from enum import Enum
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any, Self, TypeVar, cast

from wordweft.corpus import Corpus, Pair
from wordweft.edits import Work
from wordweft.errors import WordweftError
from wordweft.files import replacing
from wordweft.lazy import without_collector
from wordweft.links import Alignment
from wordweft.progress import Report, ignore
from wordweft.project import queries, versions
from wordweft.project.bulk import PairBlock
from wordweft.project.codebook import Codebook
from wordweft.project.database import Database
from wordweft.project.deputy import Deputy, Waiter
from wordweft.project.history import History
from wordweft.project.layers import Annotation, Layer, Layers
from wordweft.project.pairs import CHUNK, Entry, Pairs
from wordweft.project.provenance import provenances
from wordweft.project.queries import Query, Viewpoint
from wordweft.project.results import Results
from wordweft.project.tally import Tally

T = TypeVar("T")
SUFFIX = ".weft"
OWN_NAME = "My links"
LONG = 10_000
"""About as many pairs as can be given other positions in two frames."""


class Scope(Enum):
    """Which of an annotation's pairs an export holds."""

    DONE = "Done pairs only"
    PADDED = "Every pair, with links only for those that are done"
    SUGGESTED = "Every pair, with unfinished work and the aligner's suggestions"


class Project:
    """Belongs to the thread that opened it. Every change is committed as it is made."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.path = database.path
        self.pairs = Pairs(database)
        self.layers = Layers(database)
        self.codebook = Codebook(database)
        self.tally = Tally(database, self.layers)
        self.history = History(database, self.layers, self.tally)
        self.results = Results(database, self.layers, self.tally)
        self.waiter: Waiter | None = None
        """How a window waits for long work."""
        self._deputies = 0

    @classmethod
    def open(cls, path: Path, *, upgrade: bool = False) -> Self:
        """A file of an older format is left as it is, and can't be changed, without `upgrade`."""
        return cls(versions.connect(path, upgrade=upgrade))

    @classmethod
    def create(
        cls, path: Path, corpus: Corpus, inputs: Sequence[Path] = (), gold_name: str = "Gold"
    ) -> Self:
        """Makes a project with an empty annotation. Links in the corpus become the gold."""
        if path.exists():
            raise WordweftError(f"{path} exists already; choose another name for the project.")
        with replacing(path) as draft, closing(Database(draft, "rwc")) as database:
            database.path = path  # for messages
            database.run("PRAGMA journal_mode = OFF")  # a draft that fails is thrown away
            versions.lay_out(database)
            project = cls(database)
            with database.transaction(), without_collector():
                source, target = corpus.languages
                project.remember(
                    id=uuid.uuid4().hex, source_language=source, target_language=target
                )
                project.add_inputs(inputs)
                ids = project.pairs.add(corpus.pairs, start=0)
                project.layers.add(OWN_NAME, gold=not corpus.linked_pairs)
                if corpus.linked_pairs:
                    project.remember(layer=(gold := project.layers.add(gold_name, gold=True)))
                    project.layers.store(gold, as_done(ids, corpus.alignments))
        return cls.open(path)

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def transaction(self) -> AbstractContextManager[None]:
        return self.database.transaction()

    @property
    def changes(self) -> int:
        """Grows with every write that is made through this object."""
        return self.database.changes + self._deputies

    def at_length(
        self, title: str, size: int, work: Callable[["Project", Report], T], report: Report = ignore
    ) -> T:
        """Does the work. If its size is `LONG` and there is a waiter, a deputy does it."""
        if size < LONG or not (self.waiter and Deputy.can_relieve(self.database)):
            return work(self, report)

        def as_deputy(progress: Report) -> T:
            with Project(Deputy(self.database)) as deputy:
                deputy.tally.patient = self.tally.patient
                return work(deputy, progress)

        try:
            return cast(T, self.waiter(title, as_deputy))
        finally:
            self._deputies += 1

    def setting(self, key: str, default: object = None) -> Any:
        value = self.database.value("SELECT value FROM settings WHERE key = ?", key)
        return default if value is None else value

    def remember(self, **settings: str | int) -> None:
        with self.transaction():
            self.database.run_many("REPLACE INTO settings VALUES (?, ?)", settings.items())

    @property
    def languages(self) -> tuple[str, str]:
        return self.setting("source_language", ""), self.setting("target_language", "")

    @property
    def inputs(self) -> list[Path]:
        """The imported files, by their paths from the project, as a project gets shared."""
        return [self.path.parent / name for name in json.loads(self.setting("inputs", "[]"))]

    def add_inputs(self, paths: Iterable[Path]) -> None:
        folder = self.path.resolve().parent
        near = (
            os.path.relpath(p, folder) if p.resolve().drive == folder.drive else p for p in paths
        )
        known = json.loads(self.setting("inputs", "[]"))
        self.remember(inputs=json.dumps(sorted({*known, *(Path(p).as_posix() for p in near)})))

    @property
    def guidelines(self) -> str:
        text: str = self.setting("guidelines", "")
        return text

    def set_guidelines(self, text: str) -> None:
        self.remember(guidelines=text, **{_outdated(self.guidelines): 1})

    def has_outdated(self, guidelines: str) -> bool:
        """Whether they are an earlier version of this copy's."""
        return bool(self.setting(_outdated(guidelines)))

    @property
    def own(self) -> Annotation:
        """The annotation of whoever works on this copy."""
        annotations, chosen = self.layers.annotations, self.setting("own")
        return next((layer for layer in annotations if layer.id == chosen), annotations[0])

    def positions(
        self, query: Query, view: Viewpoint, between: Callable[[], object] = lambda: None
    ) -> Sequence[int]:
        if query == Query():
            return range(len(self.pairs))
        return queries.positions(self.database, query, view, between)

    def containing(self, text: str, within: range | None = None) -> list[int]:
        """The positions of the pairs in which a search would find this very string."""
        return queries.containing(
            self.database, text, range(len(self.pairs)) if within is None else within
        )

    def scan(
        self,
        layers: Sequence[Layer],
        *,
        suggestions: bool = True,
        positions: Sequence[int] | None = None,
        excluded: bool = False,
    ) -> Iterator[tuple[Entry, tuple[Alignment | None, ...]]]:
        """The pairs, with what each layer shows for them. Excluded ones come only if asked for.

        Without `suggestions`, an annotation gives only its done pairs.
        """
        for chunk in self.pairs.chunks(positions):
            entries = [entry for entry in chunk if excluded or not entry.pair.remark.excluded]
            block = PairBlock(self.database, [entry.id for entry in entries])
            found = [block.alignments(layer, suggestions=suggestions) for layer in layers]
            for entry, *links in zip(entries, *found, strict=True):
                yield entry, tuple(links)

    def export(
        self, layer: Layer, scope: Scope, morphemes: bool = False
    ) -> Iterator[tuple[Pair, Alignment | None]]:
        """A run's links for every pair, or as much of an annotation as `scope` says.

        Where every pair is exported, an excluded one keeps its place, without links.
        """
        return (each[1:] for each in self.numbered(layer, scope, morphemes))

    def numbered(
        self,
        layer: Layer,
        scope: Scope,
        morphemes: bool = False,
        positions: Sequence[int] | None = None,
        *,
        provenance: bool = False,
    ) -> Iterator[tuple[int, Pair, Alignment | None]]:
        """What `export` gives for these positions, with each pair's number from 1."""
        every = scope is not Scope.DONE or not isinstance(layer, Annotation)
        suggestions = scope is Scope.SUGGESTED
        rows = self.scan([layer], suggestions=suggestions, positions=positions, excluded=every)
        while chunk := list(islice(rows, CHUNK)):
            ids = [entry.id for entry, _ in chunk]
            makers = provenances(self.database, layer, ids) if provenance else []
            for (entry, (shown,)), maker in zip_longest(chunk, makers):
                number, pair = entry.position + 1, entry.pair
                if shown and not pair.remark.excluded:
                    links = shown.made_by(maker) if maker else shown
                    yield (
                        (number, pair.cut(links.cuts), links.on_parts())
                        if morphemes
                        else (number, pair, links)
                    )
                elif every:
                    yield number, pair, None


def _outdated(guidelines: str) -> str:
    return f"outdated_guidelines {hashlib.blake2b(guidelines.encode(), digest_size=8).hexdigest()}"


def as_done(ids: Iterable[int], alignments: Iterable[Alignment | None]) -> dict[int, Work]:
    return {pair: Work(a, done=True) for pair, a in zip(ids, alignments, strict=True) if a}
