"""Imports, converts and scores a large corpus in the forms that people have it in.

    python benchmarks/bulk.py DATA_FOLDER [PAIRS]

The pairs are English and Telugu Bible verses. Links are seeded noise, and a tenth are possible.
Each time includes the start of Python. `score` stands beside scripts that only count.
"""

import lzma
import os
import random
import subprocess
import sys
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from common import data_folder, report

import wordweft
from wordweft import Alignment, Corpus, Pair

PAIRS = 100_000
WORDWEFT = "import sys; from wordweft.cli.main import main; sys.exit(main(sys.argv[1:]))"
IMPORT = """
import sys, pathlib, wordweft
from wordweft.project.project import Project
Project.create(pathlib.Path(sys.argv[1]), wordweft.read(*sys.argv[2:])).close()
"""
COUNT = """
import sys

def links(line):
    items = line.rpartition("\\t")[2].split()
    sure = {LINK for item in items if "-" in item for mark in "-"}
    return sure, sure | {LINK for item in items if "?" in item for mark in "?"}

predicted = gold = sure_hits = possible_hits = 0
for first, second in zip(*(open(name, encoding="utf-8") for name in sys.argv[1:])):
    (sure, possible), (_, found) = links(first), links(second)
    predicted, gold = predicted + len(found), gold + len(sure)
    sure_hits, possible_hits = sure_hits + len(found & sure), possible_hits + len(found & possible)
print(1 - (sure_hits + possible_hits) / (predicted + gold))
"""
"""It checks neither the text nor the links."""
COUNTERS = {
    "as numbers": COUNT.replace("LINK", "tuple(map(int, item.split(mark)))"),
    "as strings": COUNT.replace("LINK", "item.replace(mark, '-')"),
}


def noise(pair: Pair, chance: random.Random) -> Alignment:
    rows, columns = pair.shape
    near = ((min(j * rows // columns + chance.randrange(3), rows - 1), j) for j in range(columns))
    links = frozenset(near if rows else ())
    possible = frozenset(link for link in sorted(links) if chance.random() < 0.1)
    return Alignment(links - possible, possible)


def write_inputs(data: Path, folder: Path, size: int) -> None:
    for name in ("eng", "tel"):
        with lzma.open(data / f"parallel/bible/{name}.txt.xz") as file:
            (folder / f"{name}.txt").write_bytes(b"".join(islice(cycle(file), size)))
    verses = wordweft.read(folder / "eng.txt", folder / "tel.txt").pairs[:30_481]
    pairs, chance = tuple(islice(cycle(verses), size)), random.Random(0)
    for name, endings in {"gold": "tsv pharaoh csv jsonl", "run": "tsv pharaoh"}.items():
        links = tuple(islice(cycle([noise(pair, chance) for pair in verses]), size))
        for ending in endings.split():
            wordweft.write(folder / f"{name}.{ending}", Corpus(pairs, links))


def timed(name: str, folder: Path, script: str, arguments: Sequence[str]) -> None:
    start = os.times()
    command = [sys.executable, "-c", script, *arguments]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    _, _, user, system, clock = (now - then for now, then in zip(os.times(), start, strict=True))
    report(name, f"{clock:5.1f} s, {user + system:5.1f} s of CPU")


def main(data: Path, folder: Path, size: int) -> None:
    write_inputs(data, folder, size)
    for files in ("raw.weft eng.txt tel.txt", "gold.weft gold.tsv"):
        timed(f"import {files.partition(' ')[2]}", folder, IMPORT, files.split())
    for words in (
        "convert gold.weft -o out.tsv",
        "convert gold.tsv -o out.jsonl",
        "convert gold.csv -o out.tsv",
        "convert gold.jsonl -o out.tsv",
        "convert eng.txt tel.txt -o out.tsv",
    ):
        timed(words, folder, WORDWEFT, words.split())
    for ending in ("tsv", "pharaoh"):
        both = [f"gold.{ending}", f"run.{ending}"]
        timed(f"score {' '.join(both)}", folder, WORDWEFT, ["score", *both])
        for how, script in COUNTERS.items():
            timed(f"  a script that only counts, with links {how}", folder, script, both)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(data_folder(), Path(scratch), int(sys.argv[2]) if sys.argv[2:] else PAIRS)
