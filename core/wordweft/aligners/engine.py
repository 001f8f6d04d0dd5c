"""Running neural aligners together: one encoder pass for all that read the same input."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pkgutil import resolve_name
from typing import TypeVar

from wordweft.aligners.catalogue import Aligner
from wordweft.aligners.extractor import Extractor
from wordweft.aligners.settings import NeuralSettings
from wordweft.corpus import Pair, Sentence
from wordweft.encoder import coverage, kept
from wordweft.encoder.batches import batches
from wordweft.encoder.encoder import Encoded, Encoder
from wordweft.encoder.parallel import in_parallel
from wordweft.encoder.precision import Precision, choose_device, fastest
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
class _Pass:
    model: str
    encoder: Encoder
    layers: list[int]
    tagged: bool
    extractors: dict[int, Extractor]
    """By the aligner's place in the engine."""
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

    def extract(self, extractor: Extractor, pair: Pair, vectors: Vectors) -> Prediction:
        if isinstance(vectors, Prediction):
            return vectors
        if list(extractor.layers) == self.layers:
            return extractor.extract(pair, *vectors)
        places = [self.layers.index(layer) for layer in extractor.layers]
        return extractor.extract(pair, *(side.at_layers(places) for side in vectors))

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
        self._device, self._reading = choose_device(device), reading
        groups: dict[tuple[str, Precision, bool], dict[int, Extractor]] = defaultdict(dict)
        for place, aligner in enumerate(aligners):
            extractor, settings = _extractor(aligner), aligner.settings
            assert isinstance(settings, NeuralSettings)
            fast = fastest(self._device, allow_int8=extractor.allow_int8)
            key = settings.model, "fp32" if settings.exact else fast, settings.tagged
            groups[key][place] = extractor
        self._passes: list[_Pass] = []
        for (model, precision, tagged), extractors in groups.items():
            layers = sorted({layer for each in extractors.values() for layer in each.layers})
            encoder = kept.encoder(model, layers, precision, self._device)
            self._passes.append(_Pass(model, encoder, layers, tagged, extractors, reading))

    def replace(self, aligner: Aligner) -> None:
        """Swaps a lone aligner for one that reads the same vectors, without loading again."""
        (only,) = self._passes
        self._passes = [replace(only, extractors={0: _extractor(aligner)})]

    def check_scripts(self, sample: Sequence[Pair]) -> None:
        if any(self._reading.sides):  # a few are enough, and the first links wait for this
            sample = [self._reading.pair(pair) for pair in sample[::10]]
        for each in self._passes:
            coverage.check(each.model, each.encoder.subwords, sample)

    def stream(self, pairs: Iterable[Pair]) -> Iterator[list[Prediction]]:
        """Each pair's predictions, one for each aligner, in order. Pairs are read as needed."""
        for batch in in_parallel(self._align, self._batches(pairs), self._device):
            yield from batch

    def map_encoded(
        self, function: Callable[[Pair, Encoded, Encoded], R], pairs: Iterable[Pair]
    ) -> Iterator[R | None]:
        """Applies a function to a lone aligner's vectors; None for a pair that has none."""
        (only,) = self._passes

        def work(batch: list[Pair]) -> list[R | None]:
            encoded = zip(batch, only.encode(batch), strict=True)
            return [None if isinstance(e, Prediction) else function(p, *e) for p, e in encoded]

        for batch in in_parallel(work, self._batches(pairs), self._device):
            yield from batch

    def _align(self, batch: list[Pair]) -> list[list[Prediction]]:
        found: list[dict[int, Prediction]] = [{} for _ in batch]
        for each in self._passes:
            for pair, vectors, own in zip(batch, each.encode(batch), found, strict=True):
                own |= {n: each.extract(x, pair, vectors) for n, x in each.extractors.items()}
        if warning := self._reading.warning:
            found = [{n: replace(p, warning=warning) for n, p in own.items()} for own in found]
        return [[own[place] for place in sorted(own)] for own in found]

    def _batches(self, pairs: Iterable[Pair]) -> Iterator[list[Pair]]:
        return batches(pairs, lambda pair: sum(pair.shape), self._device.type)


def _extractor(aligner: Aligner) -> Extractor:
    extractor: Extractor = resolve_name(aligner.factory)(aligner)
    return extractor
