"""Trankit itself: set up, given a tiny pack to train, and held to its own tags."""

import os
import shutil
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest
import torch

from wordweft.corpus import Sentence
from wordweft.encoder import models
from wordweft.errors import WordweftError
from wordweft.tagging import trankit
from wordweft.tagging.catalogue import tag
from wordweft.tagging.trankit import environment

TREEBANK = [
    "The/DET weaver/NOUN sings/VERB ./PUNCT",
    "She/PRON dyes/VERB unbleached/ADJ threads/NOUN ./PUNCT",
    "A/DET loom/NOUN creaks/VERB loudly/ADV !/PUNCT",
    "అతను/PRON చీర/NOUN నేస్తున్నాడు/VERB ./PUNCT",
    "அவள்/PRON புடவை/NOUN நெய்தாள்/VERB ./PUNCT",
    "They/PRON sell/VERB red/ADJ silk/NOUN ./PUNCT",
]
WORDS = [[word.split("/") for word in line.split()] for line in TREEBANK]


def train(folder):
    """Returns the pack's folder."""
    lines = []
    for words in WORDS:
        for n, (form, upos) in enumerate(words):
            columns = (n + 1, form, form, upos, "_", "_", n, "dep" if n else "root", "_", "_")
            lines.append("\t".join(map(str, columns)))
        lines.append("")
    (folder / "tiny.conllu").write_text("\n".join(lines) + "\n", encoding="utf-8")
    (folder / "xlm-roberta-base").symlink_to(models.find(environment.MODEL))
    script = Path(__file__).with_name("train_tiny_pack.py")
    subprocess.run(
        [environment.python(), "-I", "-X", "utf8", script, "tiny.conllu", "trained"],
        cwd=folder,
        env={**os.environ, "HF_HUB_OFFLINE": "1"},
        check=True,
    )
    return folder / "trained/xlm-roberta-base/customized"


def values(pack, *texts):
    tags = tag(map(Sentence.tokenized, texts), "trankit", device="cpu", pack=pack)
    return [each.values for each in tags]


@pytest.fixture
def installed():
    trankit.set_up(print)
    yield
    shutil.rmtree(environment.folder())  # a gigabyte or more


@pytest.mark.full
def test_trankit_is_set_up_and_tags_as_it_did_in_training(installed, tmp_path):
    assert trankit.is_set_up()
    pack = train(tmp_path)

    texts = [" ".join(form for form, _ in words) for words in WORDS]
    odd = ["", "a \u200b \t b", "ଓଡ଼ିଆx" * 20_000, " ".join(["loom"] * 1000)]
    found = values(pack, *texts, *odd)
    predicted = (pack / "preds/tagger.dev.conllu").read_text(encoding="utf-8").splitlines()
    own = [line.split("\t")[3].replace("_", "X") for line in predicted if line]
    assert len(set(own)) > 1
    assert [value for tags in found[: len(texts)] for value in tags] == own
    assert [len(tags) for tags in found[len(texts) :]] == [0, 4, 1, 1000]

    weights = pack / "customized.tagger.mdl"
    torch.save(torch.load(weights) | {"epoch": Fraction(1)}, weights)
    with pytest.raises(WordweftError, match="holds more than weights"):
        values(pack, "a")
