"""The pairs of a project."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wordweft.corpus import Pair, Sentence, Tags, normalized
from wordweft.links import Side
from wordweft.project.codec import dump_spans, dump_tags, load_spans, load_tags
from wordweft.project.database import Database, new_id

PERSON = "person"
"""The origin of tags that were corrected by hand."""

_CHUNK = 1000
# A side's text and spans, its tags from the origin that the user chose last, and their own.
_SIDE = f"""{{name}}, {{name}}_spans, (
    SELECT tags FROM tags WHERE pair = pairs.id AND side = {{side}} AND origin != '{PERSON}'
    ORDER BY origin = (SELECT value FROM settings WHERE key = 'tag_origin') DESC LIMIT 1
), (SELECT tags FROM tags WHERE pair = pairs.id AND side = {{side}} AND origin = '{PERSON}')"""
_SIDES = ", ".join(_SIDE.format(name=side.name.lower(), side=int(side)) for side in Side)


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
        for side in Side:
            given = zip(ids, (pair.side(side).tags for pair in pairs), strict=True)
            self.store_tags(side, [(pair, tags) for pair, tags in given if tags])
        return ids

    def ids(self) -> list[int]:
        return [pair for (pair,) in self._database.run("SELECT id FROM pairs ORDER BY position")]

    def store_tags(self, side: Side, tagged: Sequence[tuple[int, Tags]]) -> None:
        """Tags from other origins stay."""
        with self._database.transaction():
            self._database.run_many(
                "REPLACE INTO tags VALUES (?, ?, ?, ?)",
                ((pair, side, tags.origin, dump_tags(tags)) for pair, tags in tagged),
            )

    def own_tags(self, pair: int, side: Side) -> Tags | None:
        """The tags that a person has set, with "" for the other words."""
        sql = "SELECT tags FROM tags WHERE (pair, side, origin) = (?, ?, ?)"
        return load_tags(self._database.value(sql, pair, side, PERSON))

    def untagged(self, side: Side, origin: str | None = None) -> list[int]:
        """The ids of the pairs that lack tags from this origin, or from any file or tagger."""
        rows = self._database.run(
            "SELECT id FROM pairs WHERE NOT EXISTS (SELECT 1 FROM tags WHERE pair = id"
            " AND side = ?1 AND coalesce(origin = ?2, origin != ?3)) ORDER BY position",
            *(side, origin, PERSON),
        )
        return [pair for (pair,) in rows]

    def _select(self, condition: str, *parameters: int) -> list[Entry]:
        rows = self._database.run(
            f"SELECT id, position, revision, label, {_SIDES}"
            f" FROM pairs WHERE {condition} ORDER BY position",
            *parameters,
        )
        return [
            Entry(id_, position, revision, Pair(_sentence(*s[:4]), _sentence(*s[4:]), label))
            for id_, position, revision, label, *s in rows
        ]


def _sentence(text: str, spans: bytes | None, given: str | None, own: str | None) -> Sentence:
    """A person's tags stand over the others, word by word."""
    under, over = load_tags(given), load_tags(own)
    if under and over:
        values = (mine or theirs for mine, theirs in zip(over.values, under.values, strict=True))
        over = Tags(tuple(values), under.tagset, PERSON)
    return Sentence(text, load_spans(text, spans), over or under)
