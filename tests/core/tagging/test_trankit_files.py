"""Setting Trankit up and finding its packs, with nothing installed or downloaded."""

import ctypes
import os
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import huggingface_hub
import pytest

from wordweft.encoder import models
from wordweft.errors import WordweftError
from wordweft.tagging import trankit
from wordweft.tagging.catalogue import tag
from wordweft.tagging.trankit import environment, packs


@pytest.fixture
def install(monkeypatch):
    def run(*command):
        environment.python().parent.mkdir(parents=True, exist_ok=True)
        environment.python().touch()

    monkeypatch.setattr(environment, "_run", run)
    monkeypatch.setattr(models, "is_here", lambda _: True)


def publish(monkeypatch, *members):
    """Makes the hub hand out an archive of these files. Returns what it is asked for."""
    asked = []

    def download(repository, path, local_dir):
        asked.append((repository, path))
        with zipfile.ZipFile(archive := Path(local_dir, "pack.zip"), "w") as file:
            for member in members:
                file.writestr(member, member)
        return str(archive)

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    return asked


def make_pack(folder, name):
    (folder := folder / "xlm-roberta-base" / name).mkdir(parents=True)
    (folder / f"{name}.vocabs.json").touch()
    (weights := folder / f"{name}.tagger.mdl").touch()
    return weights


def test_an_interrupted_set_up_counts_as_none(install):
    def interrupt(message):
        if "Installing" in message:
            raise SystemExit

    assert not trankit.is_set_up()
    trankit.set_up(print)
    assert trankit.is_set_up()
    with pytest.raises(SystemExit):
        trankit.set_up(interrupt)
    assert not trankit.is_set_up()


def test_other_pins_outdate_a_set_up(install, monkeypatch):
    trankit.set_up(print)
    monkeypatch.setattr(environment, "_PINS", b"trankit==2")
    assert not trankit.is_set_up()


def test_a_failed_step_gives_its_cause():
    code = "import sys; sys.exit('ERROR: No space left\\n[notice] A newer pip')"
    with pytest.raises(WordweftError, match=r"can't be set up \(ERROR: No space left\)"):
        environment._run(sys.executable, "-c", code)


def test_tagging_before_the_set_up_says_how_to_do_it(tmp_path):
    make_pack(tmp_path, "tamil")
    with pytest.raises(WordweftError, match="--set-up-trankit"):
        tag([], "trankit", pack=tmp_path)


@pytest.mark.parametrize(
    ("language", "message"),
    [
        ("or", "no pack for Odia"),
        ("Bengali", "no pack for Bangla"),
        ("xx", "no pack for xx"),
        ("", "told the language"),
        ("te", "Telugu pack is not on this computer"),
    ],
)
def test_a_missing_pack_is_explained(language, message):
    assert not trankit.has_pack(language)
    with pytest.raises(WordweftError, match=message):
        tag([], "trankit", language)


def test_a_download_keeps_only_the_taggers_files(monkeypatch):
    kept = ["telugu.tagger.mdl", "telugu.vocabs.json"]
    asked = publish(monkeypatch, "telugu_lemmatizer.pt", *(f"telugu/{name}" for name in kept))
    trankit.download_pack("te", print)
    assert asked == [("uonlp/trankit", "models/v1.0.0/xlm-roberta-base/telugu.zip")]
    assert trankit.has_pack("te")
    weights = packs.find("te", None).weights
    assert weights.read_text() == "telugu/telugu.tagger.mdl"
    assert sorted(path.name for path in weights.parent.iterdir()) == kept


def test_a_download_without_a_tagger_is_no_pack(monkeypatch):
    publish(monkeypatch, "telugu.vocabs.json")
    with pytest.raises(WordweftError, match="damaged"):
        trankit.download_pack("te", print)
    assert not trankit.has_pack("te")


def test_a_failed_download_says_where_to_get_the_pack(monkeypatch):
    def refuse(*arguments, **options):
        raise ConnectionError

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", refuse)
    with pytest.raises(WordweftError, match=r"tamil\.zip from huggingface\.co/uonlp/trankit"):
        trankit.download_pack("ta", print)


def test_a_pack_is_found_from_any_level_of_trankits_cache(tmp_path):
    with pytest.raises(WordweftError, match="holds no Trankit pack"):
        packs.find("", tmp_path)
    tamil = make_pack(tmp_path, "tamil")
    assert {packs.find("", folder).weights for folder in tamil.parents[:3]} == {tamil}
    telugu = make_pack(tmp_path, "telugu")
    assert packs.find("te", tmp_path).weights == telugu
    with pytest.raises(WordweftError, match="several packs"):
        packs.find("", tmp_path)


@pytest.mark.skipif(os.name == "nt", reason="the false Pythons are shell scripts")
def test_a_bundle_passes_over_pythons_that_do_not_suit(tmp_path, monkeypatch):
    def python(name, script):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return str(path)

    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(environment, "_ON_A_MAC", ())
    monkeypatch.setenv("PATH", f"{tmp_path}/first:{tmp_path}/second")
    too_new = "import platform, runpy, sys; sys.version_info = (3, 15); "
    too_new += "runpy.run_path(sys.argv[1], run_name='__main__')"
    python("first/python3.11", f'[ "$2" = -c ] || exec "{sys.executable}" -c "{too_new}" "$2"')
    python("first/python3", "exit 49")  # as the link to Microsoft's store does
    python("first/python", '[ "$2" != -c ]')  # it has no venv module
    with pytest.raises(WordweftError, match=r"needs Python 3\.11 to 3\.14"):
        trankit.set_up(print)
    good = python("second/python3", f'exec "{sys.executable}" "$@"')
    assert environment._base_python() == [good]


def test_another_python_is_started_without_the_bundles_libraries(tmp_path, monkeypatch):
    folders = []
    windows = SimpleNamespace(kernel32=SimpleNamespace(SetDllDirectoryW=folders.append))
    monkeypatch.setattr(ctypes, "windll", windows, raising=False)
    monkeypatch.setattr(sys, "_MEIPASS", bundle := str(tmp_path / "bundle"), raising=False)
    usual = os.environ["PATH"]
    monkeypatch.setenv("PATH", os.pathsep.join([bundle, str(Path(bundle, "PySide6")), usual]))
    check = "import os, sys; sys.exit(os.environ['PATH'] != sys.argv[1])"
    environment._run(sys.executable, "-c", check, usual)
    assert folders == [None, bundle]
