from pathlib import Path

import pytest

import wordweft
from wordweft import Corpus, Counts, Pair, WordweftError


def test_text_is_read_aligned_written_and_scored(file, tiny_model):
    gold = wordweft.read(Path(file("gold.tsv", "a b c\ta b c\t0-0 1-1 2-1\nd\td\n")))
    found = wordweft.align(gold, "simalign-argmax", model=tiny_model, device="cpu")
    wordweft.write("out.tsv", gold, found)
    assert Path("out.tsv").read_text() == "a b c\ta b c\t0-0 1-1 2-2\nd\td\t0-0\n"
    assert wordweft.score(gold, found) == Counts(3, 3, 2, 2, pairs=1)
    assert wordweft.score(gold, wordweft.read("out.tsv")).aer == pytest.approx(1 / 3)


def test_no_pairs_give_no_alignments(tiny_model):
    assert wordweft.align([], "awesome", model=tiny_model) == []


def test_scoring_needs_a_prediction_for_each_pair():
    with pytest.raises(WordweftError, match="The gold has 2 pairs, the prediction 1"):
        wordweft.score([None, None], [None])


def test_corpora_with_other_tokens_are_not_scored(file):
    gold = wordweft.read(file("a.tsv", "a\tx\t0-0\nb\ty\t0-0\n"))
    with pytest.raises(WordweftError, match="Pair 2 has other tokens"):
        wordweft.score(gold, wordweft.read(file("b.tsv", "A\tx\t0-0\nc\ty\t0-0\n")))


@pytest.mark.parametrize(
    ("aligner", "message"), [("awesome", "can't learn from gold"), ("weft", "have no links")]
)
def test_learning_needs_weft_and_links(aligner, message):
    corpus = Corpus((Pair.tokenized("a", "b"),), (None,))
    with pytest.raises(WordweftError, match=message):
        wordweft.align(corpus, aligner, learn_from=corpus)


def test_weft_refuses_any_model_but_labse(tiny_model):
    with pytest.raises(WordweftError, match="is not LaBSE"):
        wordweft.align([Pair.tokenized("a", "b")], model=tiny_model)


def test_only_a_project_has_layers(file):
    with pytest.raises(WordweftError, match=r"a\.tsv is not a project"):
        wordweft.read(file("a.tsv", "a\tb\n"), layer="Gold")
