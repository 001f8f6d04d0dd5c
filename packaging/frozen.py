"""The bundle's program. It also stands in for Python when Wordweft starts a child process."""

import multiprocessing
import os
import runpy
import sys

from wordweft_app.shell.entry import main


def restore_environment() -> None:
    """Keeps our libraries from the programs that we start, such as a browser or Trankit's Python.

    The loader has read the variable by now, and a child of our own will set it for itself.
    """
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original


def provide_streams() -> None:
    """A Windows program without a console has none, and some libraries write to them anyway."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115


if __name__ == "__main__":
    provide_streams()
    restore_environment()
    multiprocessing.freeze_support()
    match sys.argv[1:]:
        case ["-P", "-m", module]:  # as the statistical aligners start their workers
            runpy.run_module(module, run_name="__main__")
        case _:
            sys.exit(main())
