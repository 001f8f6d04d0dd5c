"""Collecting the evidence for a report, a batch of pairs at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordweft.analysis.report.evidence import Evidence, LinkArrays, PairArrays, WordArrays
from wordweft.analysis.spans import IntArray, Mask
from wordweft.analysis.token_numbers import PackedText, TokenNumbers
from wordweft.cores import meanwhile
from wordweft.corpus import Tags
from wordweft.errors import WordweftError
from wordweft.link_arrays import LinkColumns, owners
from wordweft.links import Side
from wordweft.project.bulk import Numbering
from wordweft.project.search import searchable


@dataclass(frozen=True, slots=True)
class ReportBatch:
    """Some pairs. Those that `own` doesn't give count only for the frequencies of words."""

    positions: Sequence[int]
    text: Sequence[PackedText]
    """By side, and so are the tags."""
    tags: Sequence[Sequence[Tags | None]]
    paragraphs: Sequence[str | None]
    stages: IntArray
    own: LinkColumns
    gold: LinkColumns
    candidates: LinkColumns


def gather(batches: Iterable[ReportBatch], names: tuple[str, str]) -> Evidence:
    """There must be a batch. None is held on to, so a corpus can be streamed through this."""
    gatherer = _Gatherer()
    meanwhile(gatherer.add, batches)
    return gatherer.evidence(names)


class _Gatherer:
    def __init__(self) -> None:
        self._numberings = TokenNumbers(), TokenNumbers()
        self._tags, self._paragraphs = Numbering({"": 0}), Numbering({"": 0})
        self._tokens: tuple[list[IntArray], list[IntArray]] = [], []
        """By side, of all the pairs."""
        self._parts: dict[str, list[NDArray[np.generic]]] = {}
        self._pairs = self._words = 0
        self._projected: set[Side] = set()

    def add(self, batch: ReportBatch) -> None:
        counted, positions = batch.own.given, np.array(batch.positions, np.int32)
        sides = [self._numberings[s].number(batch.text[s]) for s in Side]
        lengths = np.stack([sizes * counted for _, sizes in sides], axis=1, dtype=np.int32)
        sentence, starts = owners(lengths.ravel()), np.cumsum(lengths) - lengths.ravel()
        in_target, token = sentence % 2 == 1, np.empty(len(sentence), np.int32)
        for side, (tokens, sizes) in zip(Side, sides, strict=True):
            self._tokens[side].append(tokens)
            token[in_target == bool(side)] = tokens[counted.repeat(sizes)]
        # Unlike "", which is an id, None is no paragraph.
        paragraphs = ["" if name is None else f"#{name}" for name in batch.paragraphs]
        pair = (np.cumsum(counted, dtype=np.int32) + (self._pairs - 1))[sentence // 2]
        layers = [links.in_pairs(counted) for links in (batch.own, batch.gold, batch.candidates)]
        for links in layers:
            _check(links, lengths, positions)
        source, target, *marks = _merged(starts.reshape(-1, 2), *layers)
        self._keep(
            position=positions[counted],
            lengths=lengths[counted],
            paragraph=self._paragraphs.of(paragraphs)[counted],
            stage=batch.stages[counted],
            pair=pair,
            in_target=in_target,
            place=(np.arange(len(sentence)) - starts[sentence]).astype(np.int32),
            token=token,
            tag=self._numbered_tags(batch, lengths[counted].ravel()),
            link_pair=pair[source],
            source=source + self._words,
            target=target + self._words,
            **dict(zip(("drawn", "sure", "allowed", "score"), marks, strict=True)),
        )
        for side in set(Side) - self._projected:
            if any(tags and tags.projected for tags in compress(batch.tags[side], counted)):
                self._projected.add(side)
        self._pairs += int(counted.sum())
        self._words += len(sentence)

    def _keep(self, **arrays: NDArray[np.generic]) -> None:
        for name, array in arrays.items():
            self._parts.setdefault(name, []).append(array)

    def _numbered_tags(self, batch: ReportBatch, lengths: IntArray) -> IntArray:
        pairs = compress(zip(*batch.tags, strict=True), batch.own.given)
        sentences = list(chain.from_iterable(pairs))
        tagged = np.array([tags is not None for tags in sentences], bool).repeat(lengths)
        numbers = np.zeros(len(tagged), np.int32)
        given = chain.from_iterable(tags.values for tags in sentences if tags)
        numbers[tagged] = self._tags.of(list(given))
        return numbers

    def evidence(self, names: tuple[str, str]) -> Evidence:
        def whole(*names: str) -> list[NDArray[Any]]:
            return [np.concatenate(self._parts.pop(name)) for name in names]

        pair, in_target, place, token, tag = whole("pair", "in_target", "place", "token", "tag")
        form_of, spellings, frequencies = self._forms()
        token += in_target * np.int32(len(self._numberings[Side.SOURCE].tokens))
        tags = list(self._tags)
        tag_counts = np.bincount(2 * tag + in_target, minlength=2 * len(tags)).reshape(-1, 2).T
        link_pair, source, target = whole("link_pair", "source", "target")
        return Evidence(
            PairArrays(*whole("position", "lengths", "paragraph", "stage")),
            WordArrays(
                pair,
                in_target,
                place,
                form_of[token],
                tag,
                spellings,
                frequencies,
                tags,
                tag_counts,
            ),
            LinkArrays(link_pair, (source, target), *whole("drawn", "sure", "allowed", "score")),
            names,
            frozenset(self._projected),
        )

    def _forms(self) -> tuple[IntArray, list[str], IntArray]:
        """Each spelling's form, the source's first, and each form's commonest and its frequency."""
        forms: dict[tuple[Side, str], tuple[int, str]] = {}
        form_of, times = [], []
        for side in Side:
            texts = self._numberings[side].tokens
            times.append(np.bincount(np.concatenate(self._tokens[side]), minlength=len(texts)))
            order, numbers = np.argsort(-times[side], kind="stable"), np.zeros(len(texts), np.int32)
            numbers[order] = [
                forms.setdefault((side, searchable(text)), (len(forms), text))[0]
                for text in map(texts.__getitem__, order.tolist())
            ]
            form_of.append(numbers)
        both = np.concatenate(form_of)
        frequencies = np.bincount(both, np.concatenate(times)).astype(np.int64)
        return both, [text for _, text in forms.values()], frequencies


def _check(links: LinkColumns, lengths: IntArray, positions: IntArray) -> None:
    outside = np.zeros(len(links), bool)
    for side in Side:
        outside |= (links.places(side) < 0) | (links.places(side) >= lengths[:, side][links.pair])
    if outside.any():
        n = outside.argmax()
        link, position = f"{links.source[n]}-{links.target[n]}", positions[links.pair[n]]
        raise WordweftError(f"The link {link} is outside pair {position + 1:,}.")


def _merged(
    starts: IntArray, own: LinkColumns, gold: LinkColumns, candidates: LinkColumns
) -> tuple[IntArray, IntArray, Mask, Mask, Mask, NDArray[np.float64]]:
    """The two words of every link that any of the three has, and then as in `LinkArrays`."""
    own_keys, gold_keys, scored_keys = (
        (starts[:, 0][links.pair] + links.source) << 32 | (starts[:, 1][links.pair] + links.target)
        for links in (own, gold, candidates)
    )
    keys = np.sort(np.concatenate([own_keys, gold_keys, scored_keys]), kind="stable")
    keys = keys[np.diff(keys, prepend=-1) > 0]
    (drawn, sure, allowed), score = np.zeros((3, len(keys)), bool), np.full(len(keys), -np.inf)
    drawn[keys.searchsorted(own_keys)] = True
    allowed[in_gold := keys.searchsorted(gold_keys)] = True
    sure[in_gold] = gold.sure
    score[keys.searchsorted(scored_keys)] = candidates.score
    source, target = (keys >> 32).astype(np.int32), (keys & 0xFFFFFFFF).astype(np.int32)
    return source, target, drawn, sure, allowed, score
