from dataclasses import replace

import pytest

import wordweft
from wordweft import Corpus
from wordweft.corpus import Pair, Sentence
from wordweft.encoder import models
from wordweft.encoder.reading import AS_TYPED, Reading
from wordweft.errors import UnclearLanguageError
from wordweft.text.romanize import plain, romanized

NATIVE = "నేను ఈ రోజు మంచి పుస్తకం చదివి ఇంటికి వచ్చాను"
TYPED = "Nenu ee roju manchi pustakam chadivi intiki vachanu"
UNCLEAR = "samaja vidyarthi sanskruti sahitya abhivruddhi"


def test_the_encoder_reads_the_script(tiny_model):
    pairs = [Pair.tokenized(NATIVE, TYPED)]
    options = {"model": str(tiny_model), "level": "word"}
    (found,) = wordweft.align(pairs, "simalign-argmax", **options)
    assert found.links == {(n, n) for n in range(8)}
    assert wordweft.align(pairs, "simalign-argmax", languages=("te", "fr"), **options) != [found]


def test_the_tagger_reads_the_script_and_leaves_the_text(tiny_labse):
    models.use_folder("labse", str(tiny_labse))
    (pair,) = wordweft.tag([Pair.tokenized(NATIVE, TYPED)])
    assert (pair.target.text, pair.target.tags) == (TYPED, pair.source.tags)


def test_a_corpus_brings_its_languages(tiny_model):
    corpus = Corpus.of([Pair.tokenized("news", UNCLEAR)])
    with pytest.raises(UnclearLanguageError):
        wordweft.align(corpus, "awesome", model=str(tiny_model))
    named = replace(corpus, languages=("English", "Telugu"))
    assert len(wordweft.align(named, "awesome", model=str(tiny_model))) == 1


@pytest.mark.full
def test_no_gold_set_is_taken_for_romanised_text(shared):
    paths = [*(shared / "data/gold").glob("*.tsv"), shared / "data/spans/dev/tvk-en.tsv"]
    assert len(paths) > 10
    for path in paths:
        lines = path.read_text("utf-8").splitlines()
        pairs = [Pair.tokenized(*line.split("\t")[:2]) for line in lines]
        assert Reading.of(pairs, ("", "")) == AS_TYPED, path.name


@pytest.mark.full
@pytest.mark.parametrize(("typist", "highest"), [(romanized, 0.135), (plain, 0.17)])
def test_weft_aligns_romanised_telugu(shared, real_models, typist, highest):
    models.use_folder("labse", str(real_models["labse"]))
    gold = wordweft.read(shared / "data/derived/test/en-te.tsv")
    pairs = [replace(p, target=Sentence.tokenized(typist(p.target.text))) for p in gold.pairs]
    assert wordweft.score(gold.alignments, wordweft.align(pairs)).aer < highest
