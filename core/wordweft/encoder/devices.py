"""Where a model runs, and going on with the processor when a GPU fails.

Importing it does not import torch.
"""

import logging
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import platformdirs

from wordweft.errors import WordweftError
from wordweft.files import write_lines

R = TypeVar("R")

CPU = "cpu"
failures = logging.getLogger("wordweft.devices")
"""Is warned of each GPU that fails. Unless a program listens, Python prints that."""

_FAULTS = (RuntimeError, AssertionError, TypeError, FloatingPointError)
"""What torch raises for a lack of memory, a driver, a kernel or a number format."""


class Device:
    """Where one piece of work runs. Several threads may use it at once."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._changing = threading.Lock()

    @property
    def kind(self) -> str:
        """The name without a number: “cuda” for “cuda:1”."""
        return self.name.partition(":")[0]

    def run(self, work: Callable[[str], R]) -> R:
        """Gives `work` the device's name. If a GPU fails, this and all later work get the CPU."""
        name = self.name
        try:
            return work(name)
        except Exception as error:
            fault = error.__cause__ if isinstance(error, WordweftError) else error
            if name == CPU or not isinstance(fault, _FAULTS):
                raise
            self._give_up(fault)
        return work(CPU)

    def _give_up(self, fault: BaseException) -> None:
        with self._changing:
            was, self.name = self.name, CPU
        if was != CPU:
            cause = re.split(r"\n|\. |\.$", str(fault).strip())[0] or type(fault).__name__
            failures.warning("The GPU failed (%s), so the work goes on with the processor.", cause)


def choose(name: str | None = None) -> Device:
    """The device that is named, or else the preferred one, or else a GPU if there is one."""
    import torch

    if name is None:
        return Device(preferred() or next(iter(gpus()), CPU))
    try:
        torch.ones(1, device=name).cpu()
    except (*_FAULTS, ImportError):
        raise WordweftError(f"This computer has no device “{name}”; try cpu.") from None
    return Device(CPU if torch.device(name).type == CPU else name)


def gpus() -> list[str]:
    import torch

    if not (found := torch.accelerator.current_accelerator(check_available=True)):
        return []
    return [f"{found.type}:{n}" for n in range(torch.accelerator.device_count())]


def title(name: str) -> str:
    import torch

    with suppress(*_FAULTS):
        if name.startswith("cuda"):
            return f"{torch.cuda.get_device_name(name)} ({name})"
    return "Apple's GPU" if name.startswith("mps") else f"GPU ({name})"


def preferred() -> str:
    """The device that the user chose for this computer, or "" to leave the choice to Wordweft."""
    try:
        return _preference().read_text(encoding="utf-8", errors="replace").strip()
    except OSError:
        return ""


def prefer(name: str) -> None:
    _preference().parent.mkdir(parents=True, exist_ok=True)
    write_lines(_preference(), [name])


def _preference() -> Path:
    return platformdirs.user_config_path("wordweft") / "device.txt"
