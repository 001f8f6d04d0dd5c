"""Pairs a second and peak memory of fine-tuning mBERT with MLM and TLM, beside `awesome-train`.

pip install --no-deps --target PEER_FOLDER awesome-align==0.1.7
pip install --target PEER_FOLDER boto3 requests
python benchmarks/finetune.py DATA_FOLDER PEER_FOLDER

Each trains on the processor, in a process of its own and with its default settings, for two epochs
on the same English-Telugu verses. The second epoch is timed. Linux only.
"""

import lzma
import multiprocessing
import resource
import runpy
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr
from itertools import islice
from pathlib import Path

import torch
from common import data_folder, report
from safetensors.torch import load_file
from torch.optim.optimizer import register_optimizer_step_post_hook

import wordweft
from wordweft.encoder import models
from wordweft.tuning.recipe import Recipe
from wordweft.tuning.training import finetune

VERSES = 12


def ours(folder: Path) -> None:
    pairs = wordweft.read(folder / "text").pairs
    finetune(pairs, Recipe(objectives=("mlm", "tlm"), epochs=2), folder / "ours", device="cpu")


def awesome_train(folder: Path) -> None:
    sys.path.append(sys.argv[2])
    sys.argv[1:] = [
        *("--do_train", "--train_mlm", "--train_tlm", "--num_train_epochs=2", "--no_cuda"),
        f"--model_name_or_path={folder / 'mbert'}",
        f"--train_data_file={folder / 'text'}",
        f"--output_dir={folder / 'theirs'}",
    ]
    with (folder / "log").open("w") as log, redirect_stderr(log):
        runpy.run_module("awesome_align.run_train", run_name="__main__")


def measure(train: Callable[[Path], None], folder: Path) -> tuple[float, float, float]:
    """The second epoch's seconds and processor seconds, and the peak memory in GB."""
    clocks: list[tuple[float, float]] = []
    register_optimizer_step_post_hook(
        lambda *_: clocks.append((time.perf_counter(), time.process_time()))
    )
    train(folder)
    assert len(clocks) % 2 == 0, "the two epochs must have as many steps"
    start, end = clocks[len(clocks) // 2 - 1], clocks[-1]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    return end[0] - start[0], end[1] - start[1], peak


def prepare(data: Path, folder: Path) -> None:
    """Writes the verses, and mBERT in the only form that awesome-align reads."""
    for language in ("eng", "tel"):
        with lzma.open(data / f"parallel/bible/{language}.txt.xz") as file:
            (folder / language).write_bytes(b"".join(islice(file, 0, 20_000, 20_000 // VERSES + 1)))
    pairs = wordweft.read(folder / "eng", folder / "tel").pairs
    (folder / "text").write_text("".join(" ||| ".join(p.words) + "\n" for p in pairs), "utf-8")
    mbert = models.find("mbert")
    shutil.copytree(mbert, folder / "mbert", ignore=shutil.ignore_patterns("*.safetensors"))
    torch.save(load_file(mbert / "model.safetensors"), folder / "mbert/pytorch_model.bin")


def main(data: Path, folder: Path) -> None:
    prepare(data, folder)
    found = []
    for name, train in (("Wordweft", ours), ("awesome-train", awesome_train)):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as child:
            seconds, processor, peak = child.submit(measure, train, folder).result()
        report(f"Fine-tuning, {name}", f"{VERSES / seconds:.2f} pairs/s, {peak:.1f} GB")
        found.append((seconds, processor))
    speed, economy = (theirs / own for own, theirs in zip(*found, strict=True))
    report(
        "Fine-tuning, Wordweft against awesome-train", f"{speed:.1f}x ({economy:.1f}x by CPU time)"
    )


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        main(data_folder(), Path(scratch))
