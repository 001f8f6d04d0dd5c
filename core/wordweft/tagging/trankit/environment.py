"""Trankit's virtual environment. It needs an older `transformers` than Wordweft does."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import platformdirs

from wordweft.encoder import models
from wordweft.errors import WordweftError

MODEL = "xlmr"
"""The model that Trankit's packs adapt."""

_LIBRARIES = (
    "torch==2.13.0",
    "adapters==1.1.1",
    "transformers==4.48.3",
    "langid==1.1.6",
    "sentencepiece",
)
_TRANKIT = "trankit==1.1.2"  # installed without its own pins, which ask for torch 2.0
_PINS = " ".join([*_LIBRARIES, _TRANKIT]).encode()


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
        _stamp().unlink(missing_ok=True)
        report(f"Making an environment for Trankit in {folder()}")
        _run(_base_python(), "-m", "venv", "--clear", folder() / "venv")
        report("Installing PyTorch and Trankit, which can take several minutes")
        _run(*install, *_LIBRARIES)
        _run(*install, "--no-deps", _TRANKIT)
        _run(python(), "-I", "-c", "import trankit")
        _fetch_model(report)
        _stamp().write_bytes(_PINS)
    except OSError as error:
        raise WordweftError(f"Trankit can't be set up ({error}).") from error


def _stamp() -> Path:
    return folder() / "installed.txt"


def _base_python() -> str:
    """In a bundled application, `sys.executable` is the application."""
    if not getattr(sys, "frozen", False):
        return sys.executable
    if found := shutil.which("python3") or shutil.which("python"):
        return found
    raise WordweftError("Trankit needs Python 3.11 or newer; install it, then try again.")


def _run(*command: str | Path) -> None:
    result = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", check=False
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
