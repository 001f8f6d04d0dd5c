"""Every aligner's AER on every test set, with default settings, as a Markdown table.

python benchmarks/accuracy.py DATA_FOLDER
"""

from collections.abc import Iterable
from pathlib import Path

from common import data_folder

import wordweft
from wordweft import Alignment, Corpus, api
from wordweft.aligners.catalogue import ALIGNERS, Aligner
from wordweft.aligners.engine import Engine
from wordweft.predictions import Prediction
from wordweft.scoring.metrics import percent

GOLD = ("en-hi", "en-fr", "ro-en", "en-it.test", "en-ru.test", "ja-en.test")
DERIVED = ("en-te", "en-or", "te-or", "te-kn")


def aer(corpus: Corpus, aligner: Aligner, predictions: Iterable[Prediction]) -> str:
    links = [Alignment.above(found.scores, aligner.settings.threshold) for found in predictions]
    return percent(wordweft.score(corpus, links).aer)


def main(data: Path) -> None:
    paths = {name.removesuffix(".test"): data / f"gold/{name}.tsv" for name in GOLD}
    paths |= {f"{name} (derived)": data / f"derived/test/{name}.tsv" for name in DERIVED}
    neural = [aligner for aligner in ALIGNERS.values() if aligner.model and not aligner.learns]
    engine = Engine(neural)  # which, unlike a user's run, lets mBERT try Odia
    rows: dict[str, list[str]] = {id_: [] for id_ in ALIGNERS}
    for corpus in map(wordweft.read, paths.values()):
        by_aligner = zip(*engine.stream(wordweft.tag(corpus)), strict=True)
        found = {aligner.id: own for aligner, own in zip(neural, by_aligner, strict=True)}
        for id_, aligner in ALIGNERS.items():
            rows[id_].append(
                aer(corpus, aligner, found.get(id_) or api.predict(corpus.pairs, aligner))
            )
    print(f"| Aligner | {' | '.join(paths)} |\n|---|{'--:|' * len(paths)}")
    for id_, figures in rows.items():
        print(f"| `{id_}` | {' | '.join(figures)} |")


if __name__ == "__main__":
    main(data_folder())
