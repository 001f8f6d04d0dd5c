"""Weft's accuracy, learning, calibration, doubt and flags: weft_accuracy.py DATA_FOLDER."""

import argparse
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from statistics import mean

import numpy as np
import torch

import wordweft
from wordweft.aligners.weft import features, learning
from wordweft.aligners.weft.head import THRESHOLD, Head, probabilities, shipped
from wordweft.aligners.weft.learning import LinkedGrid
from wordweft.corpus import Pair, Sentence
from wordweft.encoder import models
from wordweft.encoder.encoder import Encoded, Encoder
from wordweft.links import Alignment, Scores
from wordweft.scoring import doubt
from wordweft.scoring.metrics import Counts, count, percent
from wordweft.tokenize import tokenize

GOLD = ("en-hi", "en-fr", "ro-en", "en-it.test", "en-ru.test", "ja-en.test")
DERIVED = ("en-te", "en-or", "te-or", "te-kn")
SETS = [f"gold/{name}" for name in GOLD] + [f"derived/test/{name}" for name in DERIVED]
FLORES = (("eng", "hin"), ("eng", "tel"), ("tel", "tam"), ("ben", "ory"))
FLORES_PAIRS = 300


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    torch.set_num_threads(1)
    fast = Encoder(models.find("labse"), features.LAYERS, "int8")
    sets = {name: read(data, name, fast) for name in SETS}
    gold = {name: sets[f"gold/{name}"] for name in GOLD}
    report_accuracy(sets)
    report_doubt(gold)
    report_learning(data, gold, fast)
    report_flags(data, fast)
    report_exact(data)


def report_accuracy(sets: dict[str, list[LinkedGrid]]) -> None:
    print(f"{'With int8':20} precision recall    AER  calibration error")
    counts = {name: score(shipped(), examples) for name, examples in sets.items()}
    for name, own in counts.items():
        print(
            f"{name:20} {percent(own.precision):>9} {percent(own.recall):>6} "
            f"{percent(own.aer):>6} {calibration_error(shipped(), sets[name]):18.1%}"
        )
    derived = mean(counts[f"derived/test/{name}"].aer or 0 for name in DERIVED)
    print(f"{'derived, mean':37} {percent(derived):>6}")


def report_exact(data: Path) -> None:
    encoder = Encoder(models.find("labse"), features.LAYERS, "fp32")
    print(f"\n{'With fp32':20}    AER")
    for name in SETS:
        print(f"{name:20} {percent(score(shipped(), read(data, name, encoder)).aer):>6}")


def report_doubt(gold: dict[str, list[LinkedGrid]]) -> None:
    print(f"\n{'Doubt':12} errors in the least certain quarter | doubtful words, their errors")
    quarters = []
    for name, examples in gold.items():
        doubts, errors = word_errors(shipped(), examples)
        quarters.append(in_least_certain_quarter(doubts, errors))
        marked = doubts > doubt.DOUBTFUL
        held = errors[marked].sum() / errors.sum()
        print(f"{name:12} {quarters[-1]:35.1%} | {marked.mean():14.1%}  {held:12.1%}")
    print(f"{'mean':12} {mean(quarters):35.1%}")


def report_learning(data: Path, gold: dict[str, list[LinkedGrid]], encoder: Encoder) -> None:
    splits = {
        "en-hi": evenly(gold["en-hi"], 30),
        "en-fr": evenly(gold["en-fr"], 100),
        "ro-en": evenly(gold["ro-en"], 100),
        "en-it.test": (read(data, "gold/en-it.dev", encoder), gold["en-it.test"]),
        "en-ru.test": (read(data, "gold/en-ru.dev", encoder), gold["en-ru.test"]),
    }
    print(f"\n{'Learning':12} pairs  before  after  seconds  calibration error  errors in quarter")
    for name, (taught, rest) in splits.items():
        started = time.perf_counter()
        head = learning.fit(shipped(), taught)
        seconds = time.perf_counter() - started
        print(
            f"{name:12} {len(taught):5} {percent(score(shipped(), rest).aer):>7} "
            f"{percent(score(head, rest).aer):>6} {seconds:8.1f} "
            f"{calibration_error(head, rest):18.1%} "
            f"{in_least_certain_quarter(*word_errors(head, rest)):18.1%}"
        )


def report_flags(data: Path, encoder: Encoder) -> None:
    @cache
    def encoded(language: str) -> list[tuple[Sentence, Encoded]]:
        lines = (data / f"parallel/flores/{language}.txt").read_text("utf-8").splitlines()
        sentences = [tokenize(line) for line in lines[:FLORES_PAIRS]]
        return [(sentence, encoder.encode([sentence.tokens])[0]) for sentence in sentences]

    def flagged(source: str, target: str, shift: int = 0) -> Iterator[bool]:
        for (a, a_encoded), (b, b_encoded) in zip(
            encoded(source), encoded(target)[shift:], strict=False
        ):
            scores = candidates(shipped(), features.grid(Pair(a, b), a_encoded, b_encoded))
            yield doubt.unrelated(Pair(a, b), scores)

    print(f"\n{'Flagged':12} translations  shifted by a line  copied")
    for source, target in FLORES:
        print(
            f"{f'{source}-{target}':12} {mean(flagged(source, target)):12.1%} "
            f"{mean(flagged(source, target, 1)):18.1%} {mean(flagged(target, target)):7.1%}"
        )


def read(data: Path, name: str, encoder: Encoder) -> list[LinkedGrid]:
    corpus = wordweft.read(data / f"{name}.tsv")
    linked = zip(corpus.pairs, corpus.alignments, strict=True)
    return [(grid(pair, encoder), gold) for pair, gold in linked if gold]


def grid(pair: Pair, encoder: Encoder) -> features.FeatureGrid:
    return features.grid(pair, *encoder.encode([pair.source.tokens, pair.target.tokens]))


def evenly(examples: Sequence[LinkedGrid], size: int) -> tuple[list[LinkedGrid], list[LinkedGrid]]:
    """Evenly spaced examples to learn from, and the rest."""
    chosen = [index * len(examples) // size for index in range(size)]
    rest = [example for index, example in enumerate(examples) if index not in chosen]
    return [examples[index] for index in chosen], rest


def candidates(head: Head, grid: features.FeatureGrid) -> Scores:
    cells = probabilities(head, grid)
    return {(i, j): float(cells[i, j]) for i, j in np.argwhere(cells > 0.02).tolist()}


def score(head: Head, examples: Sequence[LinkedGrid]) -> Counts:
    each = (count(learning.links(probabilities(head, grid)), gold) for grid, gold in examples)
    return sum(each, Counts())


def calibration_error(head: Head, examples: Sequence[LinkedGrid]) -> float:
    """Expected calibration error in ten bins, over candidates that are not possible links."""
    chances, truths = np.array(
        [
            (chance, link in gold.sure)
            for grid, gold in examples
            for link, chance in candidates(head, grid).items()
            if link not in gold.possible
        ]
    ).T
    gaps = np.bincount((10 * chances).astype(int).clip(max=9), chances - truths)
    return float(np.abs(gaps).sum() / len(chances))


def word_errors(head: Head, examples: Sequence[LinkedGrid]) -> tuple[np.ndarray, np.ndarray]:
    """For every source word: its doubt, and how many wrong or missed links touch it."""

    def words() -> Iterator[tuple[float, int]]:
        for grid, gold in examples:
            scores = candidates(head, grid)
            drawn = Alignment.above(scores, THRESHOLD).links
            mistakes = (drawn - gold.links) | (gold.sure - drawn)
            errors = Counter(row for row, _ in mistakes)
            for row, level in enumerate(doubt.word_doubts(scores, THRESHOLD, grid.shape).source):
                yield level, errors[row]

    doubts, errors = np.array(list(words())).T
    return doubts, errors


def in_least_certain_quarter(doubts: np.ndarray, errors: np.ndarray) -> float:
    return float(errors[np.argsort(-doubts)[: len(doubts) // 4]].sum() / errors.sum())


if __name__ == "__main__":
    main()
