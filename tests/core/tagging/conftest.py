"""Trankit without its installation."""

import sys
from pathlib import Path

import pytest

from wordweft.encoder import models
from wordweft.tagging.trankit import client, environment


@pytest.fixture
def stand_in(monkeypatch, tmp_path):
    """Puts stand_in.py in the worker's place, and gives the folder of a pack for it."""
    monkeypatch.setattr(client, "_WORKER", Path(__file__).with_name("stand_in.py"))
    monkeypatch.setattr(environment, "python", lambda: Path(sys.executable))
    monkeypatch.setattr(environment, "is_set_up", lambda: True)
    monkeypatch.setattr(models, "find", Path)
    monkeypatch.setattr(models, "checked", Path)
    (pack := tmp_path / "pack").mkdir()
    for name in ("customized.tagger.mdl", "customized.vocabs.json"):
        (pack / name).touch()
    return pack
