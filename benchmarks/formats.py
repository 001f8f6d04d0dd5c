"""Reads and writes every main format at two sizes, to show that time grows in line with size.

    python benchmarks/formats.py DATA_FOLDER [PAIRS ...]

The pairs are Telugu and Tamil Bible verses, with a link for each word of the shorter side.
"""

import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar
from xml.sax.saxutils import escape

from common import data_folder, report, write_bible

import wordweft
from wordweft import Alignment, Corpus

T = TypeVar("T")
SIZES = (30_000, 300_000)
FILES = {
    "TSV": ["a.tsv"],
    "bars": ["a.bars"],
    "CSV": ["a.csv"],
    "XLSX": ["a.xlsx"],
    "JSON Lines": ["a.jsonl"],
    "GIZA++": ["a.A3"],
    "CoNLL-U": ["a.conllu"],
    "NAACL": ["a.source.snt", "a.target.snt", "a.wa"],
}


def timed(name: str, size: int, work: Callable[[], T]) -> T:
    start = time.process_time()
    result = work()
    seconds = time.process_time() - start
    report(f"{name}, {size:,} pairs", f"{seconds:5.1f} s, {seconds / size * 1e6:4.0f} µs a pair")
    return result


def write(paths: list[Path], corpus: Corpus) -> None:
    for path in paths:
        wordweft.write(path, corpus)


def read(paths: list[Path]) -> int:
    return len(wordweft.read(*paths[:2], links=paths[2] if paths[2:] else None).pairs)


def write_tmx(path: Path, corpus: Corpus) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.write('<tmx version="1.4"><header srclang="te"/><body>\n')
        for pair in corpus.pairs:
            file.write(f'<tu><tuv xml:lang="te"><seg>{escape(pair.source.text)}</seg></tuv>')
            file.write(f'<tuv xml:lang="ta"><seg>{escape(pair.target.text)}</seg></tuv></tu>\n')
        file.write("</body></tmx>\n")


def measure(size: int, folder: Path) -> None:
    texts = write_bible(data_folder(), folder, size)
    raw = timed("Read and tokenise two files", size, partial(wordweft.read, *texts))
    lengths = [min(pair.shape) for pair in raw.pairs]
    diagonals = {n: Alignment(frozenset((i, i) for i in range(n))) for n in set(lengths)}
    corpus = replace(raw, alignments=tuple(diagonals[n] for n in lengths))
    write_tmx(tmx := folder / "a.tmx", corpus)
    assert timed("Read and tokenise TMX", size, partial(read, [tmx])) == size
    for name, files in FILES.items():
        paths = [folder / file for file in files]
        timed(f"Write {name}", size, partial(write, paths, corpus))
        assert timed(f"Read {name}", size, partial(read, paths)) == size
        for path in paths:
            path.unlink()


if __name__ == "__main__":
    for pairs in map(int, sys.argv[2:]) if sys.argv[2:] else SIZES:
        with TemporaryDirectory() as scratch:
            measure(pairs, Path(scratch))
