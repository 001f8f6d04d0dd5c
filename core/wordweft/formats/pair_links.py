"""Giving each pair its links, from a column beside it or from a file of links alone."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from wordweft import limits
from wordweft.corpus import Pair
from wordweft.errors import WordweftError
from wordweft.formats import naacl, pharaoh, unsupported
from wordweft.formats.choices import Choices
from wordweft.formats.diagnosis import GivenLinks, diagnose
from wordweft.formats.rows import RawCorpus
from wordweft.formats.text import InputFile, TextFile
from wordweft.link_arrays import LinkColumns, in_blocks
from wordweft.links import Alignment

LinksAndNotes = tuple[list[Alignment | None], list[str]]
"""An alignment or None for each pair, and notes."""
_Written = tuple[int, str | Alignment | None]
"""A line's number and its links, where "" is a blank and None is nothing at all."""


def holds_links_alone(file: TextFile) -> bool:
    return naacl.matches_links(file) or pharaoh.matches(file)


def of_rows(
    file: InputFile, found: RawCorpus, pairs: Sequence[Pair], choices: Choices
) -> LinksAndNotes:
    if not any(isinstance(row.links, str) for row in found.rows):
        return [row.links if isinstance(row.links, Alignment) else None for row in found.rows], []
    if found.links_from is not None:
        choices = replace(choices, links_from=found.links_from)
    return _diagnosed(file, [(row.line, row.links) for row in found.rows], pairs, choices)


def of_file(
    file: TextFile, pairs: Sequence[Pair] | None, choices: Choices, *, by_label: bool = False
) -> LinksAndNotes:
    """Checked against the text when there is any."""
    unsupported.refuse_text(file.path, file.top)
    if naacl.matches_links(file):
        numbered, notes = naacl.links(file)
        written = _placed(file, numbered, pairs, by_label)
        alignments, more = _diagnosed(file, written, pairs, choices, nulls=True)
        return alignments, notes + more
    if file.top and all(pharaoh.without_number(line)[0] is not None for line in file.top):
        return _diagnosed(file, _placed(file, _numbered(file), pairs, by_label), pairs, choices)
    lines = file.lines
    if pairs is not None:
        extra = pairs[len(lines) :]
        if any(map(str.strip, lines[len(pairs) :])) or any(any(pair.shape) for pair in extra):
            raise WordweftError(
                f"{file.path} has {len(lines):,} lines of links for {len(pairs):,} pairs."
            )
        lines = lines[: len(pairs)] + [""] * len(extra)
    return _diagnosed(file, list(enumerate(lines, 1)), pairs, choices)


def _numbered(file: TextFile) -> dict[int, _Written]:
    found: dict[int, _Written] = {}
    for line, text in enumerate(file.lines, 1):
        number, links = pharaoh.without_number(text)
        if number is None:
            if text.strip():
                raise file.error(line, "the sentence's number is missing")
        elif found.setdefault(number, (line, links))[0] != line:
            raise file.error(line, f"there are links for sentence {number} already")
    return found


def _placed(
    file: TextFile, numbered: Mapping[int, _Written], pairs: Sequence[Pair] | None, by_label: bool
) -> list[_Written]:
    """Numbers are the pairs' places, from 0 if there is a 0, or else they are the pairs' ids."""
    first, last = min(min(numbered), 1), max(numbered)
    if pairs is None:
        limits.check_count(file.path, last + 1 - first, "as a sentence's number")
    keys: Sequence[int] = range(first, last + 1 if pairs is None else first + len(pairs))
    if pairs is not None and (by_label or last not in keys):
        labels = [pair.label or "" for pair in pairs]
        ids = [int(label) for label in labels if label.isdecimal() and len(label) < 10]
        if len(set(ids)) == len(pairs):
            keys = ids
        elif len(numbered) == len(pairs):  # a part of a larger corpus
            keys = sorted(numbered)
    if unknown := numbered.keys() - keys:
        number = min(unknown)
        raise file.error(numbered[number][0], f"the {len(keys):,} pairs have no number {number}")
    return [numbered.get(key, (0, "")) for key in keys]


def _diagnosed(
    file: InputFile,
    written: Sequence[_Written],
    pairs: Sequence[Pair] | None,
    choices: Choices,
    *,
    nulls: bool = False,
) -> LinksAndNotes:
    shapes = _shapes(pairs) if pairs else np.full((len(written), 2), np.inf)
    offered = [n for n, (_, links) in enumerate(written) if links is not None]
    blank = [n for n in offered if isinstance(text := written[n][1], str) and not text.strip()]
    linkable = [n for n in blank if shapes[n].all()]
    # A few blanks are pairs that share no word. Many are pairs that nobody has linked yet.
    unfinished = blank == offered or (
        len(linkable) >= max(5, len(written) / 10) and len(offered) == len(written)
    )
    places = sorted({*offered} - {*blank}) if unfinished else offered
    chosen = [written[n] for n in places]
    blocks = (_parsed(file, block) for block in in_blocks(chosen))
    given = GivenLinks([line for line, _ in chosen], blocks, shapes[places])
    found, notes = diagnose(file, given, choices, nulls=nulls)
    if places:
        meaning = "as not linked yet" if unfinished else "to mean that no words correspond"
        lines = [written[n][0] for n in linkable]
        finding = f"there are no links, which is taken {meaning}"
        if all(lines):
            notes += file.note_on(lines, finding)
        else:
            notes += file.note_on([n + 1 for n in linkable], finding, "pair")
    alignments: list[Alignment | None] = [None] * len(written)
    for n, alignment in zip(places, found, strict=True):
        alignments[n] = alignment
    return alignments, notes


def _shapes(pairs: Sequence[Pair]) -> NDArray[np.float64]:
    sides = [len(pair.source) for pair in pairs], [len(pair.target) for pair in pairs]
    return np.array(sides, float).T


def _parsed(file: InputFile, written: Sequence[_Written]) -> LinkColumns:
    texts = [pharaoh.dump(x) if isinstance(x, Alignment) else x or "" for _, x in written]
    if (links := pharaoh.parse(texts)) is None:
        faults = (
            (line, pharaoh.fault(text)) for (line, _), text in zip(written, texts, strict=True)
        )
        raise next(file.error(line, cause) for line, cause in faults if cause)
    return links
