import shutil
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file, save_file

import wordweft
from wordweft import Alignment, Pair, WordweftError
from wordweft.corpus import Tags
from wordweft.encoder import models
from wordweft.encoder.subwords import Pieces, Subwords
from wordweft.errors import UnreadableScriptError
from wordweft.tuning import record, trainer, training
from wordweft.tuning.examples import NO_WORD, TrainingPair, choose, cut
from wordweft.tuning.network import TrainableEncoder
from wordweft.tuning.recipe import OBJECTIVES, Recipe
from wordweft.tuning.record import Record
from wordweft.tuning.trainer import link_loss
from wordweft.tuning.training import finetune, resume

PAIRS = [
    Pair.tokenized("red house", "ఇల్లు ఎర్ర"),
    Pair.tokenized("I drank water", "నేను నీళ్ళు తాగాను"),
    Pair.tokenized("a tree", "ఒక చెట్టు"),
]
GOLD = [
    Alignment(frozenset(links))
    for links in ([(0, 1), (1, 0)], [(0, 0), (1, 2), (2, 1)], [(0, 0), (1, 1)])
]


class CrashError(Exception):
    pass


def crash_at(number):
    def report(step):
        if step.done == number:
            raise CrashError

    return report


def with_tags(pairs):
    def tagged(side):
        return replace(side, tags=Tags(("X",) * len(side), "UPOS", "file"))

    return [Pair(tagged(pair.source), tagged(pair.target)) for pair in pairs]


@pytest.fixture
def recipe(tiny_model):
    return Recipe(model=str(tiny_model), layer=2, epochs=4, learning_rate=3e-3)


@pytest.fixture
def stopped(recipe, tmp_path, monkeypatch):
    """The folder of a training that crashed after a checkpoint."""
    monkeypatch.setattr(training, "_CHECKPOINT_SECONDS", 0)
    with pytest.raises(CrashError):
        finetune(PAIRS, recipe, tmp_path / "stopped", report=crash_at(2))
    return tmp_path / "stopped"


@pytest.mark.parametrize("objective", ["mlm", "tlm"])
def test_guessing_masked_words_gets_better(objective, recipe, tmp_path):
    recipe = replace(recipe, objectives=(objective,), epochs=12)
    steps = []
    finetune(PAIRS * 4, recipe, tmp_path, report=steps.append)
    losses = [step.losses[objective] for step in steps]
    assert [(step.done, step.total) for step in steps] == [(n, 12) for n in range(1, 13)]
    assert sum(losses[-3:]) < sum(losses[:3])


def test_self_training_counts_the_probability_outside_the_words_that_the_model_links():
    example = TrainingPair(Pieces([5, 6], [0, 1]), Pieces([7, 8], [0, 1]), None)
    source, target = torch.tensor([[8.0, 0], [0, 9]]), torch.eye(2)
    outside = torch.tensor([-8.0, -9.0]).sigmoid().mean()
    torch.testing.assert_close(link_loss(example, source, target), 2 * outside, atol=1e-6, rtol=0)
    one_word = replace(example, target=Pieces([7, 8], [0, 0]))
    assert link_loss(one_word, source, target).abs() < 1e-6


def test_a_supervised_model_aligns_as_it_was_taught(recipe, tmp_path):
    def aer(model):
        links = wordweft.align(PAIRS, "simalign-argmax", model=model, layer=2, level="word")
        return wordweft.score(GOLD, links).aer

    taught = replace(recipe, objectives=("supervised",), epochs=40, learning_rate=0.01)
    assert aer(finetune(PAIRS, taught, tmp_path, gold=GOLD)) == 0 < aer(recipe.model)
    assert "learns the links of 3 of them" in Record.read(tmp_path).summary


def test_the_result_is_an_ordinary_folder_in_which_only_the_lower_layers_changed(
    recipe, tiny_model, tmp_path
):
    from transformers import AutoModel, AutoTokenizer

    finetune(PAIRS, recipe, tmp_path)
    before = load_file(tiny_model / "model.safetensors")
    after = AutoModel.from_pretrained(tmp_path).state_dict()
    changed = {name[:15] for name in before if not torch.equal(before[name], after[name])}
    assert changed == {"encoder.layer.0", "encoder.layer.1"}
    assert AutoTokenizer.from_pretrained(tmp_path).tokenize("ab") == ["a", "##b"]
    assert {path.name for path in tmp_path.glob("[!.]*")} == {
        *("config.json", "tokenizer.json", "tokenizer_config.json"),
        *("model.safetensors", "model.safetensors.sha256", "training.json"),
    }
    assert models.best_layer(str(tmp_path)) == 2


@pytest.mark.parametrize("family", ["Bert", "XLMRoberta"])
def test_the_masked_loss_and_its_gradient_equal_those_of_transformers(
    family, tmp_path, monkeypatch
):
    import transformers

    monkeypatch.setattr("wordweft.tuning.network.for_training", lambda _: "fp32")
    sizes = {"hidden_size": 16, "intermediate_size": 8, "num_attention_heads": 2}
    config = getattr(transformers, f"{family}Config")(vocab_size=30, num_hidden_layers=3, **sizes)
    torch.manual_seed(0)
    theirs = getattr(transformers, f"{family}ForMaskedLM")(config).eval()
    theirs.save_pretrained(tmp_path)
    ids = torch.arange(5, 15)
    expected = theirs(ids[None], labels=ids.flip(0)[None]).loss
    ours = TrainableEncoder(tmp_path, range(30), 2, torch.device("cpu"))
    loss = ours.surprise(ours.states([ids[:3], ids], 3)[3:], ids.flip(0))
    (expected + loss).backward()
    torch.testing.assert_close(loss, expected)
    name = "encoder.layer.0.attention.self.value.weight"
    torch.testing.assert_close(ours.learning[name].grad, theirs.base_model.get_parameter(name).grad)


def test_a_resumed_training_ends_exactly_as_an_unbroken_one(stopped, recipe, tmp_path):
    assert not models.is_model(stopped)
    assert len(load_file(stopped / "checkpoint.safetensors")) > 1
    (stopped / ".left-by-the-crash.part").write_text("x")
    steps = []
    finetune(PAIRS, recipe, stopped, report=steps.append)
    whole = finetune(PAIRS, recipe, tmp_path / "whole")
    assert [step.done for step in steps] == [3, 4]
    assert not list(stopped.glob(".*.part"))
    for name in ("model.safetensors", "training.json"):
        assert (stopped / name).read_bytes() == (whole / name).read_bytes()
    assert finetune(PAIRS, recipe, stopped, report=crash_at(1)) == stopped


@pytest.mark.parametrize("name", ["checkpoint.safetensors", "examples.jsonl", "training.json"])
def test_a_damaged_file_is_named(name, stopped):
    (stopped / name).write_bytes((stopped / name).read_bytes()[:40])
    with pytest.raises(WordweftError, match=f"{name} is damaged"):
        resume(stopped)


def test_a_folder_is_never_shared_or_overwritten(stopped, recipe, tiny_model):
    with pytest.raises(WordweftError, match="holds another training"):
        finetune(PAIRS[:2], recipe, stopped)
    with pytest.raises(WordweftError, match="holds another training"):
        finetune(PAIRS, replace(recipe, seed=1), stopped)
    for occupied in (tiny_model, tiny_model / "config.json"):
        with pytest.raises(WordweftError, match="not an empty folder"):
            finetune(PAIRS, recipe, occupied)
    with record.writing(stopped), pytest.raises(WordweftError, match="being trained already"):
        resume(stopped)


def test_a_training_does_not_go_on_from_other_weights(recipe, tiny_model, tmp_path):
    base = shutil.copytree(tiny_model, tmp_path / "base")
    with pytest.raises(CrashError):
        finetune(PAIRS, replace(recipe, model=str(base)), tmp_path / "out", report=crash_at(1))
    weights = {name: 2 * t for name, t in load_file(base / "model.safetensors").items()}
    save_file(weights, base / "model.safetensors")
    with pytest.raises(WordweftError, match="base has changed"):
        resume(tmp_path / "out")


@pytest.mark.parametrize(
    "copy",
    [
        PAIRS[0],
        Pair(PAIRS[0].target, PAIRS[0].source),
        Pair.tokenized("“Red  house” !", "ఇల్లు\u200c, ఎర్ర ."),
    ],
)
def test_a_test_pair_is_left_out_however_it_is_written(copy, recipe, tmp_path):
    with_it = finetune([*PAIRS, copy], recipe, tmp_path / "a", held_out=[PAIRS[0]])
    without = finetune(PAIRS[1:], recipe, tmp_path / "b")
    assert Record.read(with_it) == Record.read(without)


def test_a_sample_keeps_the_linked_pairs(recipe):
    recipe = replace(recipe, objectives=("tlm", "supervised"))
    chosen = choose([PAIRS[1]] * 50 + PAIRS[:1], recipe, [None] * 50 + GOLD[:1])
    assert chosen[0] == (PAIRS[0], GOLD[0])


def test_tags_are_read_but_never_linked(recipe, tiny_model, tmp_path):
    (example,) = cut([(*with_tags(PAIRS[2:]), None)], Subwords(tiny_model), 99, tagged=True)
    assert example.source.words == [0, NO_WORD, 1, 1, 1, 1, NO_WORD]
    recipe = replace(recipe, tagged=True, objectives=tuple(OBJECTIVES))
    finetune(PAIRS, recipe, tmp_path, gold=[GOLD[0], None, None], tag=with_tags)
    assert Record.read(tmp_path).losses[0].keys() == OBJECTIVES.keys()


def test_long_empty_and_invisible_sides_do_no_harm(recipe, tmp_path):
    odd = [("word " * 900, "పదం " * 900), ("", "పదం"), ("\u200b", "పదం"), ("[MASK] <s>", "[SEP]")]
    recipe = replace(recipe, objectives=tuple(OBJECTIVES), epochs=1)
    gold = [Alignment(frozenset({(899, 899)})), None, None, None]
    finetune([Pair.tokenized(*sides) for sides in odd], recipe, tmp_path, gold=gold)
    assert Record.read(tmp_path).pairs == 2


def test_every_epoch_has_each_example_once_in_batches_of_bounded_size(recipe):
    examples = ["x" * length for length in range(2, 300)]
    batches = trainer.batches(examples, recipe)
    assert sorted(each for batch in batches for each in batch) == sorted(examples * 4)
    assert max(len("".join(batch)) for batch in batches) <= 512


@pytest.mark.parametrize(
    ("changes", "arguments", "message"),
    [
        ({"objectives": ()}, {}, "one or more objectives"),
        ({"objectives": ("psi",)}, {}, "one or more objectives"),
        ({"epochs": 0}, {}, "epochs must be between 1 and 100"),
        ({"learning_rate": float("nan")}, {}, "learning rate must be between"),
        ({"layer": 9}, {}, "layer must be between 1 and 8"),
        ({"tagged": True}, {}, "no tags"),
        ({"objectives": ("supervised",)}, {}, "needs pairs that have links"),
        ({}, {"gold": GOLD[:1]}, "1 alignments for 3 pairs"),
        ({}, {"held_out": PAIRS}, "No pair is left"),
        ({}, {"device": "abacus"}, "no device"),
    ],
)
def test_a_bad_request_leaves_nothing_behind(changes, arguments, message, recipe, tmp_path):
    with pytest.raises(WordweftError, match=message):
        finetune(PAIRS, replace(recipe, **changes), tmp_path / "out", **arguments)
    assert not (tmp_path / "out").exists()


def test_a_script_that_the_model_cannot_read_is_refused(recipe, tmp_path):
    with pytest.raises(UnreadableScriptError):
        finetune([Pair.tokenized("a house", "ଏକ ଘର")], recipe, tmp_path)


@pytest.mark.parametrize("name", ["", "..", "a/b", "../up", "a\\b", "a\0", "x" * 300, "mBERT"])
def test_a_name_must_be_a_plain_folders_name(name):
    with pytest.raises(WordweftError, match="choose another"):
        record.named(name)


@pytest.mark.full
def test_stock_simalign_loads_a_fine_tuned_mbert_and_agrees_with_ours(real_models, tmp_path):
    from simalign import SentenceAligner

    folder = finetune(PAIRS, Recipe(), tmp_path / "tuned")
    assert models.revision(folder) != models.revision(real_models["mbert"])
    stock = SentenceAligner(model=str(folder), matching_methods="i")
    ours = wordweft.align(PAIRS, "simalign-itermax", model=folder, exact=True)
    for pair, alignment in zip(PAIRS, ours, strict=True):
        theirs = stock.get_word_aligns([*pair.source.tokens], [*pair.target.tokens])
        assert set(theirs["itermax"]) == alignment.sure
