import pytest

from wordweft import Alignment, Corpus, Pair
from wordweft.predictions import Prediction
from wordweft.project.project import Project
from wordweft.project.results import Result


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
