"""Both drafts on a seeded 70/30 split of the Bangla-Odia verses. Takes a few minutes.

python benchmarks/translation.py DATA_FOLDER
"""

import lzma
import tempfile
from pathlib import Path

from common import data_folder, report

import wordweft
from wordweft.lexicon.check import HEADER, TEST_SHARE, check, split
from wordweft.lexicon.lexicon import build_lexicon

SAMPLE, SEED = 500, 1


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{language}.txt") for language in ("ben", "ory")]
        for file in files:
            packed = data_folder() / f"parallel/bible/{file.name}.xz"
            file.write_bytes(lzma.decompress(packed.read_bytes()))
        pairs = wordweft.read(files[0], files[1]).pairs
    parts = split(pairs, TEST_SHARE, SAMPLE, SEED)
    train = [pairs[n] for n in parts.train]
    links = wordweft.align(train, "eflomal", symmetrize="grow-diag-final-and")
    lexicon = build_lexicon(train, links)
    report("Entries in words, in phrases", f"{len(lexicon.words):,}, {len(lexicon.phrases):,}")
    result = check(lexicon, [[pairs[n] for n in each] for each in parts.test])
    print(result.summary, f"chrF: {result.words.signature}", sep="\n")
    for title, *figures in (HEADER, *result.rows):
        report(title, "".join(f"{figure:>11}" for figure in figures))


if __name__ == "__main__":
    main()
