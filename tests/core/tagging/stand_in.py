"""The real worker's pipes around a tagger that needs no model: a token's tag is its upper case."""

import os
import runpy
import sys
import time
from importlib.util import find_spec
from pathlib import Path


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
        case ["pid"]:
            return [str(os.getpid())]
    return [token.upper() for token in tokens]


worker = Path(find_spec("wordweft").origin).parent / "tagging/trankit/worker.py"
runpy.run_path(str(worker))["serve"](lambda: tag)
