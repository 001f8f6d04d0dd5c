from collections import Counter

import numpy as np
import pytest

from wordweft.pairing.lattice import SHAPES, Band, Lattice


def paths(lattice, i, j, last=None):
    """Every path to a cell, found the slow way: its score, and its groups."""
    cell = int(lattice.band.number(np.array(i), np.array(j)))
    if cell == lattice.band.size:
        return
    if cell == 0:
        yield 0.0 if last is None else lattice.opening, ()
        return
    opening = 0 if last is None else lattice.opening
    for shape, (a, b) in enumerate(SHAPES):
        for score, groups in paths(lattice, i - a, j - b):
            yield score + lattice.groups[cell, shape] + opening, (*groups, (cell, shape))
    for side, (a, b) in enumerate([(1, 0), (0, 1)]):
        for score, groups in paths(lattice, i - a, j - b, side):
            own = lattice.untranslated[side][(i, j)[side] - 1]
            yield score + own + (0 if last == side else opening), groups


@pytest.mark.parametrize("seed", range(5))
def test_chances_are_those_of_counting_every_path(seed):
    rng = np.random.default_rng(seed)
    band = Band.around(np.array([(0, 0), (1, 1), (2, 1), (3, 2), (3, 3), (3, 4), (4, 5)]), seed % 2)
    scores = rng.normal(size=(band.size, len(SHAPES)))
    lattice = Lattice(band, scores, (rng.normal(size=4), rng.normal(size=5)), -1.0)
    found, total = lattice.chances()
    expected = Counter()
    for score, groups in paths(lattice, 4, 5):
        expected.update(dict.fromkeys([*groups, "all"], np.exp(score - total)))
    assert expected.pop("all") == pytest.approx(1)
    assert [found.groups[step] for step in expected] == pytest.approx([*expected.values()], 1e-4)
    assert found.groups.sum() == pytest.approx(expected.total(), 1e-4)
