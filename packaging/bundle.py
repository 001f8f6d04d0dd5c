"""Builds dist/wordweft-VERSION-SYSTEM-MACHINE, an archive that runs without Python, and tests it.

It holds the libraries of the environment that builds it, so build with a CPU build of torch.
"""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from wordweft_resources import ICONS

ROOT = Path(__file__).resolve().parent.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
SYSTEM = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
FOLDER = "Wordweft.app" if SYSTEM == "macos" else "wordweft"
PROGRAM = {"macos": "Contents/MacOS/wordweft", "windows": "wordweft.exe"}.get(SYSTEM, "wordweft")


def draw_icons(folder: Path) -> None:
    """Windows and macOS each want a format of their own."""
    folder.mkdir(exist_ok=True)
    for name, size in (("wordweft.ico", 256), ("wordweft.icns", 1024)):
        reader = QImageReader(str(ICONS / "wordweft.svg"))
        reader.setScaledSize(QSize(size, size))
        if not reader.read().save(str(folder / name)):
            sys.exit(f"{folder / name} can't be written.")


def build() -> Path:
    draw_icons(BUILD)
    places = "--workpath", BUILD, "--distpath", DIST
    python("PyInstaller", "--noconfirm", "--log-level=WARN", *places, "packaging/wordweft.spec")
    if SYSTEM == "linux":
        finish_for_linux(DIST / FOLDER)
    name = f"wordweft-{version('wordweft')}-{SYSTEM}-{platform.machine().lower()}"
    # Of the two formats, only tar keeps the links and the permissions that Linux and macOS need.
    format = "zip" if SYSTEM == "windows" else "gztar"
    return Path(shutil.make_archive(str(DIST / name), format, DIST, FOLDER))


def finish_for_linux(folder: Path) -> None:
    shutil.copytree(ROOT / "packaging/linux", folder / "desktop")
    # Only these have many symbols to lose, and stripping breaks the libraries that NumPy brings.
    large = [*folder.glob("_internal/libpython*"), *folder.glob("_internal/torch/lib/libtorch_*")]
    subprocess.run(["strip", "--strip-unneeded", *large], check=True)


def test(archive: Path) -> None:
    """Tries what a user would unpack, away from the checkout."""
    with tempfile.TemporaryDirectory(suffix=" with a space") as folder:
        shutil.unpack_archive(archive, folder)
        os.environ["WORDWEFT_BUNDLE"] = str(Path(folder, FOLDER, PROGRAM))
        python("pytest", "--full", "-k", "bundle", "tests/install")


def python(module: str, *arguments: str | Path) -> None:
    if status := subprocess.call([sys.executable, "-m", module, *arguments], cwd=ROOT):
        sys.exit(status)


if __name__ == "__main__":
    test(built := build())
    print(f"{built} ({built.stat().st_size / 1e6:.0f} MB) passed its tests.")
