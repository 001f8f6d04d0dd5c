"""Learning a new head for Weft from linked pairs: first quickly, and then in the encoder too."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, count, islice
from pathlib import Path
from random import Random

import torch

from wordweft.aligners.catalogue import Aligner
from wordweft.aligners.engine import Engine
from wordweft.aligners.learned import FEWEST_FOR_ENCODER, LearningResult
from wordweft.aligners.weft import adapting, descent, features, head, learning, memory
from wordweft.aligners.weft.adapting import JointTrainer, Unencoded
from wordweft.aligners.weft.aligner import pack, prediction
from wordweft.aligners.weft.features import PAIR_CHANNELS, FeatureGrid
from wordweft.aligners.weft.labels import label
from wordweft.aligners.weft.learning import LearningMethod, LinkedGrid, Outcome
from wordweft.aligners.weft.memory import Memory
from wordweft.corpus import Pair
from wordweft.encoder import models
from wordweft.encoder.devices import Device
from wordweft.encoder.encoder import Encoded
from wordweft.encoder.parallel import one_thread
from wordweft.links import Alignment
from wordweft.predictions import Matrix
from wordweft.progress import Progress, Report
from wordweft.scoring import significance
from wordweft.scoring.metrics import Counts

MOST_EXAMPLES = 2000

_STAGE = "Learning in the encoder"
_PASSES = 7
_FEWEST_STEPS, _MOST_STEPS = 40, 400
_NETWORK_RATE, _ADAPTER_RATE = 3e-3, 1.2e-3  # at three times the second, learning falls apart
_LONGEST = 150
"""A longer side takes too much memory to learn from in the encoder."""


def learn_heads(
    engine: Engine, weft: Aligner, examples: Sequence[tuple[Pair, Alignment]], report: Report
) -> Iterator[LearningResult]:
    """What the network learns in seconds and then, if it is better, what takes minutes to learn.

    Both start from the shipped head, which the engine must have. Of very many examples they take an
    even spread.
    """
    examples = examples[:: -(-len(examples) // MOST_EXAMPLES) or 1]
    grid_of = partial(features.grid, statistics=weft.statistics)
    grids = list(engine.map_encoded(grid_of, (pair for pair, _ in examples)))
    pairs = [pair for (pair, _), grid in zip(examples, grids, strict=True) if grid]
    linked = [(grid, gold) for (_, gold), grid in zip(examples, grids, strict=True) if grid]
    start = head.shipped()
    unlearned = head.of_batch(start, [grid for grid, _ in linked])

    def result(outcome: Outcome, *, in_encoder: bool) -> LearningResult:
        before, after = (learning.counts(each, linked) for each in (unlearned, outcome.held_out))
        gain = significance.gain(*map(significance.tallies, (before, after)))
        learned = LearningResult(sum(before, Counts()), sum(after, Counts()), gain, in_encoder)
        if not outcome.head:
            return learned
        held_out = {
            pair.words: prediction(pair, cells, weft.settings)
            for pair, cells in zip(pairs, outcome.held_out, strict=True)
        }
        return replace(learned, head=pack(outcome.head, pairs), held_out=held_out)

    with one_thread():
        quick = learning.learn(learning.of_network(start, linked), linked, unlearned)
    yield result(quick, in_encoder=False)
    if len(linked) < FEWEST_FOR_ENCODER:
        return
    read = list(map(engine.reading.pair, pairs))
    model = models.find(weft.model)
    method = _in_encoder(model, engine.device, pairs, read, linked, unlearned, report)
    with one_thread():
        rival = quick.held_out if quick.head else unlearned
        slow = learning.learn(method, linked, rival, patient=False)
    if slow.head:
        yield result(slow, in_encoder=True)


def _in_encoder(
    model: Path,
    device: Device,
    pairs: Sequence[Pair],
    read: Sequence[Pair],
    linked: Sequence[LinkedGrid],
    unlearned: Sequence[Matrix],
    report: Report,
) -> LearningMethod:
    """The slow way to learn. `read` has the pairs as the encoder reads them."""
    targets = [label(*example).targets for example in linked]
    fits = count()

    def unencoded(n: int, remembered: Memory, own: Memory | None = None) -> Unencoded:
        def grid(source: Encoded, target: Encoded) -> FeatureGrid:
            found = features.grid(pairs[n], source, target)
            found = found.with_evidence(linked[n][0].cells[PAIR_CHANNELS:])
            return memory.recall(remembered, found, own)

        return Unencoded(read[n], grid, learning.tempered(targets[n], unlearned[n]))

    def fit(
        number: int, taught: list[int], asked: list[int], where: str
    ) -> tuple[head.Head, list[Matrix]]:
        own = {
            n: memory.of_pair(pairs[n].source.tokens, pairs[n].target.tokens, targets[n])
            for n in taught
        }
        remembered, random = memory.joined(list(own.values())), Random(0)
        items = [unencoded(n, remembered, own[n]) for n in own if max(pairs[n].shape) <= _LONGEST]
        one_pass = len(list(adapting.steps(items, random)))
        steps = min(max(_PASSES * one_pass, _FEWEST_STEPS), _MOST_STEPS)
        batches = chain.from_iterable(adapting.steps(items, random) for _ in range(steps))
        trainer = JointTrainer(head.shipped(), model, torch.device(where))
        for step, batch in enumerate(islice(batches, steps)):
            report(Progress(100 * number + 100 * step // steps, 100 * (learning.FOLDS + 1), _STAGE))
            pace = descent.pace((step + 0.5) / steps)
            trainer.step(batch, _NETWORK_RATE * pace, _ADAPTER_RATE * pace)
        learned = trainer.head
        with torch.no_grad():
            grids = (trainer.labelled([unencoded(n, remembered)])[0].grid for n in asked)
            predictions = [head.probabilities(learned, grid) for grid in grids]
        return replace(learned, memory=remembered), predictions

    return lambda taught, asked: device.run(partial(fit, next(fits), taught, asked))
