"""Builds dist/wordweft-VERSION-SYSTEM-MACHINE, an archive that runs without Python, and tests it.

It holds the small LaBSE, and the libraries of the environment that builds it.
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

import wordweft
from windows import installer
from wordweft.encoder import packing, small
from wordweft_resources import ICONS

ROOT = Path(__file__).resolve().parent.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
SYSTEM = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
FOLDER = "Wordweft.app" if SYSTEM == "macos" else "wordweft"
PROGRAM = {"macos": "Contents/MacOS/wordweft", "windows": "wordweft.exe"}.get(SYSTEM, "wordweft")
LARGEST = 700_000_000
"""Bytes, for what a user downloads or carries."""


def pack_model(folder: Path) -> None:
    """The bundle finds it as `wordweft_resources.MODELS`."""
    wordweft.download_model(small.MODEL)
    shutil.rmtree(folder, ignore_errors=True)
    if packing.pack(folder, [small.NAME]) != [small.NAME]:
        sys.exit("The LaBSE on this computer can't be made small.")


def draw_icons(folder: Path) -> None:
    """Windows and macOS each want a format of their own."""
    folder.mkdir(exist_ok=True)
    for name, size in (("wordweft.ico", 256), ("wordweft.icns", 1024)):
        reader = QImageReader(str(ICONS / "wordweft.svg"))
        reader.setScaledSize(QSize(size, size))
        if not reader.read().save(str(folder / name)):
            sys.exit(f"{folder / name} can't be written.")


def build() -> Path:
    if SYSTEM == "linux" and not version("torch").endswith("+cpu"):
        sys.exit("A bundle needs the CPU build of torch, and this environment has another.")
    pack_model(BUILD / "models")
    freeze()
    return compress(f"wordweft-{version('wordweft')}-{SYSTEM}-{platform.machine().lower()}")


def freeze() -> None:
    """Makes the bundle's folder."""
    draw_icons(BUILD)
    places = "--workpath", BUILD, "--distpath", DIST
    python("PyInstaller", "--noconfirm", "--log-level=WARN", *places, "packaging/wordweft.spec")
    if SYSTEM == "linux":
        finish_for_linux(DIST / FOLDER)
    if SYSTEM == "windows":
        from windows import libraries  # which needs a package that only Windows has

        libraries.finish(DIST / FOLDER)


def compress(name: str) -> Path:
    """Only tar keeps the permissions that Linux and macOS need, and only xz is small enough."""
    if SYSTEM == "windows":
        return Path(shutil.make_archive(str(DIST / name), "zip", DIST, FOLDER))
    command = "tar", "--numeric-owner", "-cJf", f"{name}.tar.xz", FOLDER
    subprocess.run(command, cwd=DIST, env=os.environ | {"XZ_OPT": "--threads=0"}, check=True)
    return DIST / f"{name}.tar.xz"


def sizes(archive: Path) -> str:
    """Stops if the archive is too large."""
    files = (path for path in (DIST / FOLDER).rglob("*") if path.is_file())
    unpacked = sum(path.lstat().st_size for path in files)
    text = f"{archive.stat().st_size / 1e6:.0f} MB, and {unpacked / 1e6:.0f} MB unpacked"
    if archive.stat().st_size > LARGEST:
        sys.exit(f"{archive} ({text}) is larger than {LARGEST / 1e6:.0f} MB.")
    return text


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
    size = sizes(built := build())
    test(built)
    print(f"{built} ({size}) passed its tests.")
    if SYSTEM == "windows":
        print(*map(sizes, installer.build_both(DIST / FOLDER, BUILD / "wordweft.ico")), sep="\n")
