"""Makes the Windows installers from a finished bundle, with NSIS."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

SCRIPT = Path(__file__).with_name("wordweft.nsi")
_MODELS = "_internal/wordweft_resources/models"
_USUAL_HOME = r"C:\Users\twenty-letters-long-\AppData\Local\Programs\Wordweft"
_LONGEST_PATH = 259


def build_both(bundle: Path, icon: Path, makensis: Sequence[str] = ()) -> list[Path]:
    """Beside the bundle: the installer with the small LaBSE, and the one without it."""
    longest = max((str(path.relative_to(bundle)) for path in bundle.rglob("*")), key=len)
    if len(f"{_USUAL_HOME}\\{longest}") > _LONGEST_PATH:
        sys.exit(f"This path would be too long for Windows: {longest}")
    values = {"VERSION": version("wordweft"), "BUNDLE": bundle / "*", "ICON": icon}
    command = [*(makensis or [_makensis()]), "-V2", "-WX"]
    whole, bare = outputs(bundle.parent)
    models = (bundle / _MODELS).rename(bundle.with_name("installer-models"))
    try:
        for more in {"OUTPUT": whole, "MODELS": models / "*"}, {"OUTPUT": bare}:
            defines = [f"-D{name}={value}" for name, value in (values | more).items()]
            if subprocess.call([*command, *defines, SCRIPT]):
                sys.exit(f"NSIS could not make {more['OUTPUT']}.")
    finally:
        models.rename(bundle / _MODELS)
    return [whole, bare]


def outputs(folder: Path) -> list[Path]:
    name = f"wordweft-{version('wordweft')}-windows-setup"
    return [folder / f"{name}.exe", folder / f"{name}-without-model.exe"]


def _makensis() -> str:
    """NSIS's own installer does not put it on the path."""
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    found = shutil.which("makensis") or shutil.which("makensis", path=usual)
    return found or sys.exit("The installer needs NSIS 3: run “winget install NSIS.NSIS”.")
