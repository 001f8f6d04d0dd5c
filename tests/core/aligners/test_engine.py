import threading
from collections import Counter
from itertools import repeat

import pytest

from wordweft import Pair
from wordweft.aligners import catalogue
from wordweft.aligners.engine import Engine
from wordweft.encoder.encoder import Encoder
from wordweft.limits import MOST_TOKENS
from wordweft.predictions import Prediction

ALIGNERS = [x for x in catalogue.ALIGNERS.values() if x.model and not x.needs_tags]
PAIRS = [Pair.tokenized("a " * (n % 7) + f"house {n}", f"{n} ఇల్లు") for n in range(40)]


@pytest.fixture(scope="module")
def aligners(tiny_labse):
    """Every aligner that reads plain words, on one model."""
    return [
        aligner.configured(model=tiny_labse, exact=True, **({} if aligner.learns else {"layer": 3}))
        for aligner in ALIGNERS
    ]


@pytest.fixture(scope="module")
def engine(aligners):
    return Engine(aligners, "cpu")


def test_aligners_run_together_give_what_each_gives_alone(engine, aligners):
    together = zip(*engine.stream(PAIRS[:5]), strict=True)
    for aligner, found in zip(aligners, together, strict=True):
        alone = [own for (own,) in Engine([aligner], "cpu").stream(PAIRS[:5])]
        assert [p.scores for p in found] == [pytest.approx(p.scores, abs=1e-4) for p in alone]


def test_each_sentence_is_encoded_once_by_each_encoder_and_results_keep_their_order(
    engine, monkeypatch
):
    def counting(self, sentences):
        encoded.update([self] * len(sentences))
        return encode(self, sentences)

    encoded, encode = Counter(), Encoder.encode
    monkeypatch.setattr(Encoder, "encode", counting)
    shapes = [found[1].heatmap.levels.shape for found in engine.stream(PAIRS)]
    assert shapes == [pair.shape for pair in PAIRS]
    assert list(encoded.values()) == [2 * len(PAIRS)] * 2  # Weft's has an adapter


def test_a_stream_reads_as_needed_and_leaves_no_thread_when_closed(engine):
    before = set(threading.enumerate())
    stream = engine.stream(repeat(PAIRS[0]))
    assert len(next(stream)) == len(ALIGNERS)
    stream.close()
    assert set(threading.enumerate()) <= before


@pytest.mark.parametrize("sides", [("", "a"), ("a", ""), ("", ""), ("\u200c", "a")])
def test_a_side_with_nothing_to_read_has_no_links_and_shifts_nothing(engine, sides):
    _, empty, after = engine.stream([PAIRS[0], Pair.tokenized(*sides), PAIRS[1]])
    assert empty == [Prediction()] * len(ALIGNERS)
    assert {prediction.heatmap.levels.shape for prediction in after} == {PAIRS[1].shape}


def test_invisible_tokens_keep_their_index_and_get_no_link(engine):
    plain, padded = engine.stream(
        Pair.tokenized(source, "x y z") for source in ("x y z", "x \u200d y \xad z \ufffd")
    )
    for aligner, one, other in zip(ALIGNERS, plain, padded, strict=True):
        assert {i for i, _ in other.scores} <= {0, 2, 4}
        assert aligner.learns or {(2 * i, j) for i, j in one.scores} == set(other.scores)


def test_nothing_is_cut_from_a_pair_of_over_512_subwords(engine):
    text = "abcdefghij " * 60 + "2027"
    (found,) = engine.stream([Pair.tokenized(text, text)])
    for aligner, prediction in zip(ALIGNERS, found, strict=True):
        assert prediction.heatmap.levels.shape == (61, 61)
        assert aligner.learns or (60, 60) in prediction.scores


def test_two_spellings_of_a_nukta_get_the_same_links(engine):
    pairs = [
        Pair.tokenized(f"গা\u09a1\u09bcি {word}", "car car")
        for word in ("গা\u09dcি", "গা\u09a1\u09bcি")
    ]
    one, other = (next(engine.stream([pair])) for pair in pairs)
    assert one == other


def test_a_pair_too_long_to_align_is_flagged(engine):
    ((first, *_),) = engine.stream([Pair.tokenized("a " * (MOST_TOKENS + 1), "a")])
    assert (first.scores, first.warning[:41]) == ({}, "Not aligned: a side has over 1,000 tokens")


@pytest.mark.full
def test_weft_runs_beside_an_aligner_that_reads_deeper_than_its_adapter(real_models):
    deeper = catalogue.aligner("simalign-argmax", model="labse", layer=8, exact=True)
    engine = Engine([catalogue.aligner(exact=True), deeper], "cpu")
    (found,) = engine.stream([Pair.tokenized("red house", "ఎర్ర ఇల్లు")])
    assert [{(0, 0), (1, 1)} <= own.scores.keys() for own in found] == [True, True]
