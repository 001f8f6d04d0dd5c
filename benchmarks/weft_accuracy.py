"""Weft's accuracy, calibration, doubt, flags and learning: weft_accuracy.py DATA_FOLDER."""

import argparse
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

import numpy as np

import wordweft
from wordweft import Alignment, Corpus, Pair, api
from wordweft.aligners.catalogue import aligner
from wordweft.aligners.learned import LearningResult
from wordweft.aligners.weft.head import THRESHOLD
from wordweft.encoder import kept
from wordweft.links import Scores
from wordweft.scoring import doubt
from wordweft.scoring.metrics import Counts, count, percent
from wordweft.tokenize import tokenize

GOLD = ("en-hi", "en-fr", "ro-en", "en-it.test", "en-ru.test", "ja-en.test", "en-sv.test")
GREEK = ("grc-en", "grc-la")
DERIVED = ("en-te", "en-or", "te-or", "te-kn")
SETS = [f"gold/{name}" for name in GOLD + GREEK] + [f"derived/test/{name}" for name in DERIVED]
TAUGHT = {"en-hi": 30, "grc-en": 100, "ro-en": 100}
FLORES = (("eng", "hin"), ("eng", "tel"), ("tel", "tam"), ("ben", "ory"))
SPANS = ("en-ta", "en-te", "en-bn", "te-ta")
FLAG_PAIRS = 200

Scored = tuple[Pair, Scores, Alignment]


def main() -> None:
    parts = {"accuracy": report_accuracy, "flags": report_flags, "learning": report_learning}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    arguments = parser.parse_args()
    kept.keep(2)
    for name in arguments.only:
        parts[name](arguments.data)


def report_accuracy(data: Path) -> None:
    print(f"{'':20} AER, calibration error, errors in the least certain quarter, doubtful words")
    for name in SETS:
        print(f"{name:20} {figures(scored(wordweft.read(data / f'{name}.tsv')))}", flush=True)


def report_learning(data: Path) -> None:
    """Learns from evenly spaced pairs, and scores the others."""

    def hear(news: object) -> None:
        if isinstance(news, LearningResult):
            print(f"  {news.summary}")

    for name, size in TAUGHT.items():
        gold = wordweft.read(data / f"gold/{name}.tsv")
        places = [n * len(gold.pairs) // size for n in range(size)]
        rest = [n for n in range(len(gold.pairs)) if n not in places]
        taught, asked = (
            Corpus.of([gold.pairs[n] for n in own], [gold.alignments[n] for n in own])
            for own in (places, rest)
        )
        whole = scored(gold)
        print(f"{name}, before: {figures([whole[n] for n in rest])}")
        started = time.perf_counter()
        found = api.predict(asked.pairs, aligner(), learn_from=taught, report=hear)
        seconds = time.perf_counter() - started
        after = figures(with_gold(asked, [own.scores for own in found]))
        print(f"  after {size} pairs and {seconds:.0f} s: {after}", flush=True)


def report_flags(data: Path) -> None:
    def flagged(sources: Sequence[str], targets: Sequence[str]) -> str:
        lines = list(zip(sources, targets, strict=False))[:FLAG_PAIRS]
        pairs = [Pair(tokenize(source), tokenize(target)) for source, target in lines]
        return f"{mean(bool(own.warning) for own in api.predict(pairs, aligner())):.1%}"

    def lines(path: str) -> list[str]:
        return (data / path).read_text("utf-8").splitlines()

    texts = {
        "-".join(both): [lines(f"parallel/flores/{language}.txt") for language in both]
        for both in FLORES
    }
    for name in SPANS:
        rows = [line.split("\t") for line in lines(f"spans/dev/{name}.tsv")[::6]]
        texts[f"{name}, short"] = [[row[side] for row in rows] for side in (0, 1)]
    print(f"{'Flagged':14} translations, shifted by a line")
    for name, (sources, targets) in texts.items():
        print(f"{name:14} {flagged(sources, targets)} {flagged(sources, targets[1:])}", flush=True)


def scored(gold: Corpus) -> list[Scored]:
    return with_gold(gold, [own.scores for own in api.predict(gold.pairs, aligner())])


def with_gold(gold: Corpus, scores: Sequence[Scores]) -> list[Scored]:
    each = zip(gold.pairs, scores, gold.alignments, strict=True)
    return [(pair, own, links or Alignment()) for pair, own, links in each]


def figures(items: Sequence[Scored]) -> str:
    each = (count(Alignment.above(scores, THRESHOLD).links, gold) for _, scores, gold in items)
    doubts, errors = np.array(list(word_errors(items))).T
    in_quarter = errors[np.argsort(-doubts)[: len(doubts) // 4]].sum() / errors.sum()
    return (
        f"{percent(sum(each, Counts()).aer):>5} {calibration_error(items):6.1%} "
        f"{in_quarter:6.1%} {(doubts > doubt.DOUBTFUL).mean():6.1%}"
    )


def calibration_error(items: Sequence[Scored]) -> float:
    """Expected calibration error in ten bins, over candidates that are not possible links."""
    chances, truths = np.array(
        [
            (chance, link in gold.sure)
            for _, scores, gold in items
            for link, chance in scores.items()
            if link not in gold.possible
        ]
    ).T
    gaps = np.bincount((10 * chances).astype(int).clip(max=9), chances - truths)
    return float(np.abs(gaps).sum() / len(chances))


def word_errors(items: Sequence[Scored]) -> Iterator[tuple[float, int]]:
    """For every source word: its doubt, and how many wrong or missed links touch it."""
    for pair, scores, gold in items:
        drawn = Alignment.above(scores, THRESHOLD).links
        errors = Counter(row for row, _ in (drawn - gold.links) | (gold.sure - drawn))
        for row, level in enumerate(doubt.word_doubts(scores, THRESHOLD, pair.shape).source):
            yield level, errors[row]


if __name__ == "__main__":
    main()
