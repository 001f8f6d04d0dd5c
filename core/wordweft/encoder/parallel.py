"""Working on several batches at once, one to a core.

Threads that share one batch, as torch's own do, all stall whenever another program takes a core.
"""

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import TypeVar

import torch

from wordweft.encoder.devices import Device

T = TypeVar("T")
R = TypeVar("R")

# Read once: a thread that starts while other work is in `in_parallel` would be told 1.
_THREADS = torch.get_num_threads()
_MOST_WORKERS = 8  # beyond this they mostly wait for the GIL


def in_parallel(function: Callable[[T, str], R], items: Iterator[T], device: Device) -> Iterator[R]:
    """The results in order. Items are read as they are needed, on the caller's thread.

    The function takes an item and the name of the device to use for it.
    """
    threads, first, workers = torch.get_num_threads(), device.name, _workers(device)
    pool = ThreadPoolExecutor(workers, initializer=torch.set_num_threads, initargs=(1,))
    work = torch.no_grad()(function)
    running: deque[Future[R]] = deque()
    try:
        while True:
            room = 2 * workers - len(running) if device.name == first else 0
            running.extend(pool.submit(device.run, partial(work, x)) for x in islice(items, room))
            if not running:
                break
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(threads)
    if device.name != first:  # the GPU has failed, and the processor wants a worker for each core
        yield from in_parallel(function, items, device)


@contextmanager
def one_thread() -> Iterator[None]:
    """For work in steps too small to share."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def _workers(device: Device) -> int:
    if device.kind != "cpu":  # with CUDA one encodes while one extracts; other GPUs allow only one
        return 2 if device.kind == "cuda" else 1
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(_THREADS, allowed or 1, _MOST_WORKERS)
