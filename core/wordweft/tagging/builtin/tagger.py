"""Running LaBSE and the head over a stream of sentences."""

from collections.abc import Iterable, Iterator
from itertools import chain

import torch

from wordweft.corpus import UPOS
from wordweft.encoder import devices, kept
from wordweft.encoder.batches import batches
from wordweft.encoder.encoder import Encoded
from wordweft.encoder.parallel import in_parallel
from wordweft.tagging.builtin import features, network
from wordweft.tagging.model import BUILTIN_MODEL
from wordweft.tagging.tokens import Tokens
from wordweft.text import languages


def tag(
    sentences: Iterable[Tokens], language: str, device: str | None
) -> Iterator[tuple[str, ...]]:
    chosen, encoder = devices.choose(device), kept.on_each_device(BUILTIN_MODEL, features.LAYERS)
    chosen.run(encoder)  # a missing model is reported at once
    general = network.load(network.FILE.read_bytes())
    tamil = network.load(network.TAMIL_FILE.read_bytes())

    def tag_one(tokens: Tokens, sentence: Encoded) -> tuple[str, ...]:
        code = language or languages.guess(tokens)
        return _tags(tamil if code == "ta" else general, tokens, sentence, code)

    def work(batch: list[Tokens], where: str) -> list[tuple[str, ...]]:
        encoded = zip(batch, encoder(where).encode(batch), strict=True)
        return [tag_one(tokens, sentence) for tokens, sentence in encoded]

    return chain.from_iterable(in_parallel(work, batches(sentences, len, chosen.kind), chosen))


def _tags(
    head: network.TaggerHead, tokens: Tokens, sentence: Encoded, language: str
) -> tuple[str, ...]:
    if not tokens:
        return ()
    scores = head(features.vectors(sentence), features.shapes(tokens), torch.zeros(len(tokens)))
    best = scores[:, network.convention(language)].argmax(1).tolist()
    return tuple(
        "X" if features.is_invisible(token) else UPOS[number]
        for token, number in zip(tokens, best, strict=True)
    )
