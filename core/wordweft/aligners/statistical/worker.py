"""A child process: reads a task from stdin, and writes its progress, then its result, to stdout."""

import ctypes
import gc
import os
import pickle
import signal
import sys

from wordweft.aligners.statistical.training import train

_PR_SET_PDEATHSIG = 1


def main() -> None:
    # Elsewhere, an orphan ends when it next reports to its closed pipe.
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    gc.disable()  # there are many small lists and no cycles
    parent = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever Thot prints stays out of the messages

    def send(message: object) -> None:
        pickle.dump(message, parent)
        parent.flush()

    send(train(pickle.load(sys.stdin.buffer), send))


if __name__ == "__main__":
    main()
