"""Fine-tuning into a folder, which holds all that is needed to resume until it holds a model."""

import hashlib
import json
import shutil
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from wordweft.corpus import Pair
from wordweft.encoder import bert, checksums, coverage, devices, models
from wordweft.encoder.encoder import loading, window
from wordweft.encoder.subwords import Subwords
from wordweft.errors import WordweftError
from wordweft.files import read_bytes, replacing
from wordweft.links import Alignment
from wordweft.progress import ignore
from wordweft.tuning.examples import Chosen, Tag, TrainingPair, choose, cut
from wordweft.tuning.recipe import Recipe
from wordweft.tuning.record import Record, TrainingStep, is_training, writing
from wordweft.tuning.trainer import EncoderTrainer, batches

_CHECKPOINT, _EXAMPLES = "checkpoint.safetensors", "examples.jsonl"
_CHECKPOINT_SECONDS = 120
_TOKENIZER = (
    *("tokenizer.json", "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json"),
    *("vocab.txt", "vocab.json", "merges.txt", "sentencepiece.bpe.model"),
)


def finetune(
    pairs: Sequence[Pair],
    recipe: Recipe,
    folder: Path,
    *,
    gold: Sequence[Alignment | None] | None = None,
    held_out: Iterable[Pair] = (),
    tag: Tag = lambda pairs: pairs,
    origin: str = "",
    device: str | None = None,
    report: Callable[[TrainingStep], None] = ignore,
) -> Path:
    """Trains a model into `folder`, or goes on with the same training if it was begun there.

    `gold` has an entry for each pair. For a tagged recipe, `tag` gives the pairs that are chosen
    any tags that they lack. `origin` says in the folder's record where the pairs came from.
    `report` is told of each step, and may raise to stop the training.
    """
    recipe = recipe.settled()
    devices.choose(device)
    examples = prepared(choose(pairs, recipe, gold, held_out)[: recipe.sample or None], recipe, tag)
    data = "\n".join(example.dump() for example in examples).encode()
    record = Record(
        recipe,
        revision=models.revision(models.find(recipe.model)),
        digest=_digest(data),
        pairs=len(examples),
        supervised=sum(example.links is not None for example in examples),
        steps=len(batches(examples, recipe)),
        origin=origin,
    )
    del examples
    if not is_training(folder):
        _begin(folder, record, data)
    elif Record.read(folder) != record:
        raise WordweftError(f"{folder} holds another training; choose a new name for this one.")
    return resume(folder, device=device, report=report)


def prepared(chosen: Chosen, recipe: Recipe, tag: Tag) -> list[TrainingPair]:
    """Raises unless the model can be trained, and can read the pairs."""
    base = models.checked(recipe.model, full=True)
    config = models.config(base)
    if not bert.supports(base, config):
        raise WordweftError(
            f"{models.title(recipe.model)} can't be fine-tuned: only BERT and XLM-R models can."
        )
    with loading(base):
        subwords = Subwords(base)
    pairs: Sequence[Pair] = [pair for pair, _ in chosen]
    coverage.check(
        recipe.model, subwords, [pairs[n] for n in coverage.sample_positions(len(pairs))]
    )
    if recipe.tagged:
        pairs = tag(pairs)
        if not all(pair.source.tags and pair.target.tags for pair in pairs):
            raise WordweftError("Some pairs have no tags; tag the text first, or train untagged.")
    given = [(pair, links) for pair, (_, links) in zip(pairs, chosen, strict=True)]
    if examples := cut(given, subwords, window(config) // 2 - 1, tagged=recipe.tagged):
        return examples
    raise WordweftError("No pair has text that the model can read on both sides.")


def resume(
    folder: Path, *, device: str | None = None, report: Callable[[TrainingStep], None] = ignore
) -> Path:
    """Goes on from the last checkpoint in a training's folder, if it isn't finished."""
    if is_training(folder) and models.is_model(folder):
        return folder
    Record.read(folder)  # which says if the folder holds no training
    with writing(folder):
        devices.choose(device).run(partial(_train, folder, report))
    return folder


def _train(folder: Path, report: Callable[[TrainingStep], None], device: str) -> None:
    record = Record.read(folder)
    trainer = _restored(folder, record, device)
    losses, saved = [*record.losses[: trainer.done]], time.monotonic()
    while trainer.done < record.steps:
        losses.append(trainer.step())
        if time.monotonic() - saved >= _CHECKPOINT_SECONDS:
            replace(record, losses=tuple(losses)).write(folder)
            with replacing(folder / _CHECKPOINT) as draft:
                trainer.save(draft)
            saved = time.monotonic()
        report(TrainingStep(trainer.done, record.steps, losses[-1]))
    _finish(folder, replace(record, losses=tuple(losses)), trainer)


def _digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=8).hexdigest()


def _begin(folder: Path, record: Record, examples: bytes) -> None:
    others = {path.name for path in folder.glob("[!.]*")} - {_EXAMPLES}
    if others or folder.is_file():
        raise WordweftError(f"{folder} is not an empty folder; choose a new one for the model.")
    with writing(folder):
        (folder / _EXAMPLES).write_bytes(examples)
        record.write(folder)


def _restored(folder: Path, record: Record, device: str) -> EncoderTrainer:
    if models.revision(models.find(record.recipe.model, full=True)) != record.revision:
        raise WordweftError(f"{models.title(record.recipe.model)} has changed since this began.")
    if _digest(data := read_bytes(folder / _EXAMPLES)) != record.digest:
        raise WordweftError(f"{folder / _EXAMPLES} is damaged, so the training can't go on.")
    examples = [TrainingPair.load(line) for line in data.splitlines()]
    trainer = EncoderTrainer(examples, record.recipe, device)
    if (checkpoint := folder / _CHECKPOINT).is_file():
        trainer.load(checkpoint)
    return trainer


def _finish(folder: Path, record: Record, trainer: EncoderTrainer) -> None:
    """The weights come last, because they make the folder a model."""
    base = models.find(record.recipe.model, full=True)
    record.write(folder)
    for name in _TOKENIZER:
        if (base / name).is_file():
            shutil.copyfile(base / name, folder / name)
    config = models.config(base) | {models.TUNED_LAYER: record.recipe.layer}
    (folder / "config.json").write_text(json.dumps(config, indent=2), encoding="utf-8")
    with replacing(weights := folder / "model.safetensors", unnamed=True) as draft:
        trainer.network.save(draft)
        digest = checksums.computed(draft)
        (folder / checksums.OF_TUNED).write_bytes(checksums.line(digest, weights.name).encode())
    checksums.remember(weights, digest)
    for name in (_CHECKPOINT, _EXAMPLES):
        (folder / name).unlink(missing_ok=True)
