"""A GPU that fails costs no result. The devices here really fail, and need no GPU.

There is no “cuda:99”, so it fails at loading. “meta” takes a model, and then gives no numbers.
"""

from dataclasses import replace

import numpy as np
import pytest
import torch
from safetensors.torch import load_file

import wordweft
from wordweft import Alignment, Corpus, Pair, WordweftError, api
from wordweft.aligners import catalogue
from wordweft.aligners.engine import Engine
from wordweft.aligners.learned import LearningResult
from wordweft.aligners.weft import corrections, learning
from wordweft.aligners.weft.head import shipped
from wordweft.encoder import devices, models
from wordweft.encoder.encoder import Encoder
from wordweft.encoder.precision import fastest
from wordweft.pairing import meaning
from wordweft.tuning import estimate, training
from wordweft.tuning.examples import TrainingText
from wordweft.tuning.recipe import Recipe

PAIRS = [Pair.tokenized(f"cow {n} walked", f"ఆవు {n}") for n in range(12)]
failing = pytest.mark.parametrize("gpu", ["cuda:99", "meta"])


@pytest.fixture
def both(caplog):
    """Does some work on the processor and then on a GPU that fails, which must be said once."""

    def results(gpu, work):
        devices.prefer("cpu")
        expected = work()
        assert not caplog.messages
        devices.prefer(gpu)
        found = work()
        (said,) = caplog.messages
        assert said.startswith("The GPU failed (")
        assert said.endswith("), so the work goes on with the processor.")
        return expected, found

    return results


@pytest.mark.parametrize("name", ["abacus", "cuda:99", "meta"])
def test_a_device_that_is_named_and_not_there_is_refused(name):
    with pytest.raises(WordweftError, match=f"no device “{name}”; try cpu"):
        devices.choose(name)


def test_a_named_device_comes_before_the_preferred_one():
    devices.prefer("cuda:99")
    assert [devices.choose(name).name for name in (None, "cpu:0")] == ["cuda:99", "cpu"]
    devices.prefer("")
    assert devices.choose().name == [*devices.gpus(), "cpu"][0]


@pytest.mark.parametrize(
    ("name", "error"), [("cpu", RuntimeError()), ("meta", WordweftError()), ("meta", OSError())]
)
def test_another_error_is_not_blamed_on_a_gpu(name, error, caplog):
    def work(_):
        raise error

    with pytest.raises(type(error)):
        devices.Device(name).run(work)
    assert not caplog.messages


def test_only_cuda_gets_half_precision():
    found = [fastest(torch.device(name), allow_int8=True) for name in ("cuda", "mps", "xpu")]
    assert found == ["fp16", "fp32", "fp32"]


def test_numbers_that_overflow_on_a_gpu_count_as_its_failure(tiny_model):
    encoder = Encoder(tiny_model, [1], device=torch.device("meta"))
    encoder._network = lambda sequences: [torch.full((1, 3, 2), torch.inf)]
    with pytest.raises(FloatingPointError):
        encoder.encode([["a"]])


@failing
def test_aligning_goes_on(both, gpu, tiny_labse):
    weft = catalogue.aligner(model=tiny_labse, exact=True)
    expected, found = both(gpu, lambda: [x.scores for x in api.predict(PAIRS, weft)])
    assert found == [pytest.approx(each, abs=1e-4) for each in expected]


@pytest.mark.parametrize("at", [1, 150, 399])
def test_a_failure_in_the_middle_loses_no_pair_and_repeats_none(at, tiny_model, caplog):
    pairs = [Pair.tokenized(f"cow {n}", " ".join(["ఆవు"] * (n % 7 + 1))) for n in range(400)]
    engine = Engine([catalogue.aligner("awesome", model=tiny_model)], "cpu")

    def failing_later():
        for n, pair in enumerate(pairs):
            if n == at:
                engine.device.name = "meta"
            yield pair

    found = engine.map_encoded(lambda pair, _, target: (pair, target.size), failing_later())
    assert list(found) == [(pair, pair.shape[1]) for pair in pairs]
    assert (engine.device.name, len(caplog.messages)) == ("cpu", 1)


@failing
def test_tagging_goes_on(both, gpu, tiny_labse):
    models.use_folder("labse", str(tiny_labse))
    expected, found = both(gpu, lambda: wordweft.tag(PAIRS[:1]))
    assert found == expected


@failing
def test_pairing_goes_on(both, gpu, tiny_labse):
    models.use_folder("labse", str(tiny_labse))
    texts = [pair.source.text for pair in PAIRS]
    expected, found = both(gpu, lambda: [x for part in meaning.encoded(texts, None) for x in part])
    assert np.array_equal(np.concatenate(found), np.concatenate(expected))


def test_learning_goes_on_when_the_gpu_fails_in_the_encoder(tiny_labse, monkeypatch, caplog):
    def quick(*_):
        return lambda taught, asked: (shipped(), [np.zeros((3, 2), np.float32) for _ in asked])

    def slow(model, device, *others, real=corrections._in_encoder):
        device.name = "meta"
        return real(model, device, *others)

    monkeypatch.setattr(learning, "of_network", quick)
    monkeypatch.setattr(corrections, "_in_encoder", slow)
    monkeypatch.setattr(corrections, "FEWEST_FOR_ENCODER", 12)
    monkeypatch.setattr(corrections, "_MOST_STEPS", 1)
    gold = Corpus(tuple(PAIRS), (Alignment(frozenset({(0, 0), (1, 1)})),) * len(PAIRS))
    news, weft = [], catalogue.aligner(model=tiny_labse, exact=True)
    list(api.predict(PAIRS[:1], weft, learn_from=gold, report=news.append))
    (learned,) = (note for note in news if isinstance(note, LearningResult))
    assert (learned.after.pairs, len(caplog.messages)) == (len(PAIRS), 1)


@failing
def test_fine_tuning_goes_on_from_its_last_checkpoint(gpu, tiny_model, tmp_path, monkeypatch):
    def stop(step):
        if step.done == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(training, "_CHECKPOINT_SECONDS", 0)
    recipe = Recipe(model=str(tiny_model), layer=2, epochs=4)
    training.finetune(PAIRS, recipe, tmp_path / "whole", device="cpu")
    with pytest.raises(KeyboardInterrupt):
        training.finetune(PAIRS, recipe, tmp_path / "broken", device="cpu", report=stop)
    devices.prefer(gpu)
    steps = []
    training.resume(tmp_path / "broken", report=steps.append)
    assert [step.done for step in steps] == [3, 4]
    weights = (load_file(tmp_path / name / "model.safetensors") for name in ("whole", "broken"))
    torch.testing.assert_close(*weights)
    text = TrainingText(PAIRS, [None] * len(PAIRS))
    assert estimate.measure(text, replace(recipe, epochs=1)).device == "cpu"
