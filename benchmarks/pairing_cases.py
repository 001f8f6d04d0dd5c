"""Texts whose right pairing is known, and the strict F1 of a pairing."""

import json
import lzma
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import regex

from wordweft.pairing.document import Document
from wordweft.pairing.groups import Group

Sides = tuple[tuple[int, ...], tuple[int, ...]]
"""A group, whose sentences need not be neighbours."""
OLD_TESTAMENT = 22_000
"""The verses before this one are all in the Old Testament."""
_PAUSE = regex.compile(r"(?<=\w.{8,60}[.?!।,;:]) (?=.{8})")


@dataclass(frozen=True)
class PairedTexts:
    name: str
    source: Document
    target: Document
    gold: list[Sides]


def text_berg(data: Path, name: str) -> PairedTexts:
    source, target, gold = (
        (data / f"sentences/text-berg/{name}.{ending}").read_text(encoding="utf-8").splitlines()
        for ending in ("de", "fr", "gold")
    )
    groups = [[tuple(json.loads(side)) for side in line.split(":")] for line in gold]
    return PairedTexts(
        name, Document(tuple(source)), Document(tuple(target)), [(a, b) for a, b in groups]
    )


@cache
def bible(data: Path, language: str) -> list[str]:
    packed = (data / f"parallel/bible/{language}.txt.xz").read_bytes()
    return lzma.decompress(packed).decode().removesuffix("\n").split("\n")


def damaged(
    name: str, pairs: Sequence[tuple[str, str]], seed: int, rate: float, paragraphs: bool = False
) -> PairedTexts:
    """Merges, splits and drops sentences, each on one side, at about `rate` of the pairs.

    Dropping a sentence on one side is inserting one on the other. A few passages are replaced on
    one side, so that neither side has a translation. With `paragraphs`, the sides
    have breaks in the same places, but each lacks a fifth of them.
    """
    rng, rest = random.Random(seed), list(pairs)[::-1]
    sides: tuple[list[str], list[str]] = [], []
    numbers: tuple[list[int], list[int]] = [], []
    gold: list[Sides] = []
    counts = [0, 0]
    while rest:
        side = rng.randrange(2)
        groups = [[[text] for text in rest.pop()]]
        ours, theirs = groups[0][side], groups[0][1 - side]
        kinds = "merge", "split", "both", "drop", "replace"
        kind = rng.choices(kinds, (16, 16, 4, 4, 1))[0] if rng.random() < rate else ""
        if kind == "split":
            for _ in range(rng.choice((1, 1, 1, 2, 3))):
                ours[-1:] = _cut(ours[-1], rng)
        elif kind == "drop":
            more = min(rng.choice((0, 0, 0, 1, 4)), len(rest))
            texts = [*ours, *(rest.pop()[side] for _ in range(more))]
            groups = [[[], [text]] if side else [[text], []] for text in texts]
        elif kind == "replace" and len(rest) > 30:
            more = rng.choice((1, 2, 4, 6))
            groups = [[[rest.pop()[0]], []] for _ in range(more)]
            groups += [[[], [rest.pop(0)[1]]] for _ in range(more)]
        elif kind and rest:
            after = rest.pop()
            theirs.append(after[1 - side])
            ours[:] = _cut(ours[0], rng) if kind == "both" else ours
            ours[-1] += f" {after[side]}"
        ends_paragraph = rng.random() < 0.2
        for group in groups:
            source, target = (
                tuple(range(len(sides[n]), len(sides[n]) + len(group[n]))) for n in (0, 1)
            )
            gold.append((source, target))
            for n in 0, 1:
                sides[n].extend(group[n])
                numbers[n].extend([counts[n]] * len(group[n]))
        counts = [count + (ends_paragraph and rng.random() < 0.8) for count in counts]
    first, second = (
        Document(tuple(sides[n]), tuple(numbers[n]) if paragraphs else ()) for n in (0, 1)
    )
    return PairedTexts(name, first, second, gold)


def _cut(text: str, rng: random.Random) -> list[str]:
    """At the end of a sentence if the text has several, or else at a comma."""
    pauses = [pause.start() for pause in _PAUSE.finditer(text)]
    if not (places := [at for at in pauses if text[at - 1] != ","] or pauses):
        return [text]
    at = rng.choice(places)
    if text[at - 1] == ",":
        return [text[: at - 1] + ".", text[at + 1].upper() + text[at + 2 :]]
    return [text[:at], text[at + 1 :]]


def with_cipher(case: PairedTexts) -> PairedTexts:
    """The target's letters are permuted, so that no model knows it and no name is shared."""
    rng, letters = random.Random(0), "".join(sorted(set("".join(case.target.sentences))))
    table: dict[int, str] = {}
    for kind in r"\p{Ll}", r"\p{Lu}", r"\p{Lo}", r"[\p{M}--\p{ccc=Virama}]":
        found = regex.findall(kind, letters, regex.V1)
        table |= zip(map(ord, found), rng.sample(found, len(found)), strict=True)
    sentences = tuple(sentence.translate(table) for sentence in case.target.sentences)
    return replace(
        case, name=f"{case.name}, ciphered", target=replace(case.target, sentences=sentences)
    )


def sides_of(groups: Iterable[Group]) -> list[Sides]:
    return [(tuple(group.source), tuple(group.target)) for group in groups]


def strict_f1(cases: Sequence[PairedTexts], found: Sequence[Sequence[Sides]]) -> float:
    """As Vecalign defines it: precision is over all groups, and recall over translated ones."""
    right = proposed = recalled = wanted = 0
    for case, groups in zip(cases, found, strict=True):
        shared = set(case.gold) & set(groups)
        right, proposed = right + len(shared), proposed + len(groups)
        recalled, wanted = recalled + sum(map(all, shared)), wanted + sum(map(all, case.gold))
    precision, recall = right / proposed, recalled / wanted
    return 2 * precision * recall / (precision + recall) if right else 0.0
