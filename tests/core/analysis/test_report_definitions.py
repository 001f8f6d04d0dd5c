"""The arrays' answers against the definitions, written out plainly, on random pairs."""

import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, product
from math import ceil

import pytest

import wordweft
from wordweft import Alignment, Pair
from wordweft.analysis.report import analyze, reading, structure
from wordweft.links import Side, Token, ends


@pytest.fixture(scope="module")
def corpus():
    draw, made = random.Random(0), []
    for _ in range(400):
        sides = (" ".join(draw.choices("abcdefg", k=draw.randrange(9))) for _ in Side)
        pair = Pair.tokenized(*sides)
        cells = list(product(*map(range, pair.shape)))
        gold = draw.sample(cells, min(len(cells), draw.randrange(9)))
        own = {link for link in cells if draw.random() < (0.9 if link in gold else 0.02)}
        truth = Alignment(frozenset(gold[1:]), frozenset(gold[:1]))
        made.append((pair, Alignment(frozenset(own)), truth))
    return made


@pytest.fixture(scope="module")
def report(corpus):
    return analyze(*zip(*corpus, strict=True))


def words(pair):
    return [Token(side, place) for side in Side for place in range(pair.shape[side])]


def shape(word, alignment):
    group = {word}
    while more := {end for link in alignment.touching(group) for end in ends(link)} - group:
        group |= more
    sizes = [sum(token.side is side for token in group) for side in Side]
    return "-to-".join("one" if n == 1 else "many" for n in sizes) if all(sizes) else "unaligned"


def correct(tokens, own, gold):
    return not Alignment((own.links - gold.links) | (gold.sure - own.links)).touching(tokens)


def test_shapes_are_those_of_connected_groups(corpus, report):
    found = [
        (shape(word, gold), shape(word, own), position)
        for position, (pair, own, gold) in enumerate(corpus)
        for word in words(pair)
    ]
    assert len(report["shape-confusion"].rows) == 5
    for row in report["shape-confusion"].rows:
        for column, cell in row.cells.items():
            expected = [at for *shapes, at in found if shapes == [*row.labels, column]]
            assert (cell.count, cell.positions) == (len(expected), sorted(set(expected)))


def test_phrases_are_closed_under_the_gold(corpus, report):
    expected = Counter()
    for pair, own, gold in corpus:
        linked = {i for i, _ in gold.links}
        for start, end in combinations(sorted(linked), 2):
            reached = [j for i, j in gold.links if start <= i <= end]
            spans = range(start, end + 1), range(min(reached), max(reached) + 1)
            if len(spans[0]) <= 4 and all(i in spans[0] for i, j in gold.links if j in spans[1]):
                inside = [word for word in words(pair) if word.place in spans[word.side]]
                expected["correct" if correct(inside, own, gold) else "incorrect"] += 1
    assert {name: c.count for name, c in report["accuracy"]["phrase"].cells.items()} == expected


def test_reordering_is_the_share_of_swapped_words(corpus):
    expected = [[] for _ in range(8)]
    for position, (_, _, gold) in enumerate(corpus):
        firsts = sorted(dict(sorted(gold.links, reverse=True)).items())
        swaps = [a > b for (_, a), (_, b) in combinations(firsts, 2)]
        row = min(ceil(10 * Fraction(sum(swaps), len(swaps))), 6) if swaps else 7
        expected[row].append(position)
    pairs, _, golds = zip(*corpus, strict=True)
    assert [
        row.cells["pairs"].positions for row in analyze(pairs, golds)["reordering"].rows
    ] == expected


def test_reordering_in_pairs_of_very_different_lengths():
    draw = random.Random(1)
    orders = [draw.sample(range(size), size) for size in (3, 250, 0, 31, 32, 33, 1, 94, 95, 20)]
    pairs = [Pair.tokenized(*["a " * len(order)] * 2) for order in orders]
    evidence = reading.from_pairs(
        pairs, [Alignment(frozenset(enumerate(order))) for order in orders]
    )
    swaps = [[a > b for a, b in combinations(order, 2)] for order in orders]
    expected = [sum(each) / len(each) if each else float("nan") for each in swaps]
    found = structure.reordering(evidence, evidence.links.drawn)
    assert found.tolist() == pytest.approx(expected, nan_ok=True)


def test_each_threshold_is_scored_as_its_own_layer(corpus):
    draw, (pairs, layer, gold) = random.Random(2), zip(*corpus, strict=True)
    scores = [{link: round(draw.random(), 2) for link in own.links} for own in layer]
    rows = analyze(pairs, layer, gold, scores=scores)["thresholds"].rows
    assert len(rows) > 20
    for row in rows:
        kept = [Alignment.above(each, float(row.labels[0])) for each in scores]
        assert replace(row.counts, pairs=len(pairs)) == wordweft.score(gold, kept)
        missing = [n for n, own in enumerate(kept) if gold[n].sure - own.links]
        assert row.cells["missed"].positions == missing


def test_the_size_of_a_batch_makes_no_difference(corpus, monkeypatch):
    pairs, layer, gold = zip(*corpus, strict=True)
    gold = [None if n % 5 == 0 or 20 < n < 40 else truth for n, truth in enumerate(gold)]
    whole = analyze(pairs, layer, gold), analyze(pairs, gold)
    monkeypatch.setattr(reading, "BLOCK", 7)
    assert (analyze(pairs, layer, gold), analyze(pairs, gold)) == whole


def test_word_pairs_are_ranked_by_their_errors(corpus, report):
    expected = Counter(
        (pair.source.tokens[i], pair.target.tokens[j])
        for pair, own, gold in corpus
        for i, j in own.links - gold.links
    )
    found = {row.labels: row.cells["wrong"].count for row in report["wrong-words"].rows}
    assert found == expected
    assert list(found.values()) == sorted(expected.values(), reverse=True)


@pytest.mark.parametrize("name", ["source-frequency", "target-frequency", "length", "reordering"])
def test_rows_of_links_add_up_to_the_score_and_their_bars_are_their_aer(corpus, report, name):
    _, layer, gold = zip(*corpus, strict=True)
    rows = report[name].rows
    total = sum((row.counts for row in rows), wordweft.Counts(pairs=len(corpus)))
    assert total == wordweft.score(gold, layer)
    assert [report[name].length(row) for row in rows] == pytest.approx([r.counts.aer for r in rows])
