"""What the benchmarks share: their data, and how they print a figure."""

import lzma
import sys
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

import wordweft
from wordweft import Corpus


def data_folder() -> Path:
    if len(sys.argv) < 2 or not Path(sys.argv[1], "gold").is_dir():
        sys.exit(f"usage: python {sys.argv[0]} DATA_FOLDER")
    return Path(sys.argv[1])


def flores(data: Path) -> Corpus:
    return wordweft.read(data / "parallel/flores/tel.txt", data / "parallel/flores/tam.txt")


def write_bible(data: Path, folder: Path, verses: int, languages: str = "tel tam") -> list[Path]:
    """Writes a file for each language, of so many verses, starting again after the last."""
    paths = []
    for language in languages.split():
        with lzma.open(data / f"parallel/bible/{language}.txt.xz") as file:
            paths.append(path := folder / f"{language}-{verses}.txt")
            path.write_bytes(b"".join(islice(cycle(file), verses)))
    return paths


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def report(name: str, figure: str) -> None:
    print(f"{name:<62}{figure}", flush=True)
