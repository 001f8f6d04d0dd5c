"""The real worker's pipes around a tagger that needs no model: a token's tag is its upper case."""

import os
import runpy
import sys
import time
from pathlib import Path

worker = runpy.run_path(str(Path(__file__).parents[3] / "core/wordweft/tagging/trankit/worker.py"))


@worker["running_on"](sys.argv[4] or "cpu")
def tag(tokens):
    print("Trankit prints to standard output", flush=True)
    match tokens:
        case ["crash"]:
            os._exit(1)
        case ["fail"]:
            raise ValueError("no good\nand a second line")
        case ["stall"]:
            Path(sys.argv[2]).write_text(str(os.getpid()))
            time.sleep(60)
        case ["heavy"] if sys.argv[4] != "cpu":
            raise RuntimeError("CUDA out of memory. Tried to allocate 2 GiB.")
        case ["pid"]:
            return [str(os.getpid())]
    return [token.upper() for token in tokens]


worker["serve"](lambda: tag)
