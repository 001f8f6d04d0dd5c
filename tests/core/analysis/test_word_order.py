"""The tables of word order, on sentences and against the rules written as regular expressions."""

import random
import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise, product

import pytest

from wordweft import Alignment, Pair, Sentence
from wordweft.analysis.report import analyze
from wordweft.analysis.report.tables import Need
from wordweft.corpus import Tags
from wordweft.links import Side, Token

TAGS = {"N": "NOUN", "R": "PRON", "A": "ADJ", "D": "DET", "P": "ADP", "V": "VERB", "X": "AUX"}
RULES = {
    "preposition and noun": "(P)[NRAD]*([NR])",
    "noun and postposition": "([NR])(P)",
    "verb and object": "(V)(?>[NRAD]*([NR]))(?![VX])",
    "noun and verb": "([NR])(V)",
    "adjective and noun": "(A)A*(N)",
    "noun and adjective": "(N)A*?(A)",
}


def tagged(words, tags):
    return replace(Sentence.tokenized(words), tags=Tags(tuple(tags.split()), "", "file"))


def counts(table):
    return {row.labels[0]: [cell.count for cell in row.cells.values()] for row in table.rows}


@pytest.mark.parametrize(
    ("english", "telugu"),
    [
        ("PRON VERB DET ADJ NOUN ADP PRON NOUN", "PRON PRON NOUN ADJ NOUN VERB"),
        ("PRP VBD DT JJ NNS IN PRP$ NN", "PRP PRP NN JJ NN VM"),
        ("pron verb det adj noun adp pron noun", "PR_PRP PR_PRP N_NN JJ N_NN V_VM_VF"),
    ],
)
def test_a_suffix_is_counted_apart_from_a_swap(english, telugu):
    source = tagged("I ate the red fruits with my sister", english)
    target = tagged("నేను నా చెల్లితో ఎర్ర పండ్లు తిన్నాను", telugu)
    links = Alignment(frozenset({(0, 0), (1, 5), (3, 3), (4, 4), (5, 2), (6, 1), (7, 2)}))
    report = analyze([Pair(source, target)], [links])
    assert report["source-order"].columns == ("same order", "swapped", "one word", "unlinked")
    assert counts(report["source-order"]) == {
        "preposition and noun": [0, 0, 1, 0],
        "verb and object": [0, 1, 0, 0],
        "adjective and noun": [1, 0, 0, 0],
    }
    assert counts(report["target-order"])["noun and verb"] == [0, 1, 0, 0]
    suffix = report["source-order"]["preposition and noun"].cells["one word"]
    assert suffix.example == (Token(Side.SOURCE, 5), Token(Side.SOURCE, 7))


def test_unknown_tags_give_neighbours_but_no_relations():
    pair = Pair(tagged("a b , c", "T1 T2 T3 T1"), Sentence.tokenized("x y"))
    report = analyze([pair], [Alignment(frozenset({(0, 1), (1, 0)}))])
    assert (report["source-order"].need, report["target-order"].need) == (Need.RELATIONS, Need.TAGS)
    assert list(report["source-neighbours"].records()) == [["T1", "T2", 0, 1, 0, 0, 0, 100, 0, 0]]


def outcome(alignment, side, *words):
    first, second = ({x[side.other] for x in alignment.links if x[side] == n} for n in words)
    if not (first and second):
        return "unlinked"
    if first & second:
        return "one word"
    return "swapped" if min(first) > min(second) else "same order"


def cells(table):
    return {
        (*row.labels, column): (cell.count, cell.positions)
        for row in table.rows
        for column, cell in row.cells.items()
        if cell.count
    }


@pytest.fixture(scope="module")
def corpus():
    """Random tags, among which each side has the order of one type of language."""
    draw, made = random.Random(0), []
    for _ in range(300):
        source = "".join(draw.choices([*TAGS, "PDN", "AN", "VN", "PN"], k=draw.randrange(6)))
        target = "".join(draw.choices([*TAGS, "NA", "NP", "NPV"], k=draw.randrange(6)))
        letters = source + draw.choice(["", "N"]), target + draw.choice(["", "V", "V"])
        pair = Pair(*(tagged(" ".join(x), " ".join(map(TAGS.get, x))) for x in letters))
        links = [x for x in product(*map(range, pair.shape)) if draw.random() < 0.25]
        made.append((letters, pair, Alignment(frozenset(links))))
    return made


@pytest.mark.parametrize("side", Side)
def test_the_tables_follow_the_rules(corpus, side):
    names = list(RULES)[side::2]
    relations, neighbours = defaultdict(list), defaultdict(list)
    for position, (letters, _, alignment) in enumerate(corpus):
        text = letters[side]
        for name, (start, end) in product(names, product(range(len(text)), repeat=2)):
            limit = end + 1 if name == "noun and adjective" else len(text)
            rule = re.compile(RULES[name] + ("$" if name == "noun and adjective" else ""))
            if (found := rule.match(text, start, limit)) and found.start(2) == end:
                relations[name, outcome(alignment, side, start, end)].append(position)
        for (n, a), (m, b) in pairwise(enumerate(text)):
            neighbours[TAGS[a], TAGS[b], outcome(alignment, side, n, m)].append(position)
    report = analyze(*list(zip(*corpus, strict=True))[1:])
    assert len(relations) == 12
    for name, expected in (("order", relations), ("neighbours", neighbours)):
        assert cells(report[f"{side.name.lower()}-{name}"]) == {
            key: (len(found), sorted(set(found))) for key, found in expected.items()
        }
