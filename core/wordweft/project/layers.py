"""The layers of a project, and the links that each shows for a pair."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from wordweft.edits import Work
from wordweft.errors import WordweftError
from wordweft.links import Alignment, unpacked_scores
from wordweft.predictions import Prediction
from wordweft.project import codec
from wordweft.project.database import Database, new_id


@dataclass(frozen=True, slots=True)
class Annotation:
    id: int
    name: str
    done: int
    gold: bool
    base: int | None
    """The run that suggests links for untouched pairs."""
    edition: str | None = None
    """If it came from another copy, the mark of the last gesture that went into it there."""
    sources: tuple[int, int] | None = None
    """The two annotations that are adjudicated in it."""


@dataclass(frozen=True, slots=True)
class Run:
    id: int
    name: str
    aligned: int
    aligner: str
    settings: Mapping[str, object]
    model_revision: str
    threshold: float
    seconds: float
    learns_from: int | None
    """The annotation that its head learns from."""
    generation: int


Layer = Annotation | Run


class Layers:
    """The layers that are not deleted, in the order in which they were made."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def __iter__(self) -> Iterator[Layer]:
        return iter(self._select("true"))

    def get(self, layer: int | None) -> Layer | None:
        return next(iter(self._select("id = ?", layer)), None)

    def named(self, name: str) -> Layer:
        for layer in self:
            if layer.name.casefold() == name.casefold():
                return layer
        names = ", ".join(f"“{layer.name}”" for layer in self)
        raise WordweftError(f"{self._database.path} has no layer “{name}”, only {names}.")

    @property
    def annotations(self) -> list[Annotation]:
        return [layer for layer in self._select("aligner IS NULL") if isinstance(layer, Annotation)]

    @property
    def runs(self) -> list[Run]:
        return [layer for layer in self if isinstance(layer, Run)]

    @property
    def gold(self) -> Annotation | None:
        return next((layer for layer in self.annotations if layer.gold), None)

    def run_behind(self, layer: Layer) -> Run | None:
        """The layer itself if it is a run, or else the run that makes its suggestions."""
        run = layer if isinstance(layer, Run) else self.get(layer.base)
        return run if isinstance(run, Run) else None

    def work(self, annotation: int, pair: int) -> Work | None:
        return self.works(annotation, [pair]).get(pair)

    def works(self, annotation: int, pairs: Iterable[int]) -> dict[int, Work]:
        """For those of the pairs that are not untouched."""
        rows = self._database.among(
            "SELECT pair, done, origin, alignment, basis FROM work WHERE layer = ? AND pair",
            *(annotation, pairs),
        )
        return {pair: codec.load_work(*columns) for pair, *columns in rows}

    def all_works(self, annotation: int) -> dict[int, Work]:
        sql = "SELECT pair FROM work JOIN placed USING (pair) WHERE layer = ?"
        return self.works(annotation, (pair for (pair,) in self._database.run(sql, annotation)))

    def done_pairs(self, annotation: int) -> list[int]:
        sql = "SELECT pair FROM work JOIN included USING (pair) WHERE layer = ? AND done"
        return [pair for (pair,) in self._database.run(sql, annotation)]

    def unfinished(self, annotation: int, done_in: tuple[int, int]) -> dict[int, int]:
        """The positions, by id, of its included pairs in progress that two others have done."""
        rows = self._database.run(
            "SELECT pair, position FROM work w JOIN places USING (pair)"
            " WHERE layer = ? AND NOT done AND position IS NOT NULL AND NOT excluded"
            " AND (SELECT sum(done) FROM work WHERE layer IN (?, ?) AND pair = w.pair) = 2"
            " ORDER BY position",
            *(annotation, *done_in),
        )
        return dict(rows)

    def touched(self, annotation: int) -> list[int]:
        """The positions of the pairs that are in progress or done."""
        rows = self._database.run(
            "SELECT position FROM work JOIN places USING (pair)"
            " WHERE layer = ? AND position IS NOT NULL ORDER BY position",
            annotation,
        )
        return [position for (position,) in rows]

    def store(self, annotation: int, works: Mapping[int, Work | None]) -> None:
        """Off the undo stack: a person's changes go through `History`."""
        self._database.run_many(
            "DELETE FROM work WHERE layer = ? AND pair = ?",
            ((annotation, pair) for pair, work in works.items() if work is None),
        )
        self._database.run_many(
            "REPLACE INTO work VALUES (?, ?, ?, ?, ?, ?)",
            ((annotation, pair, *codec.dump_work(work)) for pair, work in works.items() if work),
        )

    def prediction(self, run: int, pair: int, *, heatmap: bool = False) -> Prediction | None:
        """A heatmap made for an older revision of the text is stale, and is not given."""
        row = self._database.row(
            "SELECT scores, expected_errors, warning, ("
            "   SELECT data FROM heatmaps h JOIN pairs p ON p.id = h.pair"
            "   WHERE ?3 AND h.pair = ?2 AND digest = r.heatmap AND p.revision = r.revision"
            ") FROM results r WHERE layer = ?1 AND pair = ?2",
            *(run, pair, heatmap),
        )
        if row is None:
            return None
        scores, errors, warning, data = row
        cells = codec.load_heatmap(data) if data else None
        return Prediction(unpacked_scores(scores), cells, errors, warning)

    def alignment(self, layer: Layer, pair: int) -> Alignment | None:
        """The links that a layer shows, suggestions included, or None if it has none to show."""
        return self.alignments(layer, [pair]).get(pair)

    def alignments(
        self, layer: Layer, pairs: Sequence[int], *, suggestions: bool = True
    ) -> dict[int, Alignment]:
        """Without `suggestions`, an annotation gives only its done pairs."""
        found = {}
        if isinstance(layer, Annotation):
            works = self.works(layer.id, pairs).items()
            found = {pair: work.alignment for pair, work in works if suggestions or work.done}
            pairs = [pair for pair in pairs if suggestions and pair not in found]
        if pairs and (run := self.run_behind(layer)):
            sql = "SELECT pair, scores FROM results WHERE layer = ? AND pair"
            for pair, scores in self._database.among(sql, run.id, pairs):
                found[pair] = Alignment(codec.load_links(scores, run.threshold))
        return found

    def free_name(self, name: str) -> str:
        """The name, with a number after it if a layer has it or could get it back by Undo."""
        rows = self._database.run(
            "SELECT name FROM layers WHERE NOT deleted OR EXISTS"
            " (SELECT 1 FROM gestures WHERE state = 'applied' AND instr(edits, layers.id))"
        )
        taken = {taken for (taken,) in rows}
        return next(n for k in count(1) if (n := name if k == 1 else f"{name} {k}") not in taken)

    def add(self, name: str, **columns: object) -> int:
        """Returns the new layer's id."""
        position = self._database.value("SELECT coalesce(max(position) + 1, 0) FROM layers")
        columns |= {"id": (layer := new_id()), "name": self.free_name(name), "position": position}
        names, marks = ", ".join(columns), ", ".join("?" * len(columns))
        with self._database.transaction():
            self._database.run(f"INSERT INTO layers ({names}) VALUES ({marks})", *columns.values())
        return layer

    def _select(self, condition: str, *parameters: object) -> list[Layer]:
        rows = self._database.run(
            "SELECT id, name, filled, gold, base, edition, first, second, aligner, settings,"
            " model_revision, threshold, seconds, teacher, generation"
            f" FROM layers WHERE NOT deleted AND {condition} ORDER BY position",
            *parameters,
        )
        return [
            Run(id_, name, filled, aligner, json.loads(settings), *rest)
            if aligner
            else Annotation(id_, name, filled, bool(gold), base, edition, a and (a, b))
            for id_, name, filled, gold, base, edition, a, b, aligner, settings, *rest in rows
        ]
