"""Running aligners together: one encoder pass for all that share a model."""

import os
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import islice
from pkgutil import resolve_name
from typing import TypeVar

import torch

from wordweft.aligners.catalogue import Aligner
from wordweft.aligners.extractor import Extractor
from wordweft.corpus import Pair
from wordweft.encoder import coverage, models
from wordweft.encoder.encoder import Encoded, Encoder
from wordweft.encoder.precision import Precision, choose_device, fastest
from wordweft.predictions import Prediction

MAX_TOKENS = 1000
MAX_SUBWORDS = 8000
_BATCH_TOKENS = 256  # larger batches fall out of the processor's cache, and are no faster
_TOO_LONG = Prediction(
    warning=f"Not aligned: a side has over {MAX_TOKENS:,} tokens or {MAX_SUBWORDS:,} subwords."
)

T = TypeVar("T")
R = TypeVar("R")


@dataclass(frozen=True, slots=True)
class _Pass:
    encoder: Encoder
    layers: list[int]
    extractors: dict[int, Extractor]
    """By the aligner's place in the engine."""


class Engine:
    """Loaded models, ready to align."""

    def __init__(self, aligners: Sequence[Aligner], device: str | None = None) -> None:
        chosen = choose_device(device)
        # With CUDA one thread encodes while another extracts; Apple's GPUs allow one thread.
        self._workers = {"cpu": min(_cores(), 8), "cuda": 2}.get(chosen.type, 1)
        self._batch_tokens = _BATCH_TOKENS * (1 if chosen.type == "cpu" else 8)
        groups: dict[tuple[str, Precision], dict[int, Extractor]] = defaultdict(dict)
        for place, aligner in enumerate(aligners):
            extractor = _extractor(aligner)
            fast = fastest(chosen, allow_int8=extractor.allow_int8)
            groups[aligner.settings.model, "fp32" if aligner.settings.exact else fast][place] = (
                extractor
            )
        self._passes = {}
        for (model, precision), extractors in groups.items():
            layers = sorted({layer for each in extractors.values() for layer in each.layers})
            encoder = Encoder(models.find(model), layers, precision, chosen)
            self._passes[model, precision] = _Pass(encoder, layers, extractors)

    def replace(self, aligner: Aligner) -> None:
        """Swaps a lone aligner for one that reads the same vectors, without loading again."""
        (only,) = self._passes.values()
        only.extractors[0] = _extractor(aligner)

    def check_scripts(self, sample: Sequence[Pair]) -> None:
        for (model, _), each in self._passes.items():
            coverage.check(model, each.encoder.subwords, sample)

    def stream(self, pairs: Iterable[Pair]) -> Iterator[list[Prediction]]:
        """Each pair's predictions, one for each aligner, in order. Pairs are read as needed."""
        for batch in self._in_parallel(self._align, self._batches(pairs)):
            yield from batch

    def map_encoded(
        self, function: Callable[[Pair, Encoded, Encoded], R], pairs: Iterable[Pair]
    ) -> Iterator[R | None]:
        """Applies a function to a lone aligner's vectors; None for a pair that has none."""
        (only,) = self._passes.values()

        def work(batch: list[Pair]) -> list[R | None]:
            encoded = zip(batch, _encode(only.encoder, batch), strict=True)
            return [None if isinstance(e, Prediction) else function(p, *e) for p, e in encoded]

        for batch in self._in_parallel(work, self._batches(pairs)):
            yield from batch

    def _align(self, batch: list[Pair]) -> list[list[Prediction]]:
        found: list[dict[int, Prediction]] = [{} for _ in batch]
        for each in self._passes.values():
            for pair, sides, own in zip(batch, _encode(each.encoder, batch), found, strict=True):
                for place, extractor in each.extractors.items():
                    if isinstance(sides, Prediction):
                        own[place] = sides
                    else:
                        chosen = (_with_layers(s, each.layers, extractor.layers) for s in sides)
                        own[place] = extractor.extract(pair, *chosen)
        return [[own[place] for place in sorted(own)] for own in found]

    def _batches(self, pairs: Iterable[Pair]) -> Iterator[list[Pair]]:
        """The first pair goes alone, since someone is waiting to see it."""
        batch: list[Pair] = []
        room = 0
        for pair in pairs:
            batch.append(pair)
            room -= sum(pair.shape) + 2
            if room <= 0:
                yield batch
                batch, room = [], self._batch_tokens
        if batch:
            yield batch

    def _in_parallel(self, function: Callable[[T], R], items: Iterator[T]) -> Iterator[R]:
        """One batch to a core. Threads that share a batch stall whenever one core is busy."""
        threads = torch.get_num_threads()
        pool = ThreadPoolExecutor(self._workers, initializer=torch.set_num_threads, initargs=(1,))
        work = torch.no_grad()(function)
        try:
            running: deque[Future[R]] = deque()
            while True:
                room = 2 * self._workers - len(running)
                running.extend(pool.submit(work, item) for item in islice(items, room))
                if not running:
                    return
                yield running.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)
            torch.set_num_threads(threads)


def _extractor(aligner: Aligner) -> Extractor:
    extractor: Extractor = resolve_name(aligner.factory)(aligner)
    return extractor


def _encode(encoder: Encoder, batch: list[Pair]) -> list[tuple[Encoded, Encoded] | Prediction]:
    """Each pair's vectors, or its final prediction if it is too long or has nothing to link."""

    def fits(pair: Pair) -> bool:
        return max(pair.shape) <= MAX_TOKENS and all(
            len(side.text) < 1000 or len(encoder.subwords.split(side.tokens).ids) <= MAX_SUBWORDS
            for side in (pair.source, pair.target)
        )

    fitting = [n for n, pair in enumerate(batch) if fits(pair)]
    sides = encoder.encode([s.tokens for n in fitting for s in (batch[n].source, batch[n].target)])
    results: list[tuple[Encoded, Encoded] | Prediction] = [_TOO_LONG] * len(batch)
    for n, source, target in zip(fitting, sides[::2], sides[1::2], strict=True):
        results[n] = (source, target) if len(source.words) and len(target.words) else Prediction()
    return results


def _with_layers(sentence: Encoded, held: list[int], wanted: Sequence[int]) -> Encoded:
    if held == list(wanted):
        return sentence
    return replace(sentence, states=sentence.states[[held.index(layer) for layer in wanted]])


def _cores() -> int:
    """Physical cores, as torch counts them, but no more than this process may use."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(torch.get_num_threads(), allowed or 1)
