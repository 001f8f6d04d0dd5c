"""The built-in tagger, on a random model unless a test is marked full."""

import subprocess
import sys
from itertools import islice, repeat

import pytest
import torch

from wordweft.corpus import UPOS, Sentence
from wordweft.encoder import models
from wordweft.encoder.encoder import Encoded
from wordweft.errors import WordweftError
from wordweft.tagging.builtin import features, network
from wordweft.tagging.catalogue import tag


@pytest.fixture
def labse(tiny_labse):
    models.use_folder("labse", str(tiny_labse))


def values(*texts, **options):
    return [tags.values for tags in tag(map(Sentence.tokenized, texts), **options)]


def test_the_catalogue_and_the_command_load_without_torch():
    code = "import sys, wordweft.cli.tag; sys.exit('torch' in sys.modules)"
    assert subprocess.call([sys.executable, "-c", code]) == 0


def test_every_token_gets_one_tag_however_odd_the_sentence(labse):
    texts = ["", "a cat", "\u200b", "a \u200c\u200d b", "x" * 100_000, "", " ".join(["ab"] * 1000)]
    found = list(tag(map(Sentence.tokenized, texts)))
    assert [len(tags.values) for tags in found] == [0, 2, 1, 3, 1, 0, 1000]
    assert {value for tags in found for value in tags.values} <= set(UPOS)
    assert {(tags.tagset, tags.origin) for tags in found} == {("UPOS", "builtin")}
    assert found[2].values[0] == found[3].values[1] == "X"


def test_sentences_are_read_as_they_are_needed(labse):
    tags = tag(repeat(Sentence.tokenized("a b c")))
    assert [len(each.values) for each in islice(tags, 3)] == [3, 3, 3]
    tags.close()


def test_a_language_chooses_its_conventions_by_code_name_or_script(labse, monkeypatch, tmp_path):
    head = network.TaggerHead()
    with torch.no_grad():
        head.shared.bias[UPOS.index("NOUN")] = 100
        own = head.own.bias.view(-1, len(UPOS))
        own[network.convention("te") - 1, UPOS.index("VERB")] = 200
    monkeypatch.setattr(network, "FILE", tmp_path / "head.safetensors")
    network.FILE.write_bytes(network.dump(head))
    assert values("cat", "పిల్లి") == [("NOUN",), ("VERB",)]
    assert values("cat", language="Telugu") == [("VERB",)]
    assert values("పిల్లి", language="or") == [("NOUN",)]


def test_tamil_has_its_own_head_by_code_name_or_script(labse, monkeypatch, tmp_path):
    for name, always in {"FILE": "NOUN", "TAMIL_FILE": "PART"}.items():
        head = network.TaggerHead()
        with torch.no_grad():
            head.shared.bias[UPOS.index(always)] = 100
        (tmp_path / name).write_bytes(network.dump(head))
        monkeypatch.setattr(network, name, tmp_path / name)
    assert values("பூனை", "cat", "పిల్లి") == [("PART",), ("NOUN",), ("NOUN",)]
    assert values("cat", language="Tamil") == values("cat", language="ta") == [("PART",)]
    assert values("பூனை", language="ml") == [("NOUN",)]


def test_a_mistake_is_raised_before_any_sentence_is_read(tmp_path):
    with pytest.raises(WordweftError, match="no tagger “stanza”; choose builtin or trankit"):
        tag([], "stanza")
    with pytest.raises(WordweftError, match="A pack is for Trankit"):
        tag([], pack=tmp_path)


def test_a_token_is_its_mean_and_last_subword_in_the_top_and_the_mean_layer():
    states = torch.tensor([[0.0, 2, 4], [10, 20, 30]])[..., None]
    vectors = features.vectors(Encoded(states, torch.tensor([0, 0, 2]), 3))
    assert vectors[..., 0].tolist() == [[15, 8, 20, 11], [0, 0, 0, 0], [30, 17, 30, 17]]


def test_neighbours_count_within_a_sentence_and_not_across_two():
    head = network.load(network.FILE.read_bytes())
    vectors = torch.randn(4, features.VIEWS, features.VIEW_WIDTH)
    shapes = features.shapes("abcd")
    alone = head(vectors[:2], shapes[:2], torch.zeros(2))
    assert torch.allclose(head(vectors, shapes, torch.tensor([0, 0, 1, 1]))[:2], alone, atol=1e-3)
    assert not torch.allclose(head(vectors, shapes, torch.zeros(4))[:2], alone, atol=1e-3)


def test_the_shipped_weights_are_small():
    assert network.FILE.stat().st_size < 1_000_000
    assert network.TAMIL_FILE.stat().st_size < 1_000_000


@pytest.mark.full
def test_the_shipped_head_tags_languages_with_and_without_training_data(real_models):
    expected = {
        "I book a room and read a book .": "PRON VERB DET NOUN CCONJ VERB DET NOUN PUNCT",
        "అతను పుస్తకం చదువుతున్నాడు .": "PRON NOUN VERB PUNCT",
        "நான் புத்தகம் படித்தேன் .": "PRON NOUN VERB PUNCT",
        "আমি বই পড়ি ।": "PRON NOUN VERB PUNCT",
        "ମୁଁ ବହି ପଢ଼ୁଛି ।": "PRON NOUN VERB PUNCT",
    }
    assert [" ".join(tags) for tags in values(*expected)] == list(expected.values())


@pytest.mark.full
def test_the_tamil_head_tags_split_and_whole_words_symbols_and_interjections(real_models):
    expected = {
        "சாலை திறக்கப் பட்டு உள்ளது என்று அவர் சொன்னார் .": "NOUN VERB AUX AUX PART PRON VERB PUNCT",
        "நாயும் பூனையும் மதுரையிலிருந்து கொண்டுவரப்பட்டன .": "NOUN NOUN PROPN VERB PUNCT",
        "ஐயோ , விலை ₹ 500 !": "INTJ PUNCT NOUN SYM NUM PUNCT",
    }
    assert [" ".join(tags) for tags in values(*expected)] == list(expected.values())
