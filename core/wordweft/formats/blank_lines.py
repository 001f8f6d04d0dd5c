"""Telling a line that has no translation from a blank line that puts two files out of step.

A sentence and its translation are about as long as each other (Gale and Church, 1993), so the
lengths of the lines after a blank show which lines belong together.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from math import log
from statistics import fmean

_CLEAR = 2.0
"""A sentence's length misses that of its translation by about 0.15, and another's by about 0.5."""


@dataclass(slots=True)
class _Stretch:
    """A line that is blank in one file only, and the pairs up to the next such line."""

    blank: int
    step: int
    """-1 if the source is the blank one, and 1 if the target is."""
    pairs: list[tuple[int, int]] = field(default_factory=list)
    """Each as its places among the sources and among the targets that are not blank."""


def first_doubtful(sources: Sequence[str], targets: Sequence[str]) -> int | None:
    """The index of the first blank line after which the lines may be wrongly paired.

    Blanks in one file are untranslated lines, unless the lengths clearly say otherwise. A blank
    in each file may as well be one blank in two places, so then the lengths must clearly agree.
    """
    stretches = list(_stretches(sources, targets))
    if not (stretches and any(map(str.strip, sources)) and any(map(str.strip, targets))):
        return None
    ours, theirs = _lengths(sources), _lengths(targets)

    def misfit(stretch: _Stretch, shift: int) -> float:
        last = len(theirs) - 1
        return sum(abs(ours[i] - theirs[min(max(j + shift, 0), last)]) for i, j in stretch.pairs)

    doubted, support = [], 0.0
    for stretch, after in zip_longest(stretches, stretches[1:]):
        undone = after and after.step != stretch.step
        if not stretch.pairs:
            if undone and after.blank == stretch.blank + 1:
                doubted.append(stretch.blank)
            continue
        i, j = stretch.pairs[0]
        shifts = {stretch.step, i - j} - {0}  # without this blank, and without any
        lead = min(misfit(stretch, shift) for shift in shifts) - misfit(stretch, 0)
        if lead < -2 * _CLEAR:
            return stretch.blank
        if undone and i != j:
            doubted.append(stretch.blank)
        if i != j:
            support += lead
    return doubted[0] if doubted and support < _CLEAR else None


def _stretches(sources: Sequence[str], targets: Sequence[str]) -> Iterator[_Stretch]:
    stretch, i, j = None, 0, 0
    for n, (source, target) in enumerate(zip(sources, targets, strict=False)):
        ours, theirs = bool(source.strip()), bool(target.strip())
        if ours != theirs:
            yield (stretch := _Stretch(n, 1 if ours else -1))
        elif ours and stretch:
            stretch.pairs.append((i, j))
        i, j = (i + 1 if ours else i), (j + 1 if theirs else j)


def _lengths(texts: Sequence[str]) -> list[float]:
    """As logarithms, from their mean, since one language needs more letters than another."""
    lengths = [log(len(text) + 5) for text in texts if text.strip()]
    mean = fmean(lengths)
    return [length - mean for length in lengths]
