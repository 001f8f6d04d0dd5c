"""A project file, and the parts through which it is read and changed."""

import json
import uuid
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing
from enum import Enum
from pathlib import Path
from typing import Any, Self

from wordweft.corpus import Corpus, Pair
from wordweft.edits import Work
from wordweft.errors import WordweftError
from wordweft.files import replacing
from wordweft.links import Alignment
from wordweft.project import listing
from wordweft.project.database import Database
from wordweft.project.history import History, write_work
from wordweft.project.layers import Annotation, Layer, Layers
from wordweft.project.listing import Query, Viewpoint
from wordweft.project.pairs import Pairs
from wordweft.project.results import Results
from wordweft.project.tally import Tally

SUFFIX = ".weft"


class Scope(Enum):
    """Which of an annotation's pairs an export holds."""

    DONE = "Done pairs only"
    PADDED = "Every pair, with links only for those that are done"
    SUGGESTED = "Every pair, with unfinished work and the aligner's suggestions"


class Project:
    """Belongs to the thread that opened it. Every change is committed as it is made."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.path = database.path
        self.pairs = Pairs(database)
        self.layers = Layers(database)
        self.tally = Tally(database, self.layers)
        self.history = History(database, self.layers, self.tally)
        self.results = Results(database, self.layers, self.tally)

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(Database.open(path))

    @classmethod
    def create(
        cls, path: Path, corpus: Corpus, inputs: Sequence[Path] = (), gold_name: str = "Gold"
    ) -> Self:
        """Makes a project with an empty annotation. Links in the corpus become the gold."""
        if path.exists():
            raise WordweftError(f"{path} exists already; choose another name for the project.")
        with (
            replacing(path) as draft,
            closing(Database.create(draft)) as database,
            database.transaction(),
        ):
            project = cls(database)
            project.remember(id=uuid.uuid4().hex, inputs=json.dumps([p.name for p in inputs]))
            project.remember(source_language=corpus.languages[0])
            project.remember(target_language=corpus.languages[1])
            ids = project.pairs.append(corpus.pairs)
            project.layers.add("My links", gold=not corpus.linked_pairs)
            if corpus.linked_pairs:
                gold = project.layers.add(gold_name, gold=True)
                project.remember(layer=gold)
                given = zip(ids, corpus.alignments, strict=True)
                write_work(database, gold, ((p, Work(a, done=True)) for p, a in given if a))
        return cls.open(path)

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def transaction(self) -> AbstractContextManager[None]:
        return self._database.transaction()

    def setting(self, key: str, default: object = None) -> Any:
        value = self._database.value("SELECT value FROM settings WHERE key = ?", key)
        return default if value is None else value

    def remember(self, **settings: str | int) -> None:
        with self.transaction():
            self._database.run_many("REPLACE INTO settings VALUES (?, ?)", settings.items())

    @property
    def languages(self) -> tuple[str, str]:
        return self.setting("source_language", ""), self.setting("target_language", "")

    @property
    def inputs(self) -> list[Path]:
        """The imported files, if beside the project. Only names are kept: projects get shared."""
        return [self.path.with_name(name) for name in json.loads(self.setting("inputs", "[]"))]

    def positions(self, query: Query, view: Viewpoint) -> Sequence[int]:
        if query == Query():
            return range(len(self.pairs))
        return listing.positions(self._database, query, view)

    def export(self, layer: Layer, scope: Scope) -> Iterator[tuple[Pair, Alignment | None]]:
        """A run's links for every pair, or as much of an annotation as `scope` says."""
        for entry in self.pairs:
            if not isinstance(layer, Annotation) or scope is Scope.SUGGESTED:
                yield entry.pair, self.layers.alignment(layer, entry.id)
            elif (work := self.layers.work(layer.id, entry.id)) and work.done:
                yield entry.pair, work.alignment
            elif scope is Scope.PADDED:
                yield entry.pair, None
