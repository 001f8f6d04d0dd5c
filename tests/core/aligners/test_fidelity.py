"""The real models, against published figures, stock SimAlign and the hard cases."""

import pytest

import wordweft
from wordweft import Alignment
from wordweft.aligners import catalogue
from wordweft.aligners.engine import Engine
from wordweft.errors import UnreadableScriptError

pytestmark = [pytest.mark.full, pytest.mark.usefixtures("real_models")]

STOCK_NAMES = {"simalign-argmax": "inter", "simalign-itermax": "itermax", "simalign-match": "mwmf"}
PUBLISHED = [*STOCK_NAMES, "awesome"]
NEURAL = [x.id for x in catalogue.ALIGNERS.values() if x.model and not x.needs_tags]


def aligned(names, pairs, **settings):
    """Each aligner's alignments, from one pass."""
    aligners = [catalogue.aligner(name, **settings) for name in names]
    found = zip(*Engine(aligners).stream(pairs), strict=True)
    return {
        aligner.id: [Alignment.above(p.scores, aligner.settings.threshold) for p in predictions]
        for aligner, predictions in zip(aligners, found, strict=True)
    }


@pytest.fixture(scope="module")
def ro_en(shared):
    return wordweft.read(shared / "data/gold/ro-en.tsv")


@pytest.fixture(scope="module")
def exact(ro_en, real_models):
    return aligned(PUBLISHED, ro_en.pairs, exact=True)


def test_error_rates_on_romanian_are_those_of_the_original_tools(ro_en, exact):
    rates = [100 * wordweft.score(ro_en, exact[name]).aer for name in PUBLISHED]
    assert rates == pytest.approx([30.5, 27.2, 29.4, 27.9], abs=0.1)


def test_awesomes_error_rate_on_french_is_the_published_one(shared):
    gold = wordweft.read(shared / "data/gold/en-fr.tsv")
    found = wordweft.align(gold, "awesome", exact=True)
    assert 100 * wordweft.score(gold, found).aer == pytest.approx(5.6, abs=0.1)


def test_exact_links_are_stock_simaligns(ro_en, exact, real_models):
    from simalign import SentenceAligner

    stock = SentenceAligner(str(real_models["mbert"]), matching_methods="mai")
    theirs = [
        stock.get_word_aligns(list(pair.source.tokens), list(pair.target.tokens))
        for pair in ro_en.pairs[::4]
    ]
    for name, stock_name in STOCK_NAMES.items():
        expected = [Alignment(frozenset(links[stock_name])) for links in theirs]
        agreement = wordweft.score(expected, exact[name][::4])
        assert min(agreement.precision, agreement.recall) >= 0.999, name


def test_the_default_precision_changes_few_links(ro_en, exact):
    for name, found in aligned(PUBLISHED, ro_en.pairs).items():
        agreement = wordweft.score(exact[name], found)
        assert min(agreement.precision, agreement.recall) >= 0.99, name


@pytest.fixture(scope="module")
def hard(shared, real_models):
    """By aligner and file, the links of each pair."""
    names = ("long-pair", "invisible-tokens", "empty-sides", "nukta")
    files = {name: wordweft.read(shared / f"hard-cases/{name}.txt").pairs for name in names}
    found = aligned(NEURAL, [pair for pairs in files.values() for pair in pairs])
    streams = {aligner: iter(alignments) for aligner, alignments in found.items()}
    return {
        aligner: {name: [next(stream).links for _ in pairs] for name, pairs in files.items()}
        for aligner, stream in streams.items()
    }


@pytest.mark.parametrize("aligner", NEURAL)
class TestHardCases:
    def test_the_end_of_a_long_pair_is_linked(self, hard, aligner):
        assert (600, 600) in hard[aligner]["long-pair"][0]

    def test_invisible_tokens_shift_no_index(self, hard, aligner):
        first, second = hard[aligner]["invisible-tokens"]
        assert (first >= {(2, 1), (4, 2)}, second) == (True, set())

    def test_empty_sides_keep_their_place(self, hard, aligner):
        _, *empty, tree = hard[aligner]["empty-sides"]
        assert (empty, (1, 1) in tree) == ([set()] * 3, True)

    def test_both_spellings_of_a_nukta_are_linked(self, hard, aligner):
        assert hard[aligner]["nukta"] == [{(0, 0)}] * 2


def test_mbert_is_stopped_on_odia_and_labse_reads_it(shared):
    corpus = wordweft.read(shared / "hard-cases/raw.bn", shared / "hard-cases/raw.or")
    with pytest.raises(UnreadableScriptError, match="mBERT can't read Odia script"):
        wordweft.align(corpus, "awesome")
    assert (1, 1) in wordweft.align(corpus, "awesome", model="labse")[0].links
