"""Starting the process that runs Trankit, and talking to it: one line of JSON each way."""

import json
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from wordweft.encoder import devices, models
from wordweft.encoder.batches import batches
from wordweft.errors import WordweftError
from wordweft.tagging.tokens import Tokens
from wordweft.tagging.trankit import environment, packs

_WORKER = Path(__file__).with_name("worker.py")


def tag(
    sentences: Iterable[Tokens], language: str, device: str | None, folder: Path | None
) -> Iterator[tuple[str, ...]]:
    pack = packs.find(language, folder)
    environment.check()
    model = models.checked(environment.MODEL)
    return _stream(sentences, [model, pack.weights, pack.vocabulary], device)


def _stream(
    sentences: Iterable[Tokens], files: list[Path], device: str | None
) -> Iterator[tuple[str, ...]]:
    """With no name for the device, the worker looks for a GPU with its own torch."""
    chosen = devices.Device(device or devices.preferred())
    workers: dict[str, subprocess.Popen[bytes]] = {}

    def ask(batch: list[Tokens], where: str) -> list[list[str]]:
        if where not in workers:
            _end(workers.values())
            workers.clear()
            workers[where] = _start(files, where)
        return _ask(workers[where], batch)

    try:
        for batch in batches(sentences, len, chosen.kind or devices.CPU):
            yield from map(tuple, chosen.run(partial(ask, batch)))
    finally:
        _end(workers.values())


def _start(files: list[Path], device: str) -> subprocess.Popen[bytes]:
    with environment.outside_bundle() as variables:
        return subprocess.Popen(
            [environment.python(), "-I", _WORKER, *files, device],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=environment.NO_CONSOLE,
            # Spinning threads stall each other whenever another program takes a core.
            env={"OMP_WAIT_POLICY": "PASSIVE", **variables, "HF_HUB_OFFLINE": "1"},
        )


def _end(workers: Iterable[subprocess.Popen[bytes]]) -> None:
    for worker in workers:
        worker.kill()
        worker.communicate()


def _ask(worker: subprocess.Popen[bytes], batch: list[Tokens]) -> list[list[str]]:
    assert worker.stdin
    assert worker.stdout
    with suppress(OSError):  # a worker that has ended may have said why
        worker.stdin.write(f"{json.dumps(batch)}\n".encode())
        worker.stdin.flush()
    if not (line := worker.stdout.readline()).endswith(b"\n"):
        raise WordweftError("Trankit stopped unexpectedly, perhaps for lack of memory.")
    reply: list[list[str]] | str | dict[str, str] = json.loads(line)
    if isinstance(reply, dict):
        raise RuntimeError(reply["gpu"])
    if isinstance(reply, str):
        raise WordweftError(reply)
    return reply
