"""Tries Wordweft's Windows build on Linux, under Wine. The first run sets Wine up, as root.

    under_wine.py test [ARGUMENT ...]      the quick tests; the arguments go to pytest
    under_wine.py job [ARGUMENT ...]       the main job, by commands and in a real window
    under_wine.py build                    the Windows installers, in dist
    under_wine.py install [ARGUMENT ...]   tests those on a new Windows that has no Python
    under_wine.py python [ARGUMENT ...]    Windows' Python

Run it with the Python in .venv. It keeps everything in build/wine, or in the folder that
WORDWEFT_WINE names.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import bundle
from windows import installer
from windows.wine import ROOT, Wine, windows_path


def job(wine: Wine, arguments: list[str]) -> int:
    program = wine.launcher(wine.folder / "wordweft", wine.python, ROOT / "main.py")
    return _test_from_outside(wine, {"WORDWEFT_UNDER_WINE": program}, "-k", "wine", *arguments)


def build(wine: Wine) -> int:
    """The steps of `bundle.py`. Those that need no Windows are done by Linux."""
    bundle.pack_model(bundle.BUILD / "models")
    code = f"import sys; sys.path.append({windows_path(ROOT / 'packaging')!r}); import bundle"
    if status := wine.call(wine.python, "-c", f"{code}; bundle.freeze()"):
        return status
    makensis = [*wine.sandbox(), "makensis"]
    folder, icon = bundle.DIST / bundle.FOLDER, bundle.BUILD / "wordweft.ico"
    for made in installer.build_both(folder, icon, makensis):
        print(f"{made}: {bundle.sizes(made)}")
    return 0


def install(folder: Path, arguments: list[str]) -> int:
    """Runs the bundle's tests on what the installer leaves, and then the installer's own."""
    wine = Wine(folder, "user")
    shutil.rmtree(wine.prefix, ignore_errors=True)
    wine.set_up()
    if status := wine.call(installer.outputs(bundle.DIST)[0], "/S"):
        return status
    program = wine.launcher(wine.installed / "wordweft", wine.installed / "wordweft.exe")
    variables = {"WORDWEFT_BUNDLE": program, "WORDWEFT_INSTALLED_UNDER_WINE": folder}
    return _test_from_outside(wine, variables, "-k", "bundle or windows_installer", *arguments)


def _test_from_outside(wine: Wine, variables: dict[str, Path], *arguments: str) -> int:
    """Linux's pytest works the Windows program, as it would work an installed one."""
    command = [sys.executable, "-m", "pytest", "--full", f"--basetemp={wine.folder / 'tests'}"]
    environment = os.environ | {name: str(path) for name, path in variables.items()}
    return subprocess.call([*command, "tests/install", *arguments], cwd=ROOT, env=environment)


def main(arguments: list[str]) -> int:
    wine = Wine(Path(os.environ.get("WORDWEFT_WINE", ROOT / "build/wine")).resolve())
    commands: dict[str, Callable[[list[str]], int]] = {
        "test": lambda more: wine.call(wine.python, "-u", "-m", "pytest", *more),
        "job": lambda more: job(wine, more),
        "build": lambda _: build(wine),
        "install": lambda more: install(wine.folder, more),
        "python": lambda more: wine.call(wine.python, *more),
    }
    if not arguments or arguments[0] not in commands:
        sys.exit(__doc__)
    wine.set_up()
    return commands[arguments[0]](arguments[1:])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
