import random
from collections import defaultdict

import numpy as np
import pytest
from scipy.special import digamma
from thot import alignment as thot

import wordweft
from wordweft import Alignment, Pair, Sentence, WordweftError
from wordweft.aligners.catalogue import aligner
from wordweft.aligners.statistical import diagonal as diagonal_model
from wordweft.aligners.statistical.aligner import numbered
from wordweft.aligners.statistical.direction import DirectionTask
from wordweft.aligners.statistical.settings import DEFAULTS
from wordweft.aligners.statistical.symmetrize import METHODS
from wordweft.aligners.statistical.thot_models import stages
from wordweft.aligners.statistical.training import longest_side, train
from wordweft.operations import align as aligning

RESERVED = ["NULL", "UNKNOWN_WORD", "<UNUSED_WORD>", "<s>", "</s>", "no\u00a0break"]
WORDS = [*RESERVED, *(f"w{n}" for n in range(14))]


def translated(words):
    """A pair whose target is its source, word for word, in another spelling."""
    return Pair.tokenized(" ".join(words), " ".join(f"{word}2" for word in words))


def examples(count=120):
    chance = random.Random(0)
    return [translated(chance.sample(WORDS, chance.randint(3, 6))) for _ in range(count)]


def fitted(model, pairs, **settings):
    return aligning.fitted(aligner(model, **settings), pairs, lambda *_: None)


def diagonal(length):
    return {(n, n) for n in range(length)}


@pytest.mark.parametrize("model", DEFAULTS)
def test_each_model_learns_a_word_for_word_translation_with_its_hard_cases(model):
    reserved = translated(RESERVED)
    invisible = Pair.tokenized("w1 \u200d w2 \u00ad w3 \ufffd", "w12 w22 \u200c w32")
    empty = [Pair.tokenized(*sides) for sides in (("", "w12"), ("w1", ""), ("\u200c", "w12"))]
    align = fitted(model, [*empty, invisible, *examples(), reserved], stem=0, lowercase=False)

    assert align(reserved).scores.keys() == diagonal(len(RESERVED))
    assert all(0.5 < score <= 1 for score in align(reserved).scores.values())
    assert align(reserved).heatmap[0, 1] < 0.1
    assert align(reserved).warning is None
    assert align(invisible).scores.keys() == {(0, 0), (2, 1), (4, 3)}
    assert [align(pair).scores for pair in empty] == [{}, {}, {}]


def ibm1(pairs, iterations):
    """Brown et al. (1993): t[given, word] by EM from a uniform start. None is the null word."""
    t = defaultdict(lambda: 1.0)
    for _ in range(iterations):
        counts, totals = defaultdict(float), defaultdict(float)
        for source, target in pairs:
            for word in target:
                everything = sum(t[given, word] for given in (None, *source))
                for given in (None, *source):
                    counts[given, word] += t[given, word] / everything
                    totals[given] += t[given, word] / everything
        t = {key: count / totals[key[0]] for key, count in counts.items()}
    return t


@pytest.mark.parametrize(
    ("symmetrize", "forward_share"), [("forward", 1), ("reverse", 0), ("union", 0.5)]
)
def test_ibm1_gives_the_probabilities_of_a_worked_example(symmetrize, forward_share):
    texts = [("বড় বাড়ি", "ବଡ଼ ଘର"), ("বড় বই", "ବଡ଼ ବହି"), ("একটি বই", "ବହି"), ("বাড়ি", "ଏକ ଘର ଘର")]
    pairs = [Pair.tokenized(*sides) for sides in texts]
    tokens = [(pair.source.tokens, pair.target.tokens) for pair in pairs]
    forward, reverse = ibm1(tokens, 3), ibm1([sides[::-1] for sides in tokens], 3)
    align = fitted("ibm1", pairs, stem=0, iterations=3, symmetrize=symmetrize)

    for pair, (source, target) in zip(pairs, tokens, strict=True):
        expected = np.array(
            [
                [
                    forward_share * forward[s, t] + (1 - forward_share) * reverse[t, s]
                    for t in target
                ]
                for s in source
            ]
        )
        found = align(pair)
        assert found.heatmap.levels / 255 == pytest.approx(expected, abs=0.002)
        assert found.scores
        assert found.scores == pytest.approx({k: expected[k] for k in found.scores}, rel=1e-5)


def test_fast_align_gives_the_probabilities_of_a_worked_example(monkeypatch):
    monkeypatch.setattr(diagonal_model, "_BATCH_CELLS", 20)
    monkeypatch.setattr(diagonal_model, "_SORTED_CELLS", 50)
    chance = random.Random(0)
    sources, targets = (
        [chance.choices(range(1, 6), k=chance.randint(1, 3)) for _ in range(60)] for _ in range(2)
    )
    counts = defaultdict(float)
    for source, target in zip(sources, targets, strict=True):
        for j, word in enumerate(target):
            places = (np.arange(len(source)) + 0.5) / len(source)
            weights = np.exp(-4 * abs(places - (j + 0.5) / len(target)))
            for given, weight in zip(source, weights, strict=True):
                counts[given, word] += 0.92 * weight / weights.sum()
    settings = aligner("fast-align", iterations=1).settings
    table = train(DirectionTask("fast-align", settings, sources, targets), lambda _: None).table
    for (given, word), count in counts.items():
        total = sum(n + 0.01 for key, n in counts.items() if key[0] == given)
        expected = np.exp(digamma(count + 0.01) - digamma(total))
        assert table.look_up(np.array([given]), np.array([word])) == pytest.approx([expected])


def test_heatmaps_are_made_only_if_they_are_wanted():
    pairs = examples()
    bare = aligning.fitted(aligner("fast-align"), pairs, lambda _: None, heatmaps=False)(pairs[0])
    assert (bare.heatmap, bare.scores) == (None, fitted("fast-align", pairs)(pairs[0]).scores)


@pytest.mark.parametrize(
    ("symmetrize", "links"), [("forward", {(0, 0), (0, 1)}), ("reverse", {(0, 0)})]
)
def test_forward_gives_each_target_token_a_link_and_reverse_each_source_token(symmetrize, links):
    pair = Pair.tokenized("w1", "w12 w12")
    assert fitted("ibm1", [*examples(), pair], symmetrize=symmetrize)(pair).scores.keys() == links


def test_the_seed_decides_what_eflomal_samples():
    chance = random.Random(0)
    noise = [
        Pair.tokenized(*(" ".join(chance.sample(WORDS, 6)) for _ in range(2))) for _ in range(40)
    ]
    first, again, other = (list(map(fitted("eflomal", noise, seed=n), noise)) for n in (1, 1, 2))
    assert first == again
    assert first != other


def test_a_pair_beyond_the_limit_is_aligned_in_parts_and_says_so():
    words = [f"n{n}" for n in range(1100)]
    long, lopsided = translated(words), Pair.tokenized("n7", " ".join(["n72"] * 1100))
    corpus = [long, lopsided, *(translated([word]) for word in words)]
    align = fitted("ibm1", corpus, symmetrize="forward", iterations=2)

    assert align(long).scores.keys() == diagonal(1100)
    assert min(align(long).scores.values()) > 0
    assert "2 parts" in align(long).warning
    assert align(long).heatmap is None
    assert align(lopsided).scores.keys() == {(0, j) for j in range(1100)}


@pytest.mark.parametrize("model", [model for model in DEFAULTS if model != "fast-align"])
def test_the_length_limits_are_thots(model):
    made = [stage.make() for stage in stages(model, DEFAULTS[model], 1)]
    assert all(isinstance(each, thot.AlignmentModel) for each in made)
    assert longest_side(model) == min(each.max_sentence_length for each in made)


@pytest.mark.parametrize(("length", "parts"), [(200, {}), (201, {0: 2})])
def test_the_hmm_links_a_pair_on_either_side_of_its_limit(length, parts):
    sources, targets = [[1], [2]], [[1] * length, [2]]
    trained = train(DirectionTask("hmm", DEFAULTS["hmm"], sources, targets), lambda _: None)
    assert trained.parts == parts
    assert length - 1 in trained.links[0]


def test_a_corpus_with_nothing_to_learn_from_gets_no_links():
    pairs = [Pair.tokenized("", "dog"), Pair.tokenized("\u200c", "dog")]
    assert [found.scores for found in map(fitted("eflomal", pairs), pairs)] == [{}, {}]


@pytest.mark.parametrize(
    ("text", "lowercase", "stem", "numbers"),
    [
        ("বা\u09dcি বা\u09a1\u09bcি বাডি", False, 0, [1, 1, 2]),
        ("Dog dog", True, 0, [1, 1]),
        ("Dog dog", False, 0, [1, 2]),
        ("walks walked wall wa", True, 4, [1, 1, 2, 3]),
        ("காலை காலையில் காடு", True, 2, [1, 1, 2]),  # two code points would make all three one
        ("2027 2028 ২০২৭ ২০২৮", True, 3, [1, 2, 3, 4]),
        ("a\u00a0b ab \u00a0 \u200d a\u00adb", True, 0, [1, 2, 0, 0, 2]),
    ],
)
def test_which_tokens_count_as_one_word(text, lowercase, stem, numbers):
    assert numbered([Sentence.tokenized(text)], lowercase=lowercase, stem=stem) == [numbers]


@pytest.mark.parametrize(
    ("method", "added"),
    [
        ("intersection", set()),
        ("forward", {(1, 2), (1, 3), (5, 5), (1, 7)}),
        ("reverse", {(0, 1), (6, 5)}),
        ("union", {(1, 2), (1, 3), (5, 5), (1, 7), (0, 1), (6, 5)}),
        ("grow-diag", {(1, 2), (1, 3)}),
        ("grow-diag-final-and", {(1, 2), (1, 3), (5, 5)}),
    ],
)
def test_symmetrisation(method, added):
    both = {(0, 0), (1, 1)}
    forward, reverse = both | {(1, 2), (1, 3), (5, 5), (1, 7)}, both | {(0, 1), (6, 5)}
    assert METHODS[method](forward, reverse) == both | added


def test_growing_goes_on_from_the_links_that_it_adds():
    assert METHODS["grow-diag"]({(3, 3)}, diagonal(4)) == diagonal(4)


@pytest.mark.parametrize("change", [{"stem": -1}, {"iterations": 0}, {"symmetrize": "grow"}])
def test_a_setting_out_of_range_is_refused(change):
    with pytest.raises(WordweftError, match=next(iter(change))):
        aligner("ibm1", **change)


@pytest.mark.full
@pytest.mark.parametrize(("model", "worst"), [("eflomal", 0.32), ("fast-align", 0.45)])
def test_accuracy_on_derived_english_telugu(shared, model, worst):
    gold = wordweft.read(shared / "data/derived/train/en-te.tsv")
    found = map(fitted(model, gold.pairs), gold.pairs)
    assert wordweft.score(gold, [Alignment.above(each.scores, 0) for each in found]).aer <= worst
