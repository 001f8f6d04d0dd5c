"""Fine-tuning into a folder, which holds all that is needed to resume until it holds a model."""

import hashlib
import json
import shutil
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import astuple, replace
from pathlib import Path

from wordweft.corpus import Pair
from wordweft.encoder import bert, coverage, models
from wordweft.encoder.encoder import depth, loading, window
from wordweft.encoder.precision import choose_device
from wordweft.encoder.subwords import Pieces, Subwords
from wordweft.errors import WordweftError
from wordweft.files import read_bytes, replacing
from wordweft.links import Alignment
from wordweft.tuning.examples import Example, choose, cut
from wordweft.tuning.learner import Learner, batches
from wordweft.tuning.recipe import Recipe
from wordweft.tuning.record import RECORD, Record, Step

_CHECKPOINT, _EXAMPLES = "checkpoint.safetensors", "examples.json"
_CHECKPOINT_SECONDS = 120
_COPIED = ("config.json", "tokenizer*.json", "special_tokens_map.json", "vocab.*", "*.bpe.model")


def finetune(
    pairs: Sequence[Pair],
    recipe: Recipe,
    folder: Path,
    *,
    gold: Sequence[Alignment | None] | None = None,
    held_out: Iterable[Pair] = (),
    device: str | None = None,
    report: Callable[[Step], None] = lambda step: None,
) -> Path:
    """Trains a model into `folder`, or goes on with the same training if it was begun there."""
    base = models.find(recipe.model)
    recipe = replace(
        recipe, model=models.canonical(recipe.model), layer=recipe.layer or models.best_layer(base)
    )
    config = models.config(base)
    if not bert.supports(base, config) or not 0 < (recipe.layer or 0) <= depth(base):
        raise WordweftError("That model or layer can't be fine-tuned.")
    with loading(base):
        subwords = Subwords(base)
    chosen = choose(pairs, recipe, gold, held_out)
    coverage.check(recipe.model, subwords, [pair for pair, _ in chosen[:200]])
    examples = cut(chosen, subwords, window(config) // 2 - 1, tagged=recipe.tagged)
    data = json.dumps([astuple(example) for example in examples]).encode()
    digest = hashlib.blake2b(data, digest_size=8).hexdigest()
    steps = len(batches(examples, recipe))
    record = Record(recipe, models.revision(base), digest, len(examples), steps)
    if not (folder / RECORD).is_file():
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise WordweftError(f"{folder} is not empty; choose a new folder for the model.")
        (folder / _EXAMPLES).write_bytes(data)
        record.write(folder)
    elif replace(Record.read(folder), losses=(), finished=False) != record:
        raise WordweftError(f"{folder} holds another training; choose a new folder for the model.")
    return resume(folder, device=device, report=report)


def resume(
    folder: Path, *, device: str | None = None, report: Callable[[Step], None] = lambda step: None
) -> Path:
    record = Record.read(folder)
    if record.finished:
        return folder
    stored = json.loads(read_bytes(folder / _EXAMPLES))
    examples = [
        Example(Pieces(*source), Pieces(*target), links and [*map(tuple, links)])
        for source, target, links in stored
    ]
    learner = Learner(examples, record.recipe, choose_device(device))
    if (folder / _CHECKPOINT).is_file():
        learner.load(folder / _CHECKPOINT)
    losses, saved = [*record.losses[: learner.done]], time.monotonic()
    while learner.done < record.steps:
        losses.append(learner.step())
        if time.monotonic() - saved > _CHECKPOINT_SECONDS:
            replace(record, losses=tuple(losses)).write(folder)
            with replacing(folder / _CHECKPOINT) as draft:
                learner.save(draft)
            saved = time.monotonic()
        report(Step(learner.done, record.steps, losses[-1]))
    base = models.find(record.recipe.model)
    for file in (file for pattern in _COPIED for file in base.glob(pattern)):
        shutil.copyfile(file, folder / file.name)
    with replacing(folder / "model.safetensors") as draft:
        learner.network.save(draft)
    replace(record, losses=tuple(losses), finished=True).write(folder)
    for name in (_CHECKPOINT, _EXAMPLES):
        (folder / name).unlink(missing_ok=True)
    return folder
