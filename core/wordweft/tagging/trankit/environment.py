"""Trankit's virtual environment. It needs an older `transformers` than Wordweft does."""

import ctypes
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from wordweft import systems
from wordweft.encoder import models
from wordweft.errors import WordweftError

MODEL = "xlmr"
"""The model that Trankit's packs adapt."""
NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
"""Windows would otherwise show a console for each program that the window starts."""

_TORCH = "torch==2.13.0"
_LIBRARIES = (
    _TORCH,
    "adapters==1.1.1",
    "transformers==4.48.3",
    "langid==1.1.6",
    "sentencepiece",
)
_TRANKIT = "trankit==1.1.2"  # installed without its own pins, which ask for torch 2.0
_PINS = " ".join([*_LIBRARIES, _TRANKIT]).encode()
_ON_A_MAC = ("/opt/homebrew/bin", "/usr/local/bin")
"""Where Python is installed. A program that Finder starts does not have these on its path."""


def folder() -> Path:
    return platformdirs.user_data_path("wordweft") / "trankit"


def python() -> Path:
    return folder() / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def is_set_up() -> bool:
    return python().is_file() and _stamp().is_file() and _stamp().read_bytes() == _PINS


def check() -> None:
    if not is_set_up():
        raise WordweftError("Trankit is not set up: run “wordweft tag --set-up-trankit”.")


def set_up(report: Callable[[str], None]) -> None:
    """Installs Trankit afresh. The stamp is written last, so an interrupted set-up is none."""
    install = (python(), "-I", "-m", "pip", "install", "--no-compile", "--no-input")
    try:
        base = _base_python()
        _stamp().unlink(missing_ok=True)
        report(f"Making an environment for Trankit in {folder()}")
        _run(*base, "-I", "-m", "venv", "--clear", folder() / "venv")
        report("Installing PyTorch and Trankit, which can take several minutes")
        any(_works(*install, *options) for options in systems.cpu_torch_options(_TORCH))
        _run(*install, *_LIBRARIES)
        _run(*install, "--no-deps", _TRANKIT)
        _run(python(), "-I", "-c", "import trankit")
        _fetch_model(report)
        _stamp().write_bytes(_PINS)
    except OSError as error:
        raise WordweftError(f"Trankit can't be set up ({error}).") from error


def _stamp() -> Path:
    return folder() / "installed.txt"


@contextmanager
def outside_bundle() -> Iterator[dict[str, str]]:
    """The environment in which to start another Python, so that it loads none of our libraries.

    A child on Windows inherits the folder of DLLs that a bundle has set, as well as its path.
    """
    variables = dict(os.environ)
    if not (bundle := getattr(sys, "_MEIPASS", None)):
        yield variables
        return
    others = (each for each in os.get_exec_path() if not Path(each).is_relative_to(bundle))
    _set_dll_folder(None)
    try:
        yield variables | {"PATH": os.pathsep.join(others)}
    finally:
        _set_dll_folder(bundle)


def _set_dll_folder(folder: str | None) -> None:
    if windows := getattr(ctypes, "windll", None):
        windows.kernel32.SetDllDirectoryW(folder)


def _base_python() -> list[str]:
    """The first that suits. A “python” may be too old, or only a link to Microsoft's store."""
    for command in _pythons():
        suits = _works(*command, "-I", Path(systems.__file__).with_name("systems.py"))
        if suits and _works(*command, "-I", "-c", "import ensurepip, venv"):
            return command
    raise WordweftError(
        f"Trankit needs {systems.PYTHON_RANGE} with its venv module; install it, then try again."
    )


def _pythons() -> Iterator[list[str]]:
    if not getattr(sys, "frozen", False):  # or else `sys.executable` is the bundle's program
        yield [sys.executable]
    folders = [*os.get_exec_path(), *(_ON_A_MAC if sys.platform == "darwin" else ())]
    commands = [[f"python{version}"] for version in (*systems.PYTHONS, "3", "")]
    commands += [["py", f"-{version}"] for version in systems.PYTHONS]
    for name, *options in commands:
        for folder in folders:
            if found := shutil.which(name, path=folder):
                yield [found, *options]


def _works(*command: str | Path) -> bool:
    with suppress(WordweftError, OSError):
        _run(*command)
        return True
    return False


def _run(*command: str | Path) -> None:
    with outside_bundle() as variables:
        result = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            env=variables,
            creationflags=NO_CONSOLE,
        )
    if result.returncode:
        lines = (result.stderr.strip() or result.stdout.strip() or "it was stopped").splitlines()
        cause = next((line for line in reversed(lines) if "error" in line.lower()), lines[-1])
        raise WordweftError(f"Trankit can't be set up ({cause.strip()}).")


def _fetch_model(report: Callable[[str], None]) -> None:
    if not models.is_here(MODEL):
        from wordweft.encoder import download

        offer = download.offer(MODEL)
        report(f"Downloading {models.title(MODEL)} ({offer.size_text}) from huggingface.co")
        download.fetch(offer, lambda _: None)
