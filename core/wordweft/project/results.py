"""What aligners write into a project. It is off the undo stack, and leaves annotations alone."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from wordweft.links import packed_scores
from wordweft.predictions import Prediction
from wordweft.project import codec
from wordweft.project.database import Database
from wordweft.project.layers import Layers, Run
from wordweft.project.tally import Tally


@dataclass(frozen=True, slots=True)
class Result:
    run: int
    pair: int
    revision: int
    """The pair's revision when the job read it."""
    prediction: Prediction
    provisional: bool = False
    """It is shown until a better one comes, and the pair still counts as not aligned."""


@dataclass(frozen=True, slots=True)
class CurvePoint:
    """The AER on an annotation's done pairs before learning and, cross-validated, after it."""

    pairs: int
    before: float
    after: float
    kept: bool


class Results:
    def __init__(self, database: Database, layers: Layers, tally: Tally) -> None:
        self._database, self._layers, self._tally = database, layers, tally

    def add_run(
        self,
        name: str,
        aligner: str,
        settings: Mapping[str, object],
        model_revision: str,
        head: bytes | None = None,
    ) -> int:
        with self._database.transaction():
            run = self._layers.add(
                name,
                aligner=aligner,
                settings=json.dumps(settings),
                model_revision=model_revision,
                threshold=settings["threshold"],
            )
            if head:
                self.set_head(run, head)
        return run

    def discard_if_empty(self, run: int) -> None:
        """Withdraws a run that could not start."""
        with self._database.transaction():
            self._database.run("UPDATE layers SET deleted = 1 WHERE id = ? AND filled = 0", run)

    def suggest(self, annotation: int, run: int) -> None:
        with self._database.transaction():
            self._database.run("UPDATE layers SET base = ? WHERE id = ?", run, annotation)
            self._tally.recount({annotation})

    def store(self, results: Sequence[Result], seconds: float = 0) -> None:
        """A result for a text that has been edited since stays with the old text."""
        runs = {result.run for result in results}
        with self._database.transaction():
            for result in results:
                self._write(result)
            self._database.run_many(
                "UPDATE layers SET seconds = seconds + ? WHERE id = ?", [(seconds, r) for r in runs]
            )
            self._tally.recount(runs, {result.pair for result in results})

    def pending(self, run: Run) -> dict[int, int]:
        """The ids, by position, of the pairs that the run's present head has yet to align."""
        rows = self._database.run(
            "SELECT position, pair FROM places p WHERE position IS NOT NULL AND NOT EXISTS"
            " (SELECT 1 FROM results WHERE layer = ? AND pair = p.pair AND generation = ?)",
            *(run.id, run.generation),
        )
        return dict(rows)

    def head(self, run: int) -> bytes | None:
        weights: bytes | None = self._database.value(
            "SELECT weights FROM heads WHERE layer = ?", run
        )
        return weights

    def set_head(self, run: int, weights: bytes) -> None:
        """Gives the run a new head. Its results stand until they are replaced."""
        with self._database.transaction():
            self._database.run("REPLACE INTO heads VALUES (?, ?)", run, weights)
            self._database.run(
                "UPDATE layers SET generation = generation + 1, filled = 0 WHERE id = ?", run
            )

    def add_learning_run(self, name: str, start: Run, annotation: int) -> int:
        """Adds a run that learns from an annotation, and shows `start`'s results until it has."""
        with self._database.transaction():
            settings = {**start.settings, "threshold": start.threshold}
            run = self.add_run(name, start.aligner, settings, start.model_revision)
            self._database.run("UPDATE layers SET teacher = ? WHERE id = ?", annotation, run)
            self._database.run(
                "INSERT INTO results SELECT ?, pair, revision, 0, expected_errors, warning,"
                " heatmap, scores FROM results WHERE layer = ?",
                *(run, start.id),
            )
            self._tally.recount({run})
        return run

    def add_to_curve(self, annotation: int, point: CurvePoint) -> None:
        with self._database.transaction():
            self._database.run(
                "REPLACE INTO lessons VALUES (?, ?, ?, ?, ?)",
                *(annotation, point.pairs, point.before, point.after, point.kept),
            )

    def curve(self, annotation: int) -> list[CurvePoint]:
        rows = self._database.run(
            "SELECT pairs, before, after, kept FROM lessons WHERE teacher = ? ORDER BY pairs",
            annotation,
        )
        return [CurvePoint(*row) for row in rows]

    def _write(self, result: Result) -> None:
        prediction, digest = result.prediction, None
        if prediction.heatmap:
            data = codec.dump_heatmap(prediction.heatmap)
            digest = int.from_bytes(hashlib.blake2b(data, digest_size=7).digest())
            self._database.run(
                "INSERT OR IGNORE INTO heatmaps VALUES (?, ?, ?)", result.pair, digest, data
            )
        self._database.run(
            "REPLACE INTO results SELECT id, ?, ?, iif(?, -1, generation), ?, ?, ?, ?"
            " FROM layers WHERE id = ?",
            *(result.pair, result.revision, result.provisional),
            *(prediction.expected_errors, prediction.warning),
            *(digest, packed_scores(prediction.scores), result.run),
        )
        self._database.run(
            "DELETE FROM heatmaps WHERE pair = ?1 AND NOT EXISTS (SELECT 1 FROM results"
            " WHERE layer IN (SELECT id FROM layers) AND pair = ?1 AND heatmap = digest)",
            result.pair,
        )
