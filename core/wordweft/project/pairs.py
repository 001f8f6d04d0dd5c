"""The pairs of a project."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wordweft.corpus import Pair, normalized
from wordweft.project.codec import dump_spans, load_sentence
from wordweft.project.database import Database, new_id

_CHUNK = 1000


@dataclass(frozen=True, slots=True)
class Entry:
    """A pair with its identity, which is apart from its position."""

    id: int
    position: int
    revision: int
    pair: Pair


def searchable(text: str) -> str:
    """Joiners only change how a word is drawn, and few people know where they typed one."""
    return normalized(text.casefold().replace("\u200c", "").replace("\u200d", ""))


class Pairs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def __len__(self) -> int:
        return int(self._database.value("SELECT coalesce(max(position) + 1, 0) FROM pairs"))

    def __getitem__(self, position: int) -> Entry:
        return self._select("position = ?", position)[0]

    def __iter__(self) -> Iterator[Entry]:
        for start in range(0, len(self), _CHUNK):
            yield from self._select("position BETWEEN ? AND ?", start, start + _CHUNK - 1)

    def with_id(self, pair: int) -> Entry:
        return self._select("id = ?", pair)[0]

    def append(self, pairs: Sequence[Pair]) -> range:
        """Returns the new pairs' ids."""
        ids, start = range(first := new_id(), first + len(pairs)), len(self)
        self._database.run_many(
            "INSERT INTO pairs (id, position, label, source, target, source_spans, target_spans)"
            " VALUES (?, ?, ?, ?, ?, ?, ?)",
            (
                (
                    *(ids[n], start + n, pair.label, pair.source.text, pair.target.text),
                    *map(dump_spans, (pair.source, pair.target)),
                )
                for n, pair in enumerate(pairs)
            ),
        )
        texts = (searchable(f"{p.source.text}\n{p.target.text}\n{p.label or ''}") for p in pairs)
        self._database.run_many("INSERT INTO search VALUES (?, ?)", zip(ids, texts, strict=True))
        return ids

    def _select(self, condition: str, *parameters: int) -> list[Entry]:
        rows = self._database.run(
            "SELECT id, position, revision, label, source, source_spans, target, target_spans"
            f" FROM pairs WHERE {condition} ORDER BY position",
            *parameters,
        )
        return [
            Entry(id_, at, revision, Pair(load_sentence(*s[:2]), load_sentence(*s[2:]), label))
            for id_, at, revision, label, *s in rows
        ]
