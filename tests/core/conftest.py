"""Fixtures for the core's tests."""

from dataclasses import dataclass

import pytest
from hypothesis import settings

from wordweft.cli.main import main

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("quick")


@pytest.fixture
def file(tmp_path, monkeypatch):
    """Writes a file in a new working folder, and returns its name."""
    monkeypatch.chdir(tmp_path)

    def write(name, content, encoding="utf-8"):
        data = content if isinstance(content, bytes) else content.encode(encoding)
        (tmp_path / name).write_bytes(data)
        return name

    return write


@dataclass
class Outcome:
    code: int
    out: str
    err: str


@pytest.fixture
def command(capsys):
    """Runs the command line."""

    def run(*arguments):
        capsys.readouterr()
        code = main([str(argument) for argument in arguments])
        return Outcome(code, *capsys.readouterr())

    return run
