"""Learning a new head for Weft from linked pairs."""

from collections.abc import Sequence
from dataclasses import replace

from wordweft.aligners.catalogue import Aligner
from wordweft.aligners.engine import Engine
from wordweft.aligners.learned import LearningResult
from wordweft.aligners.weft import features, head, learning
from wordweft.aligners.weft.aligner import pack, prediction
from wordweft.corpus import Pair
from wordweft.encoder.parallel import one_thread
from wordweft.links import Alignment

MOST_EXAMPLES = 2000


def learn_head(
    engine: Engine, aligner: Aligner, examples: Sequence[tuple[Pair, Alignment]]
) -> LearningResult:
    """Starts from the shipped head. Of very many examples it takes an even spread."""
    examples = examples[:: -(-len(examples) // MOST_EXAMPLES) or 1]
    grids = engine.map_encoded(features.grid, (pair for pair, _ in examples))
    usable = [(p, grid, gold) for (p, gold), grid in zip(examples, grids, strict=True) if grid]
    with one_thread():
        found = learning.learn(head.shipped(), [(grid, gold) for _, grid, gold in usable])
    learned = LearningResult(found.before, found.after)
    if found.head is None:
        return learned
    pairs = [pair for pair, _, _ in usable]
    held_out = {
        pair.words: prediction(pair, cells, aligner.settings)
        for pair, cells in zip(pairs, found.held_out, strict=True)
    }
    return replace(learned, head=pack(found.head, pairs), held_out=held_out)
