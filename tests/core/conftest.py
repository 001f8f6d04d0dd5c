"""Fixtures for the core's tests."""

from dataclasses import dataclass

import pytest
from hypothesis import settings

from wordweft import Alignment, Corpus, Pair
from wordweft.cli.main import main
from wordweft.predictions import Prediction
from wordweft.project.project import Project
from wordweft.project.results import Result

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


@pytest.fixture
def project(tmp_path):
    """Three pairs, of which the first two have gold."""
    texts = ("red house", "ఎర్ర ఇల్లు"), ("The CAR", "গা\u09dcি টা"), ("on phone", "ఫోన్\u200cలో .")
    pairs = tuple(Pair.tokenized(*sides) for sides in texts)
    gold = (
        Alignment(frozenset({(0, 0), (1, 1)})),
        Alignment(frozenset({(1, 0)}), frozenset({(0, 1)})),
        None,
    )
    with Project.create(tmp_path / "a.weft", Corpus(pairs, gold)) as made:
        yield made


@pytest.fixture
def run(project):
    """Right on the first pair, with a possible link on the second, and doubtful of the third."""
    layer = project.results.add_run("Run", "awesome", {"threshold": 0.5}, "revision")
    predictions = (
        Prediction({(0, 0): 0.75, (1, 1): 0.625, (0, 1): 0.25}, expected_errors=0.5),
        Prediction({(0, 1): 0.75, (0, 0): 0.75}, expected_errors=1),
        Prediction({(1, 0): 0.75}, expected_errors=2, warning="Look at it."),
    )
    found = zip(project.pairs, predictions, strict=True)
    project.results.store([Result(layer, entry.id, 0, own) for entry, own in found])
    return project.layers.get(layer)
