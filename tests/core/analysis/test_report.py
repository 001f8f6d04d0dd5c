"""Every expected value here can be worked out on paper from the four pairs below."""

from dataclasses import replace

import pytest

import wordweft
from wordweft import Alignment, Corpus, Counts, Pair, Sentence, WordweftError
from wordweft.analysis.report import analyze
from wordweft.analysis.report.builder import of_project
from wordweft.analysis.report.tables import Need
from wordweft.corpus import Tags
from wordweft.links import Cut, Side, Token
from wordweft.predictions import Prediction
from wordweft.project.project import Project
from wordweft.project.results import Result


def tagged(text):
    words, tags = zip(*(token.split("/") for token in text.split()), strict=True)
    return replace(Sentence.tokenized(" ".join(words)), tags=Tags(tags, "UPOS", "file"))


def links(*sure, possible=()):
    return Alignment(frozenset(sure), frozenset(possible))


PAIRS = [
    Pair(tagged(source), tagged(target), paragraph=paragraph)
    for source, target, paragraph in (
        ("water/NOUN Water/NOUN", "nillu/NOUN", "a"),
        ("the/DET red/ADJ house/NOUN", "erra/ADJ illu/NOUN", "a"),
        ("I/PRON drank/VERB water/NOUN", "nenu/PRON nillu/NOUN taganu/VERB", "a"),
        ("The/DET tree/NOUN", "oka/DET chettu/NOUN", "b"),
    )
]
GOLD = [None, links((1, 0), (2, 1), possible=[(0, 1)]), links((0, 0), (1, 2), (2, 1))]
GOLD += [links((0, 0), (1, 1))]
SCORES = [
    {(0, 0): 0.875},
    {(0, 0): 0.625, (1, 0): 0.875, (2, 1): 0.875},  # the-erra is wrong
    {(0, 0): 0.875, (1, 2): 0.875, (2, 1): 0.125},  # water-nillu is missed
    {(0, 0): 0.875, (1, 1): 0.875},
]
LAYER = [Alignment.above(scores, 0.5) for scores in SCORES]
ERRORS = analyze(PAIRS, LAYER, GOLD, scores=SCORES)


def numbers(table):
    return {" ".join(row.labels): [c.count for c in row.cells.values()] for row in table.rows}


def test_the_totals_are_those_of_score():
    assert ERRORS.counts == Counts(7, 7, 6, 6, pairs=3) == wordweft.score(GOLD, LAYER)


@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "accuracy": {"word": [11, 4], "phrase": [1, 3], "sentence": [1, 2], "paragraph": [1, 1]},
        "confusion": {"sure link": [6, 1], "possible link": [0, 1], "no link": [1, 10]},
        "shapes": {
            "one-to-one": [9, 1, 2],
            "one-to-many": [0, 0, 0],
            "many-to-one": [2, 1, 0],
            "many-to-many": [0, 0, 0],
            "unaligned": [0, 0, 0],
        },
        "shape-confusion": {"one-to-one": [8, 2, 2], "many-to-one": [2, 1, 0]},
        "source-tags": {
            "NOUN": [2, 0, 1],
            "DET": [1, 1, 0],
            "ADJ": [1, 0, 0],
            "PRON": [1, 0, 0],
            "VERB": [1, 0, 0],
        },
        "tag-matrix": {"NOUN": [1, 0], "DET": [0, 1]},
        "source-frequency": {"1": [5, 0, 0], "2–3": [1, 1, 1]},
        "target-frequency": {"1": [6, 1, 0], "2–3": [0, 0, 1]},
        "length": {"1–5": [6, 1, 1]},
        "reordering": {"none": [2, 0, 0], "30–40%": [4, 1, 1]},
        "wrong-words": {"the erra": [0, 1]},
        "missed-words": {"water nillu": [0, 1]},
        "thresholds": {"0.1": [7, 1, 0], "0.6": [6, 1, 1], "0.85": [6, 0, 1]},
    }.items(),
)
def test_errors(name, expected):
    assert numbers(ERRORS[name]) == expected


def test_a_cell_knows_its_pairs_and_points_at_its_words():
    missed = ERRORS["tag-pairs"]["NOUN", "NOUN"].cells["missed"]
    assert missed.positions == [2]
    assert missed.example == (Token(Side.SOURCE, 2), Token(Side.TARGET, 1))
    assert ERRORS["source-tags"]["NOUN"].cells["correct"].positions == [1, 3]
    assert ERRORS["accuracy"]["paragraph"].cells["incorrect"].positions == [1, 2]
    assert ERRORS["confusion"]["no link"].cells["not linked"].positions == [1, 2, 3]
    assert ERRORS["shapes"]["unaligned"].cells["wrong"].positions == []


def test_records_hold_counts_and_rates():
    table = ERRORS["target-tags"]
    assert table.header == [
        *("target tag", "correct", "wrong", "missed", "precision", "recall", "F1", "AER")
    ]
    assert list(table.records())[:2] == [
        ["NOUN", 2, 0, 1, 1, 0.666667, 0.8, 0.2],
        ["ADJ", 1, 1, 0, 0.5, 1, 0.666667, 0.333333],
    ]


def test_a_description_needs_no_gold():
    report = analyze(Corpus(tuple(PAIRS), tuple(GOLD), ("en", "te")), GOLD)
    assert (report.pairs, report.counts) == (3, None)
    assert [row[1:] for row in report["source-shapes"].records()] == [
        *([6, 0.75], [0, 0], [2, 0.25], [0, 0], [0, 0])
    ]
    assert report["target-shapes"].title == "Link shapes of Telugu words"
    assert report["tag-matrix"].columns == ("NOUN", "DET", "ADJ", "PRON", "VERB")
    assert numbers(report["tag-matrix"])["DET"] == [1, 1, 0, 0, 0]
    assert numbers(report["source-tag-shapes"])["NOUN"] == [2, 1]
    assert report["reordering"]["30–40%"].cells["pairs"].positions == [1, 2]


def test_unlinked_words_come_with_their_share_and_matrices_with_percentages():
    report = analyze(PAIRS, [links(), *GOLD[1:3], links((1, 1))])
    assert list(report["source-unlinked-words"].records()) == [
        *(["water", 2, 1, 0.666667], ["the", 1, 1, 0.5])
    ]
    assert report["source-unlinked-words"]["the"].cells["unlinked"].positions == [3]
    assert list(report["target-unlinked-tags"].records())[:2] == [
        *(["NOUN", 1, 3, 0.25], ["DET", 1, 0, 1])
    ]
    shapes = report["source-tag-shapes"]
    record = dict(zip(shapes.header, next(shapes.records()), strict=True))
    assert (record["unaligned"], record["unaligned %"]) == (2, 40)


def test_tables_say_what_they_lack():
    pair = Pair(tagged("a/DET tree/NOUN"), Sentence.tokenized("oka chettu"))
    report = analyze([pair], [links((0, 0))], [links((0, 0), (1, 1))], scores=[{(0, 0): 1.0}])
    assert {name: table.need for name, table in report.tables.items() if table.need} == {
        "accuracy": Need.PARAGRAPHS,
        "target-tags": Need.TAGS,
        "tag-matrix": Need.TAGS,
        "tag-pairs": Need.TAGS,
        "thresholds": Need.SCORES,
    }
    assert list(report["accuracy"].records())[-1] == ["paragraph", 0, 0, None]


@pytest.mark.parametrize("pairs", [[], [Pair.tokenized("", "")], [Pair.tokenized("a b", "")]])
def test_a_corpus_with_nothing_to_link(pairs):
    none = [Alignment()] * len(pairs)
    assert analyze(pairs, none, none).counts == Counts(pairs=len(pairs))
    assert analyze(pairs, none).pairs == len(pairs)


def test_links_between_morphemes_count_as_links_between_their_words():
    cut = Alignment(frozenset({(0, 0), (0, 1)}), cuts=frozenset({Cut(Side.TARGET, 0, 3)}))
    report = analyze([Pair.tokenized("home", "intiki")], [cut], [cut])
    assert numbers(report["shapes"])["one-to-one"] == [2, 0, 0]


def test_tags_past_the_fiftieth_share_a_row():
    side = tagged(" ".join(f"w/T{n}" for n in range(60)))
    table = analyze([Pair(side, side)], [links(*((n, n) for n in range(60)))])["tag-matrix"]
    assert len(table.rows) == len(table.columns) == 51
    assert table["(other tags)"].cells["(other tags)"].count == 10


def test_bad_input_gets_one_sentence():
    with pytest.raises(WordweftError, match="There are 3 gold alignments for 4 pairs"):
        analyze(PAIRS, LAYER, GOLD[1:])
    with pytest.raises(WordweftError, match="The link 2-0 is outside pair 4"):
        analyze(PAIRS, [*LAYER[:3], links((2, 0))])


def test_a_project_gives_the_same_report_as_its_pairs(tmp_path):
    with Project.create(tmp_path / "p.weft", Corpus(tuple(PAIRS), tuple(GOLD))) as project:
        run = project.results.add_run("Weft", "weft", {"threshold": 0.6}, "")
        found = zip(project.pairs, SCORES, strict=True)
        project.results.store([Result(run, e.id, 0, Prediction(s)) for e, s in found])
        project.results.suggest(project.layers.annotations[0].id, run)
        own, gold, weft = project.layers

        def report(layer, gold, done_only=False):
            return of_project(project.path, layer, gold, False, done_only, None, lambda read: None)

        assert report(weft, gold) == ERRORS
        assert report(own, gold).counts == project.tally.total(own.id).counts == ERRORS.counts
        assert report(weft, None).tables.items() > analyze(PAIRS, LAYER).tables.items()
        assert report(own, None) == report(weft, None)
        assert report(own, None, done_only=True).pairs == 0
        sure_only = of_project(project.path, weft, gold, True, False, None, lambda read: None)
        assert numbers(sure_only["confusion"]) == {"sure link": [6, 1], "no link": [1, 11]}
