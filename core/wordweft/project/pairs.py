"""The pairs of a project."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass
from itertools import accumulate, chain, pairwise
from typing import Any

from wordweft.corpus import Pair, Remark, Sentence, Tags, packed_borders
from wordweft.edits import id_ranges
from wordweft.links import Side
from wordweft.project.codec import (
    dump_analysis,
    dump_spans,
    dump_tags,
    dump_traces,
    load_analysis,
    load_tags,
    load_traces,
    spaced_tags,
)
from wordweft.project.database import Database, new_id
from wordweft.project.search import indexed_texts
from wordweft.text.layered_tags import (
    ANALYSIS,
    GLOSS,
    PROJECTED,
    SPAN_ORIGINS,
    by_origin,
    shown_labels,
    shown_tags,
)
from wordweft.text.layered_tags import PERSON as PERSON
from wordweft.text.traces import Trace

CHUNK = 500
"""Pairs are read this many at a time, so that no reader holds up a write for long."""

_NO_REMARK = Remark()
_TAGS = "SELECT tags FROM tags WHERE pair = id AND side = {side} AND origin"
_GIVEN = f"NOT IN {(PERSON, GLOSS, ANALYSIS, *SPAN_ORIGINS)}"
_CHOSEN = "SELECT value FROM settings WHERE key = 'tag_origin'"
# A side's projected tags or else those from the origin that the user chose last, and their own
_SHOWN_TAGS = f"""({_TAGS} {_GIVEN}
    ORDER BY origin = '{PROJECTED}' DESC, origin = ({_CHOSEN}) DESC LIMIT 1),
    ({_TAGS} = '{PERSON}')"""
# Its spans from each origin, a line for each
_LABELS = f"""(SELECT group_concat(tags, char(10)) FROM tags WHERE pair = id AND side = {{side}}
    AND origin BETWEEN '{min(SPAN_ORIGINS)}' AND '{max(SPAN_ORIGINS)}'
    AND +origin IN {SPAN_ORIGINS})"""
_TAGGED = f"({_TAGS} = '{GLOSS}'), ({_TAGS} = '{ANALYSIS}'), {_SHOWN_TAGS}, {_LABELS}"


def _select(tags: str) -> str:
    """`tags` are the five columns that follow each side's text and spans."""
    return f"""SELECT id, position, revision, label, paragraph, note, flagged, excluded,
        source, source_spans, {tags.format(side=0)}, target, target_spans, {tags.format(side=1)}
        FROM places JOIN pairs ON id = pair WHERE"""


_SELECT, _SELECT_UNTAGGED = _select(_TAGGED), _select(", ".join(["NULL"] * 5))


@dataclass(frozen=True, slots=True)
class Entry:
    """A pair with its identity, which is apart from its position."""

    id: int
    position: int
    revision: int
    pair: Pair


class Pairs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def __len__(self) -> int:
        return int(self._database.value("SELECT coalesce(max(position) + 1, 0) FROM places"))

    def __getitem__(self, position: int) -> Entry:
        return _entry(*self._database.run(f"{_SELECT} position = ?", position)[0])

    def __iter__(self) -> Iterator[Entry]:
        for chunk in self.chunks():
            yield from chunk

    def chunks(self, positions: Sequence[int] | None = None) -> Iterator[list[Entry]]:
        positions = range(len(self)) if positions is None else positions
        for start in range(0, len(positions), CHUNK):
            wanted = [int(position) for position in positions[start : start + CHUNK]]
            # Looking for tags takes as long as all the rest.
            sql = (
                _SELECT if self._database.value("SELECT 1 FROM tags LIMIT 1") else _SELECT_UNTAGGED
            )
            rows = {row[1]: row for row in self._database.among(f"{sql} position", wanted)}
            yield [_entry(*rows[position]) for position in wanted if position in rows]

    def with_id(self, pair: int) -> Entry:
        return _entry(*self._database.run(f"{_SELECT} pair = ?", pair)[0])

    def ids(self, start: int = 0, stop: int = 1 << 62) -> list[int]:
        sql = "SELECT pair FROM places WHERE position >= ? AND position < ? ORDER BY position"
        return [pair for (pair,) in self._database.run(sql, start, stop)]

    def first_empty(self, side: Side, within: range) -> int | None:
        """The first position at which this side has no words."""
        found: int | None = self._database.value(
            "SELECT position FROM places JOIN pairs ON id = pair WHERE position >= ? AND"
            f" position < ? AND {side.name.lower()}_spans = x'' ORDER BY position LIMIT 1",
            *(within.start, within.stop),
        )
        return found

    @property
    def excluded(self) -> int:
        sql = "SELECT count(position) FROM places INDEXED BY places_excluded WHERE excluded"
        return int(self._database.value(sql))

    def parents(self) -> dict[int, list[int]]:
        """Of each pair that was made from others, be it still in its place or not."""
        rows = self._database.run("SELECT id, parents FROM pairs WHERE parents IS NOT NULL")
        return {pair: json.loads(parents) for pair, parents in rows}

    def traces(self, pair: int) -> list[list[Trace]]:
        """From each of its parents, side by side."""
        return load_traces(self._database.value("SELECT traces FROM pairs WHERE id = ?", pair))

    def holds(self, pair: int) -> bool:
        return bool(self._database.value("SELECT 1 FROM pairs WHERE id = ?", pair))

    def are_placed(self, pairs: Collection[int]) -> bool:
        ((found,),) = self._database.among("SELECT count(*) FROM placed WHERE pair", pairs)
        return bool(found == len(pairs))

    def successors(self, pairs: Iterable[int]) -> list[int]:
        """The pairs in place that are these ones, or were made from them."""
        line, parents = set(pairs), self.parents()
        while heirs := {p for p, of in parents.items() if not line.isdisjoint(of)} - line:
            line |= heirs
        return [
            pair for (pair,) in self._database.among("SELECT pair FROM placed WHERE pair", line)
        ]

    def add(
        self,
        pairs: Sequence[Pair],
        parents: Sequence[Sequence[tuple[Entry, Sequence[Trace]]]] = (),
        *,
        ids: Sequence[int] = (),
        start: int | None = None,
    ) -> Sequence[int]:
        """Returns the ids. Without `start`, the pairs have no place until an edit gives one."""
        ids = ids or range(first := new_id(), first + len(pairs))
        lineage = [
            (max(e.revision for e, _ in of) + 1, str([e.id for e, _ in of])) for of in parents
        ]
        traces = [dump_traces([trace for _, trace in of]) for of in parents]
        self._database.run_many(
            # Given as a string, a text would keep a copy of itself in UTF-8.
            "INSERT OR IGNORE INTO pairs"
            " VALUES (?, ?, ?, ?, ?, CAST(? AS TEXT), CAST(? AS TEXT), ?, ?, ?)",
            (
                (
                    *(ids[n], *(lineage[n] if lineage else (0, None)), pair.label, pair.paragraph),
                    *(pair.source.text.encode(), pair.target.text.encode()),
                    *map(dump_spans, (pair.source, pair.target)),
                    traces[n] if traces else None,
                )
                for n, pair in enumerate(pairs)
            ),
        )
        self._database.run_many(
            "INSERT OR IGNORE INTO places (pair, position, note, flagged, excluded)"
            " VALUES (?, ? + ?, ?, ?, ?)",
            (
                (ids[n], start, n, pair.remark.note, pair.remark.flagged, pair.remark.excluded)
                for n, pair in enumerate(pairs)
            ),
        )
        self.index(zip(ids, pairs, strict=True))
        for side in Side:
            sentences = list(zip(ids, (pair.side(side) for pair in pairs), strict=True))
            self.store_tags(side, [(pair, tags) for pair, s in sentences for tags in by_origin(s)])
            self.store_tags(
                side, [(p, Tags(s.glosses, "", GLOSS)) for p, s in sentences if s.glosses]
            )
            self.store_tags(side, [(p, _analyses(s)) for p, s in sentences if s.analyses])
        return ids

    def index(self, pairs: Iterable[tuple[int, Pair]]) -> None:
        def texts(pair: Pair) -> tuple[str, ...]:
            glosses = " ".join(pair.source.glosses + pair.target.glosses)
            return pair.source.text, pair.target.text, pair.label or "", pair.remark.note, glosses

        by_id = dict(pairs)
        rows = zip(by_id, indexed_texts(map(texts, by_id.values())), strict=True)
        self._database.run_many("REPLACE INTO search VALUES (?, ?)", rows)

    def stand_at(self, position: int, pairs: Sequence[int]) -> bool:
        """Whether these are the pairs from this position on."""
        sql = (
            "SELECT count(*) FROM places WHERE pair BETWEEN ?1 AND ?2 AND position = pair - ?1 + ?3"
        )
        found = (self._database.value(sql, *each) for each in _placings(position, pairs))
        return bool(sum(found) == len(pairs))

    def swap(self, position: int, old: Sequence[int], new: Sequence[int]) -> None:
        self._count(old, -1)
        sql = "UPDATE places SET position = NULL WHERE pair BETWEEN ? AND ?"
        self._database.run_many(sql, _bounds(old))
        if growth := len(new) - len(old):
            sql = "UPDATE places SET position = position + ? WHERE position >= ?"
            self._database.run(sql, growth, position)
        sql = "UPDATE places SET position = pair - ?1 + ?3 WHERE pair BETWEEN ?1 AND ?2"
        self._database.run_many(sql, _placings(position, new))
        self._count(new, 1)

    def worked_on(self, pairs: Sequence[int]) -> set[int]:
        """Those in which any annotation has work. No others have scores or verdicts."""
        sql = (
            "SELECT pair FROM work WHERE layer IN (SELECT id FROM layers) AND pair BETWEEN ? AND ?"
        )
        return {pair for each in _bounds(pairs) for (pair,) in self._database.run(sql, *each)}

    def set_remark(self, pair: int, remark: Remark) -> None:
        self._count([pair], -1)
        sql = "UPDATE places SET (note, flagged, excluded) = (?, ?, ?) WHERE pair = ?"
        self._database.run(sql, *astuple(remark), pair)
        self._count([pair], 1)

    def _count(self, pairs: Sequence[int], sign: int) -> None:
        """Adds these pairs to each layer's number of done or aligned ones, or takes them off."""
        self._database.run_many(
            "UPDATE layers SET filled = filled + ?1 * (SELECT count(*) FROM work"
            "   CROSS JOIN included USING (pair)"
            "   WHERE layer = layers.id AND work.pair BETWEEN ?2 AND ?3 AND done)"
            " + ?1 * (SELECT count(*) FROM results r WHERE layer = layers.id"
            "   AND pair BETWEEN ?2 AND ?3 AND r.generation = layers.generation)",
            ((sign, *each) for each in _bounds(pairs)),
        )

    def store_tags(self, side: Side, tagged: Sequence[tuple[int, Tags]]) -> None:
        """Tags from other origins stay."""
        with self._database.transaction():
            self._database.run_many(
                "REPLACE INTO tags VALUES (?, ?, ?, ?)",
                ((pair, side, tags.origin, dump_tags(tags)) for pair, tags in tagged),
            )

    def tags(self, pairs: Sequence[int], side: Side) -> list[Tags | None]:
        """Those that the sentences have when their pairs are read."""
        return [shown_tags(*map(load_tags, row)) for row in self._each(_SHOWN_TAGS, pairs, side)]

    def packed_tags(self, pairs: Sequence[int], side: Side) -> list[tuple[str, bytes | None]]:
        """The same tags several times sooner, each sentence's as a text and its packed spans."""

        def packed(*stored: str | None) -> tuple[str, bytes | None]:
            if not any(stored):
                return "", b""
            values = tags.values if (tags := shown_tags(*map(load_tags, stored))) else ()
            borders = pairwise(accumulate(map(len, values), initial=0))
            return "".join(values), packed_borders([*chain.from_iterable(borders)])

        return [
            (text, None)
            if under and not own and (text := spaced_tags(under))
            else packed(under, own)
            for under, own in self._each(_SHOWN_TAGS, pairs, side)
        ]

    def labels(self, pairs: Sequence[int], side: Side) -> list[Tags | None]:
        """The same for their labelled spans."""
        return [_labels(rows) for (rows,) in self._each(_LABELS, pairs, side)]

    def has_labels(self, side: Side) -> bool:
        sql = f"SELECT 1 FROM tags WHERE side = ? AND origin IN {SPAN_ORIGINS} LIMIT 1"
        return bool(self._database.value(sql, side))

    def _each(self, columns: str, pairs: Sequence[int], side: Side) -> list[Any]:
        sql = f"SELECT {columns.format(side=int(side))} FROM (SELECT value AS id FROM json_each(?))"
        return self._database.run(sql, json.dumps(list(pairs)))

    def stored_tags(self, pair: int) -> dict[tuple[Side, str], Tags]:
        """All that the pair has, by side and origin."""
        rows = self._database.run("SELECT side, origin, tags FROM tags WHERE pair = ?", pair)
        return {(Side(side), origin): x for side, origin, text in rows if (x := load_tags(text))}

    def drop_tags(self, side: Side, origin: str, pairs: Iterable[int] | None = None) -> None:
        """Those of some pairs, or of all."""
        sql = "DELETE FROM tags WHERE side = ? AND origin = ?"
        with self._database.transaction():
            if pairs is None:
                self._database.run(sql, side, origin)
            else:
                self._database.among(f"{sql} AND pair", side, origin, pairs)

    def own_tags(self, pair: int, side: Side, origin: str = PERSON) -> Tags | None:
        """The tags or glosses that a person has set, with "" for the other words."""
        sql = "SELECT tags FROM tags WHERE (pair, side, origin) = (?, ?, ?)"
        return load_tags(self._database.value(sql, pair, side, origin))

    def untagged(self, side: Side, origin: str | None = None) -> list[int]:
        """The ids of the pairs that lack tags from this origin, or from any file or tagger."""
        rows = self._database.run(
            "SELECT pair FROM places p WHERE position >= 0 AND NOT EXISTS (SELECT 1 FROM tags"
            f" WHERE pair = p.pair AND side = ? AND coalesce(origin = ?, origin {_GIVEN}))"
            " ORDER BY position",
            *(side, origin),
        )
        return [pair for (pair,) in rows]


def _bounds(pairs: Sequence[int]) -> list[tuple[int, int]]:
    return [(each[0], each[-1]) for each in id_ranges(pairs)]


def _placings(position: int, pairs: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """The first and the last of each range of ids, and where it starts."""
    for first, last in _bounds(pairs):
        yield first, last, position
        position += last - first + 1


def _analyses(sentence: Sentence) -> Tags:
    return Tags(tuple(map(dump_analysis, sentence.analyses)), "", ANALYSIS)


def _entry(id_: int, position: int, revision: int, label: str, paragraph: str, *rest: Any) -> Entry:
    note, flagged, excluded, *sides = rest
    marked = note or flagged or excluded
    remark = Remark(note, bool(flagged), bool(excluded)) if marked else _NO_REMARK
    pair = Pair(_sentence(*sides[:7]), _sentence(*sides[7:]), label, paragraph, remark)
    return Entry(id_, position, revision, pair)


def _sentence(text: str, spans: bytes | None, *stored: str | None) -> Sentence:
    if not any(stored):
        return Sentence.of_packed(text, spans)
    glosses, analyses, under, own = map(load_tags, stored[:4])
    return Sentence.of_packed(
        *(text, spans, shown_tags(under, own)),
        glosses.values if glosses else (),
        tuple(map(load_analysis, analyses.values)) if analyses else (),
        labels=_labels(stored[4]),
    )


def _labels(rows: str | None) -> Tags | None:
    return shown_labels(filter(None, map(load_tags, rows.split("\n")))) if rows else None
