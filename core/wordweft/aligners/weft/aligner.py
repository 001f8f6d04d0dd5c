"""Weft as an aligner, with the shipped head or one that has learned."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import replace

import safetensors.torch
import torch

from wordweft.aligners.catalogue import Aligner
from wordweft.aligners.extractor import EncodedPair, Extractor
from wordweft.aligners.settings import Settings
from wordweft.aligners.weft import features, head
from wordweft.corpus import Pair
from wordweft.encoder import models
from wordweft.errors import WordweftError
from wordweft.predictions import Matrix, Prediction
from wordweft.scoring import doubt


def extractor(aligner: Aligner) -> Extractor:
    """A pair that the head learned from is left to the shipped head, so scores stay honest."""
    models.check_is("labse", models.checked(aligner.model))

    def of(own: head.Head) -> Extractor:
        def extract(batch: Sequence[EncodedPair]) -> list[Prediction]:
            grids = [features.grid(*each, aligner.statistics) for each in batch]
            found = zip(batch, head.of_batch(own, grids), strict=True)
            return [prediction(pair, cells, aligner.settings) for (pair, _, _), cells in found]

        return Extractor(features.LAYERS, extract, allow_int8=True, adapter=own.adapter)

    if not aligner.head:
        return of(head.shipped())
    (learned, seen), shipped = unpack(aligner.head), of(head.shipped())
    return replace(
        of(learned), instead=lambda pair: shipped if _fingerprint(pair) in seen else None
    )


def prediction(pair: Pair, cells: Matrix, settings: Settings) -> Prediction:
    plain = Prediction.of(cells, cells > settings.lowest_threshold, scale=(0, 1))
    return replace(
        plain,
        expected_errors=doubt.expected_errors(plain.scores, settings.threshold),
        warning=doubt.UNRELATED if doubt.unrelated(pair, plain.scores) else None,
    )


def pack(learned: head.Head, seen: Iterable[Pair]) -> bytes:
    """A safetensors file of the weights, and a fingerprint of each pair that they learned from."""
    fingerprints = torch.tensor(sorted(set(map(_fingerprint, seen))))
    return safetensors.torch.save(
        safetensors.torch.load(head.dump(learned)) | {"seen": fingerprints}
    )


def unpack(data: bytes) -> tuple[head.Head, frozenset[int]]:
    try:
        tensors = safetensors.torch.load(data)
        seen = frozenset(tensors.pop("seen").flatten().tolist())
    except (safetensors.SafetensorError, KeyError):
        raise WordweftError("That is not a file of what Weft has learned.") from None
    return head.load(safetensors.torch.save(tensors)), seen


def _fingerprint(pair: Pair) -> int:
    """The same with the sides swapped, since a head's memory works both ways."""
    text = "\n".join(sorted(pair.words)).casefold()
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=7).digest())
