"""Running neural aligners together: one encoder pass for all that read the same input."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pkgutil import resolve_name
from typing import TypeVar

import torch

from wordweft.aligners.catalogue import Aligner
from wordweft.aligners.extractor import Extractor
from wordweft.aligners.settings import NeuralSettings
from wordweft.corpus import Pair, Sentence
from wordweft.encoder import coverage, devices, kept
from wordweft.encoder.adapter import Adapter
from wordweft.encoder.batches import batches
from wordweft.encoder.encoder import Encoded, Encoder
from wordweft.encoder.parallel import in_parallel
from wordweft.encoder.precision import Precision, fastest
from wordweft.encoder.reading import AS_TYPED, Reading
from wordweft.limits import MOST_SUBWORDS, MOST_TOKENS
from wordweft.predictions import Prediction

_TOO_LONG = Prediction(
    warning=f"Not aligned: a side has over {MOST_TOKENS:,} tokens or {MOST_SUBWORDS:,} subwords."
)

R = TypeVar("R")
Vectors = tuple[Encoded, Encoded] | Prediction
"""A pair's vectors, or its final prediction if it is too long or has nothing to link."""


@dataclass(frozen=True, slots=True)
class _Input:
    """Aligners with the same input share one pass."""

    model: str
    device: torch.device
    precision: Precision
    tagged: bool
    adapter: Adapter | None


@dataclass(frozen=True, slots=True)
class _Pass:
    model: str
    encoder: Encoder
    layers: list[int]
    tagged: bool
    reading: Reading

    def encode(self, batch: list[Pair]) -> list[Vectors]:
        batch = [self.reading.pair(pair) for pair in batch]
        fitting = [n for n, p in enumerate(batch) if self._fits(p.source) and self._fits(p.target)]
        sentences = [side for n in fitting for side in (batch[n].source, batch[n].target)]
        sides = (
            self.encoder.encode_tagged(sentences)
            if self.tagged
            else self.encoder.encode([sentence.tokens for sentence in sentences])
        )
        results: list[Vectors] = [_TOO_LONG] * len(batch)
        for n, source, target in zip(fitting, sides[::2], sides[1::2], strict=True):
            readable = len(source.words) and len(target.words)
            results[n] = (source, target) if readable else Prediction()
        return results

    def extract(
        self, extractor: Extractor, pairs: Sequence[Pair], vectors: Sequence[Vectors]
    ) -> list[Prediction]:
        places = [self.layers.index(layer) for layer in extractor.layers]

        def own(side: Encoded) -> Encoded:
            return side if list(extractor.layers) == self.layers else side.at_layers(places)

        readable = [
            (pair, own(sides[0]), own(sides[1]))
            for pair, sides in zip(pairs, vectors, strict=True)
            if not isinstance(sides, Prediction)
        ]
        found = iter(extractor.extract(readable))
        return [sides if isinstance(sides, Prediction) else next(found) for sides in vectors]

    def _fits(self, sentence: Sentence) -> bool:
        return len(sentence) <= MOST_TOKENS and (
            len(sentence.text) < 1000  # too short to be worth counting
            or len(self.encoder.subwords.split(sentence.tokens).ids) <= MOST_SUBWORDS
        )


class Engine:
    """Loaded models, ready to align."""

    def __init__(
        self, aligners: Sequence[Aligner], device: str | None = None, reading: Reading = AS_TYPED
    ) -> None:
        self.device, self.reading = devices.choose(device), reading
        self._aligners, self._extractors = list(aligners), list(map(_extractor, aligners))
        self._passes: dict[_Input, _Pass] = {}
        self._loading = threading.Lock()
        self.device.run(self._load)

    def swap(self, aligner: Aligner, place: int = 0) -> None:
        """Swaps an aligner for one that reads the same layers, and loads only what is new."""
        self._aligners[place], self._extractors[place] = aligner, _extractor(aligner)
        self.device.run(self._load)

    def check_scripts(self, sample: Sequence[Pair]) -> None:
        if any(self.reading.sides):  # a few are enough, and the first links wait for this
            sample = [self.reading.pair(pair) for pair in sample[::10]]
        for each in self._passes.values():
            coverage.check(each.model, each.encoder.subwords, sample)

    def stream(self, pairs: Iterable[Pair]) -> Iterator[list[Prediction]]:
        """Each pair's predictions, one for each aligner, in order. Pairs are read as needed."""
        for batch in in_parallel(self._align, self._batches(pairs), self.device):
            yield from batch

    def map_encoded(
        self, function: Callable[[Pair, Encoded, Encoded], R], pairs: Iterable[Pair]
    ) -> Iterator[R | None]:
        """Applies a function to a lone aligner's vectors; None for a pair that has none."""
        (extractor,) = self._extractors

        def work(batch: list[Pair], device: str) -> list[R | None]:
            only = self._pass(self._input(0, extractor, device), extractor)
            encoded = zip(batch, only.encode(batch), strict=True)
            return [None if isinstance(e, Prediction) else function(p, *e) for p, e in encoded]

        for batch in in_parallel(work, self._batches(pairs), self.device):
            yield from batch

    def _input(self, place: int, extractor: Extractor, device: str | torch.device) -> _Input:
        settings, device = self._aligners[place].settings, torch.device(device)
        assert isinstance(settings, NeuralSettings)
        precision = "fp32" if settings.exact else fastest(device, allow_int8=extractor.allow_int8)
        return _Input(settings.model, device, precision, settings.tagged, extractor.adapter)

    def _load(self, device: str) -> None:
        for place, extractor in enumerate(self._extractors):
            self._pass(self._input(place, extractor, device), extractor)

    def _pass(self, input_: _Input, extractor: Extractor) -> _Pass:
        """Reads the extractor's layers, and those of every aligner that has the same input."""
        with self._loading:
            if input_ not in self._passes:
                device, everyone = input_.device, enumerate(self._extractors)
                same = (x for n, x in everyone if self._input(n, x, device) == input_)
                layers = {layer for each in (extractor, *same) for layer in each.layers}
                model, precision, adapter = input_.model, input_.precision, input_.adapter
                encoder = kept.encoder(model, sorted(layers), precision, device, adapter)
                self._passes[input_] = _Pass(
                    model, encoder, sorted(layers), input_.tagged, self.reading
                )
            return self._passes[input_]

    def _align(self, batch: list[Pair], device: str) -> list[list[Prediction]]:
        wanted = defaultdict[tuple[int, Extractor], list[int]](list)
        for (place, usual), (n, pair) in product(enumerate(self._extractors), enumerate(batch)):
            wanted[place, usual.instead(pair) or usual].append(n)
        encoded: dict[tuple[_Input, tuple[int, ...]], list[Vectors]] = {}
        found: list[dict[int, Prediction]] = [{} for _ in batch]
        for (place, extractor), numbers in wanted.items():
            input_, pairs = self._input(place, extractor, device), [batch[n] for n in numbers]
            each = self._pass(input_, extractor)
            if (key := (input_, tuple(numbers))) not in encoded:
                encoded[key] = each.encode(pairs)
            for n, own in zip(numbers, each.extract(extractor, pairs, encoded[key]), strict=True):
                found[n][place] = own
        if warning := self.reading.warning:
            found = [{n: replace(p, warning=warning) for n, p in own.items()} for own in found]
        return [[own[place] for place in sorted(own)] for own in found]

    def _batches(self, pairs: Iterable[Pair]) -> Iterator[list[Pair]]:
        return batches(pairs, lambda pair: sum(pair.shape), self.device.kind)


def _extractor(aligner: Aligner) -> Extractor:
    extractor: Extractor = resolve_name(aligner.factory)(aligner)
    return extractor
