"""Pairing again around the groups that a person has fixed.

Only the sentences near a fixed group are paired again, so a correction is quick in any book.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from wordweft.errors import WordweftError
from wordweft.pairing import features
from wordweft.pairing.evidence import REACH, Cell, PairingEvidence
from wordweft.pairing.groups import Group
from wordweft.pairing.lattice import Band

_NEAR, _FAR = 15, 40
"""A correction reaches as far as the surest group that is between this many groups away."""


def groups(evidence: PairingEvidence, fixed: Iterable[Group] = ()) -> list[Group]:
    """Groups that hold every sentence once, in order. The fixed ones have no doubt."""
    found: list[Group] = []
    start, end = (0, 0), (len(evidence.source), len(evidence.target))
    for group in sorted(set(fixed), key=lambda group: (group.start, group.end)):
        cells = np.array([start, group.start, group.end, end])
        if (np.diff(cells, axis=0) < 0).any() or group.start == group.end:
            raise WordweftError(f"The group {group} is empty, crosses another or leaves the text.")
        found += [*_between(evidence, start, group.start), replace(group, doubt=0.0)]
        start = group.end
    return [*found, *_between(evidence, start, end)] if found else list(evidence.groups)


def _between(evidence: PairingEvidence, start: Cell, end: Cell) -> list[Group]:
    if start == end:
        return []
    inside = _inside(evidence.groups, start, end)
    if len(inside) <= 2 * _FAR:
        return _paired(evidence, start, end)
    first = min(range(_NEAR, _FAR), key=lambda n: _doubt(inside[n]))
    last = min(range(-_NEAR, -_FAR, -1), key=lambda n: _doubt(inside[n]))
    before = _paired(evidence, start, inside[first].start)
    return [*before, *inside[first:last], *_paired(evidence, inside[last].start, end)]


def _doubt(group: Group) -> float:
    return group.doubt if group.translated else 1


def _inside(groups: Sequence[Group], start: Cell, end: Cell) -> Sequence[Group]:
    first = max(
        bisect_left(groups, start[0], key=lambda group: group.source.start),
        bisect_left(groups, start[1], key=lambda group: group.target.start),
    )
    last = min(
        bisect_right(groups, end[0], key=lambda group: group.source.stop),
        bisect_right(groups, end[1], key=lambda group: group.target.stop),
    )
    return groups[first:last]


def _paired(evidence: PairingEvidence, start: Cell, end: Cell) -> list[Group]:
    if (start, end) not in evidence.stretches:
        (top, left), (bottom, right) = start, end
        known = [cell for g in _inside(evidence.groups, start, end) for cell in (g.start, g.end)]
        path = np.array([start, *known, end]) - start
        # The further a person has moved from the first pairing, the wider the search must be.
        moved = np.abs(np.diff(np.diff(path, axis=0))).max()
        band = Band.around(path, REACH + min(moved, _FAR))
        source, target = evidence.source.part(top, bottom), evidence.target.part(left, right)
        lattice = features.lattice(source, target, band, evidence.weights)
        rows, columns = band.cells()
        cells = evidence.band.number(rows + top, columns + left)
        weighed = cells < evidence.band.size
        lattice.groups[weighed] += evidence.words[cells[weighed]]
        evidence.stretches[start, end] = [
            Group(_moved(group.source, top), _moved(group.target, left), group.doubt)
            for group in lattice.pairing()
        ]
    return evidence.stretches[start, end]


def _moved(places: range, by: int) -> range:
    return range(places.start + by, places.stop + by)
