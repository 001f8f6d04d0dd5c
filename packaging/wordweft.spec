"""What PyInstaller puts in the bundle. `bundle.py` first puts the icons and the model in build."""

import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import (
    collect_data_files,
    collect_submodules,
    copy_metadata,
    get_package_paths,
)

OURS = ("wordweft", "wordweft_app", "wordweft_resources")
WITH_DATA = ("anyascii", "indic_transliteration", "kernels")  # PyInstaller has no hook for them
ICON = {"win32": "../build/wordweft.ico", "darwin": "../build/wordweft.icns"}.get(sys.platform)

# Tracing the hundreds of other architectures takes long, so they go in as plain source files.
TRACED = {"auto", "bert", "roberta", "xlm", "xlm_roberta"}
ALL = {path.name for path in Path(get_package_paths("transformers")[1], "models").glob("*/")}

UNUSED_MODULES = (
    *("_pytest", "hypothesis", "mypy", "pip", "pytest", "tkinter"),
    *("PySide6.QtNetwork", "PySide6.QtQml", "PySide6.QtQuick"),
    "language_data.name_data",
    "readline",  # its library is under the GPL
)
UNUSED_FILES = (
    *("torch/test/", "torch/include/", "torch/bin/test_", "torch/bin/protoc"),
    *(f"torch/bin/{name}" for name in ("FileStore", "HashStore", "TCPStore", "script_", "upgrad")),
    *("PySide6/Qt/translations/", "PySide6/translations/"),
    "PySide6/opengl32sw.dll",  # nothing is drawn with OpenGL
    "pycountry/locales/",
    "libcuda",  # found if the builder has the CUDA toolkit, and not ours to pass on
)
# Any Linux desktop has the other system libraries, in versions that suit its drivers and fonts.
SYSTEM_LIBRARIES = [
    *("libxcb-*", "libxkbcommon*"),
    *("libbz2*", "libcrypto*", "libffi*", "liblzma*", "libsqlite3*", "libssl*"),
]


def used(entries):
    return [entry for entry in entries if not Path(entry[0]).as_posix().startswith(UNUSED_FILES)]


def submodules(*packages):
    return [module for package in packages for module in collect_submodules(package)]


analysis = Analysis(
    ["frozen.py"],
    # Commands, pages, aligners and all of transformers are imported by name.
    hiddenimports=submodules(
        *OURS,
        "anyascii",
        "icu4py",
        "transformers.integrations",
        *(f"transformers.models.{name}" for name in TRACED),
    ),
    excludes=[*UNUSED_MODULES, *(f"transformers.models.{name}" for name in ALL - TRACED)],
    module_collection_mode={"pycountry": "py"},  # so that it can be replaced, as the LGPL asks
    datas=[
        *(file for package in (*OURS, *WITH_DATA) for file in collect_data_files(package)),
        # Trankit's Python runs these.
        *collect_data_files("wordweft", True, includes=["systems.py", "tagging/trankit/worker.py"]),
        *collect_data_files("language_data", includes=["data/trie/en/*", "data/trie/und/*"]),
        *collect_data_files("transformers", True, includes=["**/*.py"]),
        ("../build/models/labse", "wordweft_resources/models/labse"),
        *copy_metadata("wordweft", recursive=True),  # the versions and the licences
    ],
)
if sys.platform == "linux":
    analysis.exclude_system_libraries(SYSTEM_LIBRARIES)
    # A memory stick can't hold links, and each library finds the others without them.
    analysis.datas = [entry for entry in analysis.datas if entry[2] != "SYMLINK"]

# One program is both the command line and the window. On Windows, a program that can print always
# gets a console, so the Start menu opens a twin that has none.
CONSOLES = {"wordweft": sys.platform != "darwin"}
if sys.platform == "win32":
    CONSOLES["wordweftw"] = False
modules = PYZ(analysis.pure)
# The twins keep their modules in files beside them. These are equal, so NSIS stores only one.
options = {"exclude_binaries": True, "icon": ICON, "append_pkg": len(CONSOLES) == 1}
programs = [
    EXE(modules, analysis.scripts, name=name, console=console, **options)
    for name, console in CONSOLES.items()
]
folder = COLLECT(*programs, used(analysis.binaries), used(analysis.datas), name="wordweft")
if sys.platform == "darwin":
    project = {
        "CFBundleTypeName": "Wordweft project",
        "CFBundleTypeExtensions": ["weft"],
        "CFBundleTypeRole": "Editor",
    }
    BUNDLE(
        folder,
        name="Wordweft.app",
        icon=ICON,
        version=version("wordweft"),
        info_plist={"CFBundleDocumentTypes": [project]},
    )
