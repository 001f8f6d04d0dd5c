"""Working out which tokens a file of links alone counts, where a text can be cut in two ways."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

from wordweft.corpus import Pair, Sentence
from wordweft.errors import AmbiguousLinksError, SwappedLinksError, WordweftError
from wordweft.formats import link_transfer
from wordweft.formats.choices import Choices
from wordweft.formats.pair_links import LinksAndNotes, of_file
from wordweft.formats.text import TextFile
from wordweft.links import Alignment, Side

_SAMPLED_PAIRS = 1000
_OUT_OF_RANGE = 4  # counts as this many lesser faults
_CLEAR_LEAD = 3
_ReadLinks = Callable[[Sequence[Pair]], LinksAndNotes]


class UnclearTokensError(WordweftError):
    """The links could count a project's tokens or the words between its spaces."""


@dataclass(frozen=True, slots=True)
class CountedLinks:
    """A file's links, with the tokens that they count."""

    pairs: Sequence[Pair]
    alignments: list[Alignment | None]
    notes: list[str]
    doubt: int | None = None
    """The number of a pair in which other tokens fit as well, and would link other words."""


def _at_spaces(pair: Pair) -> Pair:
    """The pair as a tool that doesn't tokenise sees it."""
    source, target = (
        each if len(each.text.split()) == len(each) else Sentence.tokenized(each.text)
        for each in (pair.source, pair.target)
    )
    same = source is pair.source and target is pair.target
    return pair if same else replace(pair, source=source, target=target)


def for_known_pairs(
    pairs: Sequence[Pair], origin: Path, file: TextFile, choices: Choices
) -> CountedLinks:
    """The links may count the tokens of `origin`'s pairs, or the words between their spaces."""
    read, spaced = partial(of_file, file, choices=choices), map(_at_spaces, pairs)
    if choices.links_at_spaces is not None:
        chosen = list(spaced) if choices.links_at_spaces else pairs
        return CountedLinks(chosen, *read(chosen))
    counted = likelier(read, pairs, lambda: list(map(_at_spaces, pairs)), enumerate(spaced))
    if counted.doubt:
        raise UnclearTokensError(
            f"{file.path}, pair {counted.doubt:,}: the links could count the tokens of {origin} or "
            "the words between its spaces; give them in one file with their tokens."
        )
    return counted


def likelier(
    read: _ReadLinks,
    usual: Sequence[Pair],
    others: Callable[[], Sequence[Pair]],
    sample: Iterable[tuple[int, Pair]],
) -> CountedLinks:
    """Reads the links for the usual tokens, unless they clearly fit the others better.

    `sample` has some of the others by index, so that all of them are made only if they are needed.
    """
    try:
        alignments, notes = read(usual)
    except SwappedLinksError:
        raise
    except WordweftError as error:
        return _second_try(read, usual, others(), error)
    lead, doubt = _weighed((n, alignments[n], usual[n], other) for n, other in sample)
    if lead >= _CLEAR_LEAD:
        pairs = others()
        return CountedLinks(pairs, *read(pairs))
    return CountedLinks(usual, alignments, notes, doubt)


def _second_try(
    read: _ReadLinks, usual: Sequence[Pair], others: Sequence[Pair], error: WordweftError
) -> CountedLinks:
    try:
        alignments, notes = read(others)
    except (AmbiguousLinksError, SwappedLinksError):
        raise
    except WordweftError:
        raise error from None
    if isinstance(error, AmbiguousLinksError):  # then they do fit the usual tokens too
        lead, doubt = _weighed(zip(range(len(usual)), alignments, others, usual, strict=True))
        if doubt or lead >= _CLEAR_LEAD:
            raise error
    return CountedLinks(others, alignments, notes)


def _weighed(rows: Iterable[tuple[int, Alignment | None, Pair, Pair]]) -> tuple[int, int | None]:
    """How many faults fewer the links have on the second tokens, and any pair that is in doubt."""
    differing = ((n, a, p, o) for n, a, p, o in rows if a and p.shape != o.shape and a.links)
    sample = list(islice(differing, _SAMPLED_PAIRS))
    lead = sum(_faults(links, pair) - _faults(links, other) for _, links, pair, other in sample)
    doubts = (n + 1 for n, links, pair, other in sample if _matters(links, pair, other))
    return lead, None if abs(lead) >= _CLEAR_LEAD else next(doubts, None)


def _matters(links: Alignment, pair: Pair, other: Pair) -> bool:
    return _fits(links, other) and link_transfer.carry(links, other, pair)[0] != links


def _fits(links: Alignment, pair: Pair) -> bool:
    rows, columns = pair.shape
    return all(i < rows and j < columns for i, j in links.links)


def _faults(links: Alignment, pair: Pair) -> int:
    """Links that count other tokens run out of range, stop short, or join a mark to a word.

    They also reach the final mark of one side and miss that of the other.
    """
    marks = [[*map(link_transfer.is_mark, pair.side(side).tokens)] for side in Side]
    inside = [(i, j) for i, j in links.sure if i < len(marks[0]) and j < len(marks[1])]
    odd = sum(marks[Side.SOURCE][i] != marks[Side.TARGET][j] for i, j in inside)
    tails = [marks[side][max(link[side] for link in links.links) + 1 :] for side in Side]
    short = sum(not all(tail) for tail in tails)
    if all(side and side[-1] for side in marks) and bool(tails[0]) != bool(tails[1]):
        short += 1
    return odd + short + (0 if _fits(links, pair) else _OUT_OF_RANGE)
