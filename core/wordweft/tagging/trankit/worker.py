"""Tags with Trankit: python worker.py MODEL_FOLDER WEIGHTS VOCABULARY DEVICE.

This script runs in Trankit's environment, where Wordweft can't be imported. It answers each line
of JSON, a list of sentences, with a list of their tags or with an error message. If a GPU has
failed, the answer is {"gpu": cause}.

It builds only Trankit's tagger. A whole `Pipeline` would also unpickle a tokenizer and a
lemmatiser, parse every sentence, and call a server for whatever it misses.
"""

import json
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue
from typing import Any, BinaryIO
from unittest.mock import patch

TagSentence = Callable[[list[str]], list[str]]

_MOST_PIECES = 510


class PackError(Exception):
    pass


class GpuError(Exception):
    pass


@contextmanager
def running_on(device: str) -> Iterator[None]:
    try:
        yield
    except (RuntimeError, AssertionError, TypeError) as error:
        if device == "cpu":
            raise
        raise GpuError(error) from error


def serve(load: Callable[[], TagSentence]) -> None:
    requests, replies = _private(0, "rb"), _private(1, "wb")
    waiting: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, waiting), daemon=True).start()
    sys.addaudithook(_refuse_network)

    def reply(value: object) -> None:
        replies.write(f"{json.dumps(value)}\n".encode())
        replies.flush()

    try:
        tag = load()
        while True:
            reply([tag(tokens) for tokens in json.loads(waiting.get())])
    except PackError as error:
        reply(str(error))
    except GpuError as error:
        reply({"gpu": str(error)})
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        reply(f"Trankit failed ({type(error).__name__}: {cause}).")


def _private(descriptor: int, mode: str) -> Any:
    """Takes over a standard stream, so that nothing that a library prints gets into a reply."""
    stream = os.fdopen(os.dup(descriptor), mode)
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    return stream


def _listen(requests: BinaryIO, waiting: SimpleQueue[bytes]) -> None:
    """The pipe closes however the parent ends, and then this process ends too, even mid-batch."""
    for line in requests:
        waiting.put(line)
    os._exit(0)


def _refuse_network(event: str, _: object) -> None:
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        raise PermissionError("the network is not used while tagging")


def _load(model: str, weights_file: str, vocabulary_file: str, device_name: str) -> TagSentence:
    import torch
    from transformers import XLMRobertaTokenizer

    weights, names = _read_pack(weights_file, vocabulary_file)
    device = device_name or ("cuda" if torch.cuda.is_available() else "cpu")
    encoder = _encoder(model, weights, weights_file).eval()
    with running_on(device):
        encoder.to(device)
        weight, bias = (weights[f"upos_ffn.{x}"].float().to(device) for x in ("weight", "bias"))
    splitter = XLMRobertaTokenizer.from_pretrained(model, local_files_only=True)

    @running_on(device)
    @torch.inference_mode()
    def tag(tokens: list[str]) -> list[str]:
        # As in Trankit's TaggerDatasetLive.
        words = [[p for p in splitter.tokenize(token) if p != "▁"] or ["-"] for token in tokens]
        tags: list[str] = []
        for part in _parts(words):
            pieces = [piece for word in part for piece in word]
            ids = torch.tensor([splitter.encode(pieces)], device=device)
            vectors, _ = encoder.encode_words(ids, torch.ones_like(ids), [[len(w) for w in part]])
            tags += [names[n] for n in (vectors[0] @ weight.T + bias).argmax(1).tolist()]
        return tags

    return tag


def _read_pack(weights_file: str, vocabulary_file: str) -> tuple[dict[str, Any], dict[int, str]]:
    import torch

    try:
        weights = torch.load(weights_file, map_location="cpu", weights_only=True)["adapters"]
    except Exception as error:
        raise PackError(
            f"{weights_file} is damaged or holds more than weights, so it was not loaded."
        ) from error
    try:
        numbers = json.loads(Path(vocabulary_file).read_bytes())["upos"]
        # "_" is Trankit's padding, which a barely trained pack can give to a word.
        return weights, {number: "X" if tag == "_" else tag for tag, number in numbers.items()}
    except Exception as error:
        raise PackError(f"{vocabulary_file} is damaged.") from error


def _encoder(model: str, weights: dict[str, Any], weights_file: str) -> Any:
    """XLM-R from our own folder, with the pack's adapters in it."""
    from adapters.loading import AdapterLoader  # type: ignore[import-not-found]
    from trankit.config import Config  # type: ignore[import-not-found]
    from trankit.models import base_models  # type: ignore[import-not-found]

    xlmr = base_models.XLMRobertaModel.from_pretrained(
        model, local_files_only=True, use_safetensors=True
    )
    if weights["upos_ffn.weight"].shape[1] != xlmr.config.hidden_size:
        raise PackError(f"{weights_file} is not a pack for xlm-roberta-base.")
    config = Config()
    config._cache_dir = ""
    with patch.object(base_models.XLMRobertaModel, "from_pretrained", return_value=xlmr):
        encoder = base_models.Multilingual_Embedding(config, "tagger")
    outcome: dict[str, list[str]] = {}
    AdapterLoader(xlmr, "text_task").load_from_state_dict(
        weights, "tagger", loading_info=outcome, start_prefix="xlmr."
    )
    if outcome["missing_keys"]:
        raise PackError(f"{weights_file} lacks some of a tagger's weights.")
    return encoder


def _parts(words: list[list[str]]) -> Iterator[list[list[str]]]:
    """Cuts a sentence between words, into parts that XLM-R can read at once."""
    part: list[list[str]] = []
    room = _MOST_PIECES
    for word in (word[:_MOST_PIECES] for word in words):
        if len(word) > room:
            yield part
            part, room = [], _MOST_PIECES
        part.append(word)
        room -= len(word)
    if part:
        yield part


if __name__ == "__main__":
    serve(lambda: _load(*sys.argv[1:]))
