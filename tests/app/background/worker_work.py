"""Work for the tests of the warm worker, which must be able to import it."""

import os
import sys
import time

from wordweft.progress import Progress


def process(_):
    return os.getpid()


def report_for_ever(report):
    report(os.getpid())
    while True:
        report(Progress(1, 2, "Counting"))
        time.sleep(0.01)


def hang(report):
    report(os.getpid())
    time.sleep(1000)


def crash(_):
    os._exit(1)


def crash_slowly(_):
    """The request's pipe closes while the process still lives, as when a large one is dying."""
    sys.exit()


def fail(_):
    return 1 / 0


def kept_encoders(_):
    from wordweft.encoder import kept

    return [id(encoder) for encoder in kept._kept.values()]


def imported(*arguments):
    return [name for name in arguments[:-1] if name in sys.modules]
