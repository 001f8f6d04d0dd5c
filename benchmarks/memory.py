"""Peak memory and whole time of `wordweft align` on Telugu-Tamil verses. Linux only.

python benchmarks/memory.py DATA_FOLDER
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from common import data_folder, report, write_bible


def main(data: Path, folder: Path) -> None:
    command = Path(sys.executable).with_name("wordweft")
    for verses in (3_000, 30_481):
        texts = write_bible(data, folder, verses)
        arguments = [str(x) for x in (command, "align", *texts, "-o", folder / "out.tsv")]
        start = time.perf_counter()
        _, status, usage = os.wait4(os.posix_spawn(command, arguments, os.environ), 0)
        if status:
            sys.exit("wordweft align failed")
        figures = f"{usage.ru_maxrss * 1024 / 1e6:.0f} MB, {time.perf_counter() - start:.0f} s"
        report(f"Weft on {verses:,} verses", figures)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(data_folder(), Path(scratch))
