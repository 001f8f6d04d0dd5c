from dataclasses import replace
from pkgutil import resolve_name

import pytest
import torch

import wordweft
from wordweft import Pair, Sentence
from wordweft.aligners import catalogue
from wordweft.aligners.engine import Engine
from wordweft.corpus import Tags
from wordweft.encoder import models
from wordweft.encoder.encoder import Encoded, Encoder


def tagged(text):
    words, tags = zip(*(item.split("/") for item in text.split(" ")), strict=True)
    return replace(Sentence.tokenized(" ".join(words)), tags=Tags(tags, "UPOS", "file"))


def test_the_model_reads_each_word_and_then_its_tag_but_the_vectors_are_set_apart(tiny_model):
    encoder = Encoder(tiny_model, [8])
    (found,) = encoder.encode_tagged([tagged("ab/X \u200d/Y c/")])
    (plain,) = encoder.encode([["ab", "X", "Y", "c"]])
    assert (found.words.tolist(), found.tags.words.tolist(), found.size) == ([0, 0, 2], [0, 1], 3)
    assert torch.equal(found.states, plain.states[:, [0, 1, 4]])
    assert torch.equal(found.tags.states, plain.states[:, [2, 3]])


@pytest.mark.parametrize(("name", "score"), [("embed-add", 1), ("embed-concat", 0.5)])
def test_adding_mixes_a_word_with_its_tag_and_concatenating_keeps_them_apart(name, score):
    def side(word, tag):
        first = torch.tensor([0])
        return Encoded(torch.tensor([[word]]), first, 1, Encoded(torch.tensor([[tag]]), first, 1))

    aligner = catalogue.aligner(name)
    extract = resolve_name(aligner.factory)(aligner).extract
    sides = side([1.0, 0], [0, 1.0]), side([0, 1.0], [1.0, 0])
    (found,) = extract([(Pair.tokenized("a", "b"), *sides)])
    assert found.scores == pytest.approx({(0, 0): score})


def test_tags_change_only_the_aligners_that_read_them(tiny_model):
    ids = [("simalign-match", {}), ("simalign-match", {"tagged": True}), ("embed-add", {})]
    engine = Engine([catalogue.aligner(id_, model=tiny_model, **more) for id_, more in ids])
    pairs = [Pair(tagged(f"red/{tag} house/NOUN"), tagged("ఎర్ర/ADJ ఇల్లు/NOUN")) for tag in "XY"]
    first, second = (next(engine.stream([pair])) for pair in pairs)
    assert [a == b for a, b in zip(first, second, strict=True)] == [True, False, False]


def test_all_layers_are_joined_end_to_end(tiny_model):
    pair = Pair.tokenized("a", "b")
    sides = Encoder(tiny_model, range(1, 9)).encode([["a"], ["b"]])
    cosine = torch.cosine_similarity(*(side.states.flatten() for side in sides), dim=0)
    aligner = catalogue.aligner("simalign-argmax", model=tiny_model, all_layers=True, exact=True)
    ((found,),) = Engine([aligner]).stream([pair])
    assert found.scores == pytest.approx({(0, 0): (float(cosine) + 1) / 2}, abs=1e-5)


def test_only_sentences_without_tags_are_tagged(tiny_labse):
    models.use_folder("labse", str(tiny_labse))
    (pair,) = wordweft.tag([Pair(tagged("red/MINE"), Sentence.tokenized("ఎర్ర ఇల్లు"), "s1")])
    assert (pair.source.tags.values, pair.label) == (("MINE",), "s1")
    assert (pair.target.tags.origin, len(pair.target.tags.values)) == ("builtin", 2)
