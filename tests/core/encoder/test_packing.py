import hashlib
import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from wordweft import WordweftError
from wordweft.encoder import models, packing


@pytest.fixture
def stick(tiny_labse, tmp_path, monkeypatch):
    """A folder that was packed on another computer."""
    with monkeypatch.context() as online:
        for name in ("XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
            online.setenv(name, str(tmp_path / "online"))
        models.use_folder("labse", str(tiny_labse))
        packing.pack(tmp_path / "stick", ["LaBSE"])
    assert not models.is_here("labse")
    return tmp_path / "stick"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("chosen", [".", "labse"])
def test_an_unpacked_model_outlives_the_folder(stick, chosen, tiny_labse, command):
    outcome = command("models", "unpack", stick / chosen)
    shutil.rmtree(stick)
    assert f"LaBSE  {models.find('labse')}\n" in outcome.out
    assert contents(tiny_labse).items() < contents(models.find("labse")).items()


def test_the_checksums_are_those_of_sha256sum(stick, tiny_labse):
    sums = [f"{hashlib.sha256(v).hexdigest()}  {k}" for k, v in contents(tiny_labse).items()]
    assert set((stick / "labse/SHA256SUMS").read_text().splitlines()) == set(sums)


@pytest.mark.skipif(os.name == "nt", reason="Windows needs a special right to make links")
def test_packing_takes_what_is_here_and_follows_the_links_in_a_cache(tiny_labse, tmp_path, command):
    (cache := tmp_path / "snapshot").mkdir()
    for path in tiny_labse.iterdir():
        (cache / path.name).symlink_to(path)
    (cache / "pytorch_model.bin").write_bytes(b"a pickle")
    models.use_folder("labse", str(cache))
    outcome = command("models", "pack", tmp_path / "new/stick")
    assert outcome.err.startswith("Packed the small LaBSE. ")
    (packed,) = (tmp_path / "new/stick").iterdir()
    assert set(contents(packed)) == {*contents(tiny_labse), "SHA256SUMS"}
    assert not any(path.is_symlink() for path in packed.iterdir())


def test_progress_rises_to_the_size_of_the_files(stick, tiny_labse):
    told = []
    packing.unpack(stick, lambda at: told.append((at.done, at.total)))
    size = sum(map(len, contents(tiny_labse).values()))
    assert (told, told[-1]) == (sorted(told), (size, size))


@pytest.mark.parametrize(
    "damage",
    [
        lambda folder: (folder / "tokenizer.json").write_bytes(b"{}"),
        lambda folder: (folder / "config.json").unlink(),
        lambda folder: (folder / "SHA256SUMS").write_bytes(b"\xff"),
    ],
)
def test_a_damaged_copy_is_refused_and_leaves_the_good_one(stick, damage):
    packing.unpack(stick)
    before = contents(home := models.find("labse"))
    damage(stick / "labse")
    with pytest.raises(WordweftError, match="damaged or incomplete; pack it again"):
        packing.unpack(stick)
    assert (contents(home), list(home.parent.iterdir())) == (before, [home])


def test_a_stopped_copy_leaves_nothing(stick, tiny_labse, tmp_path):
    def stop(*_):
        raise KeyboardInterrupt

    models.use_folder("labse", str(tiny_labse))
    with pytest.raises(KeyboardInterrupt):
        packing.pack(tmp_path / "other", ["labse"], stop)
    assert list((tmp_path / "other").iterdir()) == []


def test_what_a_killed_copy_leaves_is_gone_after_the_next(tiny_labse, tmp_path):
    models.use_folder("labse", str(tiny_labse))
    code = (
        "import os, sys; from wordweft.encoder import packing;"
        "packing.pack(sys.argv[1], ['labse'], lambda *_: os._exit(9))"
    )
    stick = tmp_path / "stick"
    assert subprocess.run([sys.executable, "-c", code, stick]).returncode == 9
    assert len(list(stick.iterdir())) == 1
    packing.pack(stick, ["labse"])
    assert list(stick.iterdir()) == [stick / "labse"]


def test_a_model_can_be_packed_onto_itself(stick):
    before = contents(stick / "labse")
    models.use_folder("labse", str(stick / "labse"))
    packing.pack(stick, ["labse"])
    assert contents(stick / "labse") == before


def test_a_folder_of_the_users_is_never_written_into(tiny_labse, tmp_path):
    own = shutil.copytree(tiny_labse, tmp_path / "labse")
    models.use_folder("labse", str(tiny_labse))
    with pytest.raises(WordweftError, match="exists and is no packed model"):
        packing.pack(tmp_path, ["labse"])
    assert contents(own) == contents(tiny_labse)


def test_a_full_disk_is_found_before_the_copy(stick, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=2_000_000))
    with pytest.raises(WordweftError, match=r"need \d+ MB, and .* has only 2 MB free"):
        packing.unpack(stick)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["unpack", "nowhere"], "nowhere holds no packed models."),
        (["unpack", "x" * 5000], "holds no packed models."),
        (["pack", "stick", "someone/other"], "Only labse-small, labse, mbert, xlmr can be packed"),
        (["pack", "a.txt"], "The models can't be copied to a.txt"),
    ],
)
def test_a_mistake_gets_one_sentence(arguments, message, command, file, tiny_labse):
    file("a.txt", "")
    models.use_folder("labse", str(tiny_labse))
    outcome = command("models", *arguments)
    assert (outcome.code, outcome.err.count("\n"), message in outcome.err) == (2, 1, True)
