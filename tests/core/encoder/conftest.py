import hashlib
from dataclasses import replace

import pytest
from huggingface_hub import constants

from wordweft.encoder import tensors
from wordweft.encoder.published import KNOWN, PublishedFile


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def pinned(tiny_model, monkeypatch):
    """Pins the tiny model's files in mBERT's place."""
    contents = {path.name: path.read_bytes() for path in tiny_model.iterdir()}
    files = {n: PublishedFile(len(x), hashlib.sha256(x).hexdigest()) for n, x in contents.items()}
    signs = tensors.signs(tiny_model / "model.safetensors")
    monkeypatch.setitem(KNOWN, "mbert", replace(KNOWN["mbert"], files=files, signs=signs))
