"""Writing the link table: a row for each link, and for each word that has none."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordweft.corpus import Pair, Sentence
from wordweft.files import write_lines
from wordweft.formats import sheets
from wordweft.formats.sheets import SheetValue
from wordweft.lazy import Memo
from wordweft.link_arrays import Flags, Integers, LinkColumns, owners
from wordweft.links import Alignment, Link, Side, ends
from wordweft.text.romanize import romanized

NumberedPair = tuple[int, Pair, Alignment | None]
"""With its number, from 1."""
_Column = NDArray[np.object_]

HEADER = (
    *("pair", "id", "source", "target", "source_place", "target_place", "kind", "score", "made_by"),
    *("source_tag", "target_tag", "source_span", "target_span", "projected"),
    *("source_gloss", "target_gloss", "source_roman", "target_roman"),
)
_KINDS = ("sure", "possible", "unlinked", "unaligned", "pending")
_MAKERS = ("", "machine", "person")
_MARKED = ("source_tag", "source_span", "target_tag", "target_span")
_PROJECTED = [" ".join(x for n, x in enumerate(_MARKED) if bits >> n & 1) for bits in range(16)]
_MISSING = frozenset(
    [
        "NA",
        "N/A",
        "n/a",
        "<NA>",
        "#NA",
        "#N/A",
        "NaN",
        "nan",
        "-NaN",
        "-nan",
        "NULL",
        "null",
        "None",
        "1.#IND",
        "1.#QNAN",
    ]
)
"""R or pandas would read these words as missing values, in quotation marks or not."""
_BATCH = 500
_REMEMBERED = 1 << 18  # words


def write(pairs: Iterable[NumberedPair], path: Path, *, as_workbook: bool) -> None:
    if as_workbook:
        sheets.write_table(path, HEADER, _rows(pairs, lambda value: value), ".xlsx")
    else:
        write_lines(path, lines(pairs), sheets.CSV_ENCODING)


def lines(pairs: Iterable[NumberedPair]) -> Iterator[str]:
    """As CSV. An apostrophe goes before any text that a program would take for something else."""
    yield ",".join(HEADER) + "\r\n"
    texts = map(",".join, _rows(pairs, _csv_cell))
    while batch := list(islice(texts, 10_000)):
        yield "\r\n".join(batch) + "\r\n"


def _csv_cell(value: SheetValue) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(value)
    text = f"'{value}" if value.lstrip("'") in _MISSING else str(sheets.guarded(value))
    needs_quotes = '"' in text or "," in text or "\n" in text or "\r" in text
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text


def _rows(
    pairs: Iterable[NumberedPair], cell: Callable[[SheetValue], Any]
) -> Iterator[tuple[Any, ...]]:
    """It works on columns, and makes the cell of each distinct word once."""
    text = Memo[str | None, Any](lambda value: cell(value or None), _REMEMBERED).__getitem__
    roman = Memo[str, Any](lambda word: text(romanized(word)), _REMEMBERED).__getitem__

    def texts(values: Iterable[str | None], make: Callable[[Any], Any] = text) -> _Column:
        """With a last cell that is empty, for the index -1."""
        return np.fromiter(chain(map(make, values), [text("")]), object)

    def numbers(values: NDArray[Any], given: Flags) -> _Column:
        distinct, which = np.unique(np.where(given, values, 0), return_inverse=True)
        return texts(distinct.tolist(), cell)[np.where(given, which, -1)]

    def columns(batch: Sequence[NumberedPair]) -> list[_Column]:
        counted, own, alignments = zip(*batch, strict=True)
        sides = [_TableSide.of([pair.side(side) for pair in own]) for side in Side]
        table = _LinkRows.of(sides, alignments)
        both = list(zip(sides, table.words, strict=True))
        marks = [side.projected[words] for side, words in both]
        return [
            texts(counted, cell)[table.pair],
            texts(pair.label for pair in own)[table.pair],
            *(texts(side.tokens)[words] for side, words in both),
            *(numbers(words - side.starts[table.pair] + 1, words >= 0) for side, words in both),
            texts(_KINDS)[table.kind],
            numbers(table.score.astype(float).round(4), ~np.isnan(table.score)),
            texts(_MAKERS)[table.maker],
            *(texts(side.tags)[words if side.tags else -table.one] for side, words in both),
            *(texts(side.labels)[words if side.labels else -table.one] for side, words in both),
            texts(_PROJECTED)[marks[0] + 4 * marks[1]],
            *(texts(side.glosses)[words if side.glosses else -table.one] for side, words in both),
            *(texts(side.tokens, roman)[words] for side, words in both),
        ]

    included = (each for each in pairs if not each[1].remark.excluded)
    batches = iter(lambda: list(islice(included, _BATCH)), [])
    return chain.from_iterable(
        zip(*(column.tolist() for column in columns(batch)), strict=True) for batch in batches
    )


@dataclass(frozen=True, slots=True)
class _TableSide:
    """The words on one side of some pairs, in one row. A list is empty if no word has a value."""

    tokens: list[str]
    starts: Integers
    pair: Integers
    tags: list[str]
    labels: list[str]
    glosses: list[str]
    projected: Integers
    """1 for a projected tag, plus 2 for a projected label; and a last 0, for the index -1."""

    @classmethod
    def of(cls, sentences: Sequence[Sentence]) -> "_TableSide":
        tokens = [sentence.tokens for sentence in sentences]
        starts = np.cumsum([0, *(lengths := list(map(len, tokens)))])

        def flat(given: Sequence[Sequence[str] | None]) -> list[str]:
            filled = (own or [""] * length for own, length in zip(given, lengths, strict=True))
            return list(chain.from_iterable(filled)) if any(given) else []

        projected = np.zeros(starts[-1] + 1, int)
        for start, sentence in zip(starts.tolist(), sentences, strict=False):
            for bit, tags in ((1, sentence.tags), (2, sentence.labels)):
                if tags and tags.projected:
                    projected[start:][list(tags.projected)] += bit
        return cls(
            *(list(chain.from_iterable(tokens)), starts, owners(lengths)),
            flat([each.tags.values if each.tags else None for each in sentences]),
            flat([each.labels.values if each.labels else None for each in sentences]),
            flat([each.glosses for each in sentences]),
            projected,
        )


@dataclass(frozen=True, slots=True)
class _LinkRows:
    """A pair's rows go by its source words, and its unlinked target words come last."""

    pair: Integers
    words: Sequence[Integers]
    """On each side, the row's word among all those of that side, or -1."""
    kind: Integers
    score: NDArray[np.float32]
    maker: Integers

    @property
    def one(self) -> Integers:
        return np.ones_like(self.pair)

    @classmethod
    def of(cls, sides: Sequence[_TableSide], alignments: Sequence[Alignment | None]) -> "_LinkRows":
        links = LinkColumns.of(alignments)
        linked = [sides[side].starts[links.pair] + links.places(side) for side in Side]
        alone = [
            np.flatnonzero(np.bincount(words, minlength=len(side.tokens)) == 0)
            for side, words in zip(sides, linked, strict=True)
        ]
        pair = np.concatenate([links.pair, sides[0].pair[alone[0]], sides[1].pair[alone[1]]])
        source = np.concatenate([linked[0], alone[0], np.full(len(alone[1]), -1)])
        target = np.concatenate([linked[1], np.full(len(alone[0]), -1), alone[1]])
        kind = np.where(links.given[pair], _KINDS.index("unlinked"), _KINDS.index("pending"))
        kind[: len(links)] = ~links.sure
        score = np.full(len(pair), np.nan, np.float32)
        score[: len(links)] = _scores(links, alignments)
        order = np.lexsort((source, source < 0, pair))
        maker = np.array(list(map(_usual_maker, alignments)))[pair]
        words = source[order], target[order]
        table = cls(pair[order], words, kind[order], score[order], maker[order])
        for n, alignment in enumerate(alignments):
            made = alignment and alignment.provenance
            if alignment and (alignment.unaligned or (made and (made.links or made.words))):
                table._mark(n, alignment, [int(side.starts[n]) for side in sides])
        return table

    def _mark(self, pair: int, alignment: Alignment, starts: Sequence[int]) -> None:
        """Notes what a person has decided in a pair, row by row."""

        def on_words(link: Link) -> Link:
            source, target = map(alignment.word, ends(link))
            return source, target

        made, unaligned = alignment.provenance, alignment.on_words().unaligned
        links = set(map(on_words, made.links)) if made else set()
        words = {(word.side, alignment.word(word)) for word in (made.words if made else ())}
        for row in range(*np.searchsorted(self.pair, [pair, pair + 1])):
            own = [
                (s, int(self.words[s][row]) - starts[s]) for s in Side if self.words[s][row] >= 0
            ]
            if len(own) == 2:
                decided = (own[0][1], own[1][1]) in links
            else:  # a person has left it without a link
                decided = own[0] in unaligned or any(own[0] in ends(link) for link in links)
                if own[0] in unaligned:
                    self.kind[row] = _KINDS.index("unaligned")
            if made and (decided or not words.isdisjoint(own)):
                self.maker[row] = _MAKERS.index("person")


def _usual_maker(alignment: Alignment | None) -> int:
    if not (alignment and alignment.provenance):
        return _MAKERS.index("")
    return _MAKERS.index("person" if alignment.provenance.by_person else "machine")


def _scores(links: LinkColumns, alignments: Sequence[Alignment | None]) -> NDArray[np.float32]:
    packed = [each.packed_scores if each else b"" for each in alignments]
    scored = LinkColumns.of_scores(packed)
    return np.append(scored.score, np.float32("nan"))[links.found_in(scored)]
