"""Limiting a question to some of the pairs."""

from collections.abc import Sequence

import numpy as np

from wordweft.link_arrays import Flags


def chosen_flags(among: Sequence[int] | None, size: int) -> Flags:
    """For each position, whether it is among these. With None, all are."""
    flags = np.full(size, among is None)
    if among is not None:
        flags[np.asarray(among, int)] = True
    return flags
