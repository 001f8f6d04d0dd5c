"""Finding the sentences of one text in another, which may lack some or have another order.

Where there is doubt, a sentence is left without a match.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise

from wordweft.formats.link_transfer import letters_in

SameText = tuple[Sequence[int], Sequence[int]]
"""The places of some of our sentences, and of those of theirs that hold the same text."""
_IDS_AGREE = 0.9
"""Ids count if so many of the sentences that are matched by their text have the same id."""
_IN_ORDER = 0.8
"""Neighbours count if so many of the matched sentences follow the same one in both texts."""
_ALIKE = 70
"""In per cent. Unrelated sentences of one language share about 45."""


class SourceText:
    def __init__(self, labels: Sequence[str | None], texts: Sequence[str]) -> None:
        self.labels = [label.casefold() if label else None for label in labels]
        self.texts = texts

    @cached_property
    def letters(self) -> list[str]:
        """What each sentence keeps however it is tokenised."""
        return [letters_in(text.split()) for text in self.texts]


def same_sentences(ours: SourceText, theirs: SourceText) -> list[SameText]:
    if (ours.labels, ours.texts) == (theirs.labels, theirs.texts):
        return [((n,), (n,)) for n in range(len(ours.texts))]
    found = _once_in_both(ours.letters, theirs.letters)
    if len(found) < len(ours.texts):
        found |= _once_in_both(ours.texts, theirs.texts)  # such as “Yes.” beside “Yes?”
    both = [(ours.labels[i], theirs.labels[j]) for i, j in found.items()]
    agreeing = [a == b for a, b in both if a and b]
    by_id = sum(agreeing) >= _IDS_AGREE * len(agreeing)

    def may_match(i: int, j: int) -> bool:
        a, b = ours.labels[i], theirs.labels[j]
        return not (by_id and a and b and a != b)

    if by_id:
        found = _with_ids(ours, theirs, found)
    groups: list[SameText] = [((i,), (j,)) for i, j in found.items()]
    for gap in _gaps(found, len(ours.texts), len(theirs.texts)):
        for own, other in _within(gap, ours.letters, theirs.letters):
            if len(own) != len(other) or may_match(own[0], other[0]):
                groups.append((own, other))
    return groups


def out_of_order(ours: SourceText, theirs: SourceText, found: dict[int, int]) -> list[int]:
    """In texts of the same order, our sentences that are matched far from their neighbours.

    Such a one may have been moved. Or it comes twice, and each text lacks one of the two.
    """
    places = sorted(found)
    others = [-1, *(found[i] for i in places), len(theirs.texts)]
    doubtful = [
        i
        for i, before, j, after in zip(places, others, others[1:], others[2:], strict=False)
        if before < after
        and not before < j < after
        and not (ours.labels[i] and ours.labels[i] == theirs.labels[j])
    ]
    return doubtful if len(doubtful) <= (1 - _IN_ORDER) * len(places) else []


def _once_in_both(
    ours: Sequence[Hashable | None], theirs: Sequence[Hashable | None]
) -> dict[int, int]:
    def places(keys: Sequence[Hashable | None]) -> dict[Hashable, int]:
        counts = Counter(keys)
        return {key: n for n, key in enumerate(keys) if key and counts[key] == 1}

    other = places(theirs)
    return {n: other[key] for key, n in places(ours).items() if key in other}


def _with_ids(ours: SourceText, theirs: SourceText, by_text: dict[int, int]) -> dict[int, int]:
    """The same text under another id is a match only beside a neighbour that has moved with it."""
    from rapidfuzz.fuzz import ratio

    found = {
        i: j
        for i, j in by_text.items()
        if not (ours.labels[i] and theirs.labels[j])
        or ours.labels[i] == theirs.labels[j]
        or by_text.get(i - 1) == j - 1
        or by_text.get(i + 1) == j + 1
    }
    taken, our_letters, their_letters = set(found.values()), {*ours.letters}, {*theirs.letters}
    for i, j in _once_in_both(ours.labels, theirs.labels).items():
        a, b = ours.letters[i], theirs.letters[j]
        reworded = a not in their_letters and b not in our_letters
        if i not in found and j not in taken and (a == b or (reworded and ratio(a, b) >= _ALIKE)):
            found[i] = j
    return found


def _gaps(found: dict[int, int], ours: int, theirs: int) -> list[tuple[range, range]]:
    """What lies between two matches that follow each other in both texts."""
    following = dict(pairwise([-1, *sorted(found.values()), theirs]))
    steps = list(pairwise([(-1, -1), *sorted(found.items()), (ours, theirs)]))
    gaps = [(range(i + 1, k), range(j + 1, m)) for (i, j), (k, m) in steps if following[j] == m]
    return [gap for gap in gaps if all(gap)] if len(gaps) >= _IN_ORDER * len(steps) else []


def _within(gap: tuple[range, range], ours: list[str], theirs: list[str]) -> Iterator[SameText]:
    """Repeated sentences that stand at the same place, and text that is cut at other places."""
    own, other = gap
    a, b = ours[own.start : own.stop], theirs[other.start : other.stop]
    if a != b and "".join(a) == "".join(b):
        our_ends, their_ends = (
            {end: n for n, end in enumerate(accumulate(map(len, side), initial=0))}
            for side in (a, b)
        )
        for start, end in pairwise(sorted(our_ends.keys() & their_ends.keys())):
            yield own[our_ends[start] : our_ends[end]], other[their_ends[start] : their_ends[end]]
        return
    our_counts, their_counts, steps = Counter(a), Counter(b), range(min(len(a), len(b)))
    matched: dict[int, int] = {}
    for run in (steps, [-1 - n for n in steps]):  # from the start of the gap, and from its end
        for n in run:
            if a[n] != b[n] or our_counts[a[n]] != their_counts[b[n]]:
                break
            matched[own[n]] = other[n]
    yield from (((i,), (j,)) for i, j in matched.items())
