"""The details of pairs and their links that some formats have no place for."""

from collections.abc import Callable, Iterable
from enum import Flag, auto
from itertools import islice, starmap

from wordweft.corpus import Pair
from wordweft.formats.rows import has_break
from wordweft.links import Alignment

Item = tuple[Pair, Alignment | None]


class Detail(Flag):
    POSSIBLE = auto()
    UNALIGNED = auto()
    CUTS = auto()
    UNLINKED = auto()
    TAGS = auto()
    GLOSSES = auto()
    IDS = auto()
    PARAGRAPHS = auto()
    NOTES = auto()
    FLAGS = auto()
    SPACES = auto()
    EMPTY_PAIRS = auto()


_TESTS: dict[Detail, tuple[str, Callable[[Pair, Alignment | None], object]]] = {
    Detail.POSSIBLE: ("possible links (they become sure)", lambda _, a: a and a.possible),
    Detail.UNALIGNED: ("marks of unaligned words", lambda _, a: a and a.unaligned),
    Detail.CUTS: ("morpheme cuts (links join whole words)", lambda _, a: a and a.cuts),
    Detail.UNLINKED: ("which pairs are not linked yet", lambda _, a: a is None),
    Detail.TAGS: ("tags", lambda p, _: p.source.tags or p.target.tags),
    Detail.GLOSSES: ("glosses", lambda p, _: any(p.source.glosses + p.target.glosses)),
    Detail.IDS: ("ids", lambda p, _: p.label),
    Detail.PARAGRAPHS: ("paragraphs", lambda p, _: p.paragraph),
    Detail.NOTES: ("notes", lambda p, _: p.remark.note),
    Detail.FLAGS: ("flags", lambda p, _: p.remark.flagged or p.remark.excluded),
    Detail.SPACES: (
        "a space inside a token (it becomes a no-break space)",
        lambda p, _: has_break(p.source.tokens + p.target.tokens),
    ),
    Detail.EMPTY_PAIRS: ("empty pairs", lambda p, a: not (any(p.shape) or a or p.label)),
}


def details(items: Iterable[Item]) -> Detail:
    """Those that occur in the pairs."""
    found, linked, rest = Detail(0), False, iter(items)
    while batch := list(islice(rest, 1000)):
        linked = linked or any(alignment for _, alignment in batch)
        for detail, (_, occurs) in _TESTS.items():
            if detail not in found and any(starmap(occurs, batch)):
                found |= detail
    return found if linked else found & ~Detail.UNLINKED


def describe(lost: Detail) -> str:
    *names, last = [_TESTS[detail][0] for detail in lost] or [""]
    return f"{', '.join(names)} or {last}" if names else last
