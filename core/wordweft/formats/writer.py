"""Writing pairs and their links, one line a pair."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from wordweft.corpus import Corpus, Pair
from wordweft.errors import WordweftError
from wordweft.files import replacing
from wordweft.formats import pharaoh
from wordweft.links import Alignment

Item = tuple[Pair, Alignment | None]


@dataclass(frozen=True, slots=True)
class Format:
    title: str
    suffix: str
    line: Callable[[Pair, Alignment | None], str]


def _tsv(pair: Pair, alignment: Alignment | None) -> str:
    sides = [" ".join(pair.source.tokens), " ".join(pair.target.tokens)]
    if any(mark in side for side in sides for mark in "\t\n\r"):
        raise WordweftError(f"TSV can't hold the tab or line break in {sides!r:.60}.")
    return "\t".join(sides if alignment is None else [*sides, pharaoh.dump(alignment)])


def _pharaoh(_: Pair, alignment: Alignment | None) -> str:
    return pharaoh.dump(alignment or Alignment())


FORMATS = {
    "tsv": Format("TSV: tokens and links", ".tsv", _tsv),
    "pharaoh": Format("Pharaoh: links alone", ".pharaoh", _pharaoh),
}


def items(corpus: Corpus) -> Iterator[Item]:
    """Without any links the column of links is empty, which reads back as no gold."""
    blank = None if corpus.linked_pairs else Alignment()
    return ((p, a or blank) for p, a in zip(corpus.pairs, corpus.alignments, strict=True))


def lines(pairs: Iterable[Item], format: str) -> Iterator[str]:
    if format not in FORMATS:
        raise WordweftError(f"There is no format “{format}”; choose {' or '.join(FORMATS)}.")
    return (FORMATS[format].line(pair, alignment) + "\n" for pair, alignment in pairs)


def write(pairs: Iterable[Item], path: Path, format: str) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        file.writelines(lines(pairs, format))
