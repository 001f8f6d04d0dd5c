"""`released.head` was learned and saved by release 0.1.0, and is never regenerated."""

from pathlib import Path

import numpy as np
import pytest
import torch

from wordweft import Corpus, Pair
from wordweft.aligners import catalogue
from wordweft.aligners.weft import features, head, statistics
from wordweft.aligners.weft.aligner import unpack
from wordweft.encoder.encoder import Encoded
from wordweft.operations import runs
from wordweft.project.project import Project

RELEASED = Path(__file__).with_name("released.head").read_bytes()
PAIRS = tuple(Pair.tokenized(f"the red house {n}", f"la maison rouge {n}") for n in range(90, 100))
AS_RELEASED = [
    [0.9983, 0.3223, 0.0005, 0.0003],
    [0.0023, 0.9983, 0.0017, 0.0002],
    [0.0003, 0.5421, 0.9975, 0.0012],
    [0.0001, 0.0005, 0.002, 0.9986],
]


@pytest.mark.parametrize("corpus", [(), PAIRS])
def test_a_released_head_gives_the_probabilities_that_it_gave(corpus):
    random, meanings = np.random.default_rng(99), np.random.default_rng(0).normal(size=(4, 4, 768))
    sides = (meanings + random.normal(size=meanings.shape) for _ in range(2))
    encoded = [Encoded(torch.tensor(s, dtype=torch.float32), torch.arange(4), 4) for s in sides]
    learned, seen = unpack(RELEASED)
    grid = features.grid(PAIRS[-1], *encoded, statistics.gather(corpus))
    np.testing.assert_allclose(head.probabilities(learned, grid), AS_RELEASED, atol=0.002)
    assert len(seen) == 10


def test_a_released_run_goes_on_with_its_head(tmp_path, tiny_labse):
    weft = catalogue.aligner(model=tiny_labse, exact=True).with_head(RELEASED)
    settings = {"model": weft.model, "exact": True, "tagged": False, "threshold": 0.4}
    with Project.create(tmp_path / "a.weft", Corpus.of(PAIRS)) as project:
        revision = project.layers.get(runs.add_run(project, weft)).model_revision
        run = project.results.add_run("Weft, learned", "weft", settings, revision, RELEASED)
        runs.complete(project, [run])
        assert project.layers.get(run).aligned == len(PAIRS)
        assert project.results.head(run) == RELEASED
