"""The systems and Pythons that our libraries are built for, and the torch that suits a computer.

packaging/bootstrap.py uses this before anything is installed, and Trankit's set-up runs it to try
a Python. So keep to the standard library, in syntax that an older Python can read.
"""

from __future__ import annotations

import ctypes
import platform
import shutil
import sys
import sysconfig
from pathlib import Path

PYTHONS = ("3.11", "3.12", "3.13", "3.14")
PYTHON_RANGE = f"Python {PYTHONS[0]} to {PYTHONS[-1]}"
_OLDEST_MACOS = 14
_OLDEST_GLIBC = (2, 34)
_CPU_INDEX = "https://download.pytorch.org/whl/cpu"
_RUNTIME = ("msvcp140.dll", "vcomp140.dll", "vcruntime140_1.dll")


def lack() -> str:
    """One sentence that says why Wordweft can't be installed with this Python, or else ""."""
    checks = {"linux": _linux_lack, "darwin": _macos_lack, "win32": _windows_lack}
    if sys.platform not in checks:
        return f"Wordweft needs Linux, macOS or Windows, and this is {platform.system()}."
    version = ".".join(map(str, sys.version_info[:2]))
    if version not in PYTHONS:
        return f"Wordweft needs {PYTHON_RANGE}, and this is Python {version}."
    if sys.implementation.name != "cpython" or sysconfig.get_config_var("Py_GIL_DISABLED"):
        return "Wordweft needs the usual build of Python, not PyPy or a free-threaded build."
    return checks[sys.platform]()


def _linux_lack() -> str:
    if platform.machine() != "x86_64" or sys.maxsize < 2**32:
        return "On Linux, Wordweft needs a 64-bit Python and an Intel or AMD processor."
    library, version = platform.libc_ver()
    if library != "glibc" or tuple(map(int, version.split(".")[:2])) < _OLDEST_GLIBC:
        return "Wordweft needs a Linux with glibc 2.34 or newer, such as Ubuntu 22.04 or Debian 12."
    return ""


def _macos_lack() -> str:
    if platform.machine() != "arm64":
        return "On a Mac, Wordweft needs Apple silicon, and a Python that was built for it."
    version = platform.mac_ver()[0]
    if int(version.split(".")[0]) < _OLDEST_MACOS:
        return f"Wordweft needs macOS {_OLDEST_MACOS} or newer, and this is macOS {version}."
    return ""


def _windows_lack() -> str:
    build = sysconfig.get_platform()
    if build != "win-amd64":
        return f"On Windows, Wordweft needs the 64-bit Python for Intel and AMD, not {build}."
    try:
        for library in _RUNTIME:
            ctypes.CDLL(library)
    except OSError:
        return (
            "Wordweft needs Microsoft's Visual C++ runtime, "
            "which you can install from https://aka.ms/vs/17/release/vc_redist.x64.exe"
        )
    return ""


def cpu_torch_options(pin: str) -> list[list[str]]:
    """What to give `pip install` for torch without CUDA, to be tried in turn until one works.

    There is nothing to try where the usual torch is right: with an NVIDIA GPU, or outside Linux.
    A mirror or a folder that pip was told of may have the build, so pip's own sources come first.
    """
    if sys.platform != "linux" or shutil.which("nvidia-smi") or Path("/dev/nvidiactl").exists():
        return []
    build = ["--no-deps", f"{pin}+cpu"]
    return [build, [*build, "--retries", "1", "--timeout", "30", "--index-url", _CPU_INDEX]]


if __name__ == "__main__":
    sys.exit(lack() or None)
