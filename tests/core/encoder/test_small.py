"""The small LaBSE serves Weft and the tagger, and never passes for the full one."""

import shutil

import numpy as np
import pytest

import wordweft
from wordweft import WordweftError
from wordweft.aligners import catalogue
from wordweft.encoder import bert, models, packing, seven_bits, small
from wordweft.encoder.weights import Weights
from wordweft.operations import runs
from wordweft.progress import ignore
from wordweft_resources import SAMPLES


@pytest.fixture
def computer(tmp_path, monkeypatch):
    """Moves to the computer of that name, which has settings and data of its own."""

    def move_to(name):
        for variable in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
            monkeypatch.setenv(variable, str(tmp_path / name / variable))

    return move_to


@pytest.fixture
def stick(deep_labse, computer, tmp_path, command):
    """The usual pack, made on the computer “online” and unpacked on this one, “offline”."""
    computer("online")
    models.use_folder("labse", str(deep_labse))
    assert command("models", "pack", tmp_path / "stick").code == 0
    computer("offline")
    assert "This is the small LaBSE" in command("models", "unpack", tmp_path / "stick").out
    return tmp_path / "stick"


@pytest.fixture
def text(file):
    return file("a.txt", "ab cd ||| ab cd\n")


def sums(stick):
    return (stick / "labse/SHA256SUMS").read_text()


@pytest.mark.parametrize("seed", range(5))
def test_seven_bits_keep_each_sign_and_each_number_to_half_a_step(seed):
    chance = np.random.default_rng(seed)
    width = 8 * chance.integers(1, 100)
    rows = (chance.standard_t(3, (50, width)) * chance.uniform(0.1, 9, (50, 1))).astype("float32")
    rows[0] = 0
    stored = seven_bits.encode(rows)
    assert stored.shape == (50, seven_bits.row_bytes(width))
    errors = np.abs(seven_bits.decode(stored) - rows).reshape(50, 8, -1)
    largest = np.abs(rows).reshape(50, 8, -1).max(2, keepdims=True)
    assert (errors <= largest / 126 + 1e-5).all()
    assert (np.sign(seven_bits.decode(stored)) == np.sign(rows)).all()


def test_the_format_of_a_row_stays_as_it_was_packed():
    stored = bytes.fromhex("7f81 01ff 2120 00" + "003c" * 7 + "0040")
    row = [[127, -127, 1, -1, 33, 33, 1, 2 * 63]]
    assert seven_bits.decode(np.frombuffer(stored, np.uint8)[None]).tolist() == row


def test_it_holds_every_embedding_and_six_layers(stick, deep_labse):
    full, packed = (Weights(x / "model.safetensors") for x in (deep_labse, stick / "labse"))
    assert set(packed) == {name for name in full if ".6." not in name and ".7." not in name}
    for name in set(packed) - {bert.EMBEDDINGS}:
        assert packed[name].allclose(full[name], atol=1e-4)
    ids = list(range(full.shape(bert.EMBEDDINGS)[0]))[::-1]
    assert packed.rows(bert.EMBEDDINGS, ids).allclose(full.rows(bert.EMBEDDINGS, ids), atol=1e-3)


def test_it_is_the_same_from_either_kind_and_progress_ends_at_its_size(stick, computer, tmp_path):
    for name in ("offline", "online"):
        computer(name)
        told = []
        packing.pack(again := tmp_path / name / "again", ["LaBSE-small"], told.append)
        assert sums(again) == sums(stick)
        size = sum(x.stat().st_size for x in (again / "labse").glob("*.*"))
        assert told[-1].done == told[-1].total == size


def test_it_aligns_and_tags_with_no_option_and_no_download(stick, computer, text, command):
    computer("third")
    assert command("models", "use", "labse", stick / "labse").code == 0
    assert wordweft.download_model("labse") == stick / "labse"
    for arguments in (["align"], ["tag"], ["align", "--aligner", "awesome", "--model", "labse"]):
        outcome = command(*arguments, text)
        assert (outcome.code, "ab" in outcome.out) == (0, True)


@pytest.mark.parametrize(
    "arguments",
    [
        ["align", "--aligner", "simalign-argmax", "--layer", "7"],
        ["align", "--aligner", "simalign-argmax", "--all-layers"],
        ["finetune", "-o", "tuned"],
    ],
)
def test_what_needs_more_is_refused_until_the_full_one_is_here(
    stick, deep_labse, text, command, arguments
):
    for model in ("labse", stick / "labse"):
        outcome = command(*arguments, text, "--model", model)
        assert (outcome.code, outcome.out, "the full LaBSE" in outcome.err) == (2, "", True)
    assert "This is the full LaBSE" in command("models", "use", "labse", deep_labse).out
    assert command(*arguments, text, "--model", "labse").code == 0


@pytest.mark.parametrize("arguments", [["download"], ["pack", "other", "labse"]])
def test_the_full_one_is_still_downloaded(stick, file, command, monkeypatch, arguments):
    def offer(model):
        raise WordweftError(f"Asked for {model}.")

    monkeypatch.setattr("wordweft.encoder.download.offer", offer)
    assert "Asked for labse." in command("models", *arguments).err


def test_a_bundles_own_serves_until_a_full_one_is_here(
    stick, deep_labse, computer, text, command, monkeypatch
):
    computer("new")
    monkeypatch.setattr(models, "MODELS", stick)
    assert models.checked("labse") == stick / "labse"
    assert command("align", text).code == 0
    with pytest.raises(models.SmallModelError):
        models.find("labse", full=True)
    models.use_folder("labse", str(deep_labse))
    assert models.checked("labse") == deep_labse


def test_transformers_refuses_it(stick):
    from transformers import AutoModel

    with pytest.raises(RuntimeError, match="mismatch"):
        AutoModel.from_pretrained(stick / "labse")


def test_it_neither_hides_nor_replaces_a_full_one(stick, deep_labse, computer, tmp_path):
    computer("online")
    other = tmp_path / "other"
    assert packing.pack(other, ["labse-small", "labse"]) == ["labse"]
    before = sums(other)
    for name in ("online", "offline"):
        computer(name)
        assert packing.pack(other, ["labse-small"]) == ["labse"]
        assert sums(other) == before
    packing.unpack(other)
    packing.unpack(stick)
    models.use_folder("labse", str(stick / "labse"))
    weights = models.checked("labse") / "model.safetensors"
    assert weights.read_bytes() == (deep_labse / "model.safetensors").read_bytes()
    shutil.rmtree(weights.parent)
    assert small.is_small(models.checked("labse"))


@pytest.mark.parametrize("places", [("online", "offline"), ("offline", "online")])
def test_a_run_goes_on_with_the_other_kind(stick, computer, project, places):
    computer(places[0])
    run = runs.add_run(project, catalogue.aligner())
    computer(places[1])
    batch = runs.align_again(project.path, run, [project.pairs[0].id], ignore)
    assert batch.results[0].prediction.heatmap


@pytest.mark.parametrize("place", [0, 40, 100_000, 2_000_000, "SHA256SUMS"])
def test_damage_is_found_and_packing_again_mends_it(stick, place):
    before = sums(stick)
    if isinstance(place, str):
        (stick / "labse" / place).write_text("")
    else:
        with (stick / "labse/model.safetensors").open("rb+") as weights:
            weights.seek(place)
            weights.write(b"bad!")
    with pytest.raises(WordweftError, match="damaged"):
        packing.unpack(stick)
    with pytest.raises(WordweftError, match="damaged"):
        models.use_folder("labse", str(stick / "labse"))
    packing.pack(stick, ["labse-small"])
    assert sums(stick) == before


def test_it_is_no_other_model(stick):
    with pytest.raises(WordweftError, match="is not mBERT"):
        models.use_folder("mbert", str(stick / "labse"))


def test_a_damaged_labse_is_not_made_small(stick, computer, tmp_path):
    computer("online")
    packing.pack(stick, ["labse"])
    models.use_folder("labse", str(stick / "labse"))
    with (stick / "labse/model.safetensors").open("rb+") as weights:
        weights.seek(100_000)
        weights.write(b"bad!")
    with pytest.raises(WordweftError, match="doesn't match its checksum"):
        packing.pack(tmp_path / "other", ["labse-small"])


@pytest.mark.full
def test_the_real_one_fits_in_450_megabytes_and_aligns_as_well(real_models, computer, tmp_path):
    corpus = wordweft.read(SAMPLES / "en-te.tsv")

    def results():
        tagged = wordweft.tag(corpus)
        tags = [tag for pair in tagged for tag in pair.source.tags.values + pair.target.tags.values]
        return wordweft.align(corpus), np.array(tags), models.revision(models.find("labse"))

    models.use_folder("labse", str(real_models["labse"]))
    links, tags, revision = results()
    packing.pack(stick := tmp_path / "stick", ["labse-small"])
    assert sum(path.stat().st_size for path in stick.rglob("*")) <= 450_000_000
    assert "a50122b1acf7c1f00e605596f528a659fd94c7232a3fb7a22daecee88b01ddd2" in sums(stick)
    computer("offline")
    models.use_folder("labse", str(stick / "labse"))
    small_links, small_tags, small_revision = results()
    assert wordweft.score(links, small_links).f1 > 0.98
    assert (tags == small_tags).mean() > 0.98
    assert revision == small_revision
