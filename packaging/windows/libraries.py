"""Gives a Windows bundle the libraries that a new computer lacks, and none that Windows has.

PyInstaller takes whatever the builder's computer offers. A fault here shows only on another
computer, so every library that the bundle asks for is looked up.
"""

import os
import shutil
import sys
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

import pefile

RUNTIME = (
    *("concrt140.dll", "vcomp140.dll", "vcruntime140.dll", "vcruntime140_1.dll"),
    *("msvcp140.dll", "msvcp140_1.dll", "msvcp140_2.dll", "msvcp140_atomic_wait.dll"),
    "vcruntime140_threads.dll",
)
"""Microsoft's C++ runtime, which a program may carry with it."""
# Qt calls Windows' own ICU. Another build of it has other names for its functions, and stops Qt.
_NEVER_CARRIED = ("api-ms-win-*", "ucrtbase.dll", "icuuc.dll", "icudt??.dll", "icudt.dll")
_IN_WINDOWS = """
    advapi32 authz bcrypt bcryptprimitives combase comctl32 comdlg32 crypt32 d2d1 d3d11 d3d12 d3d9
    dbghelp dnsapi dwmapi dwrite dxgi gdi32 icuuc imagehlp imm32 iphlpapi kernel32 mpr mscms ncrypt
    netapi32 ntdll ole32 oleaut32 opengl32 pdh powrprof psapi rpcrt4 secur32 setupapi shell32
    shlwapi uiautomationcore user32 userenv uxtheme version winhttp winmm wintrust ws2_32 wtsapi32
"""
_IMPORTS = [pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]]


def finish(bundle: Path) -> None:
    """Leaves one C++ runtime: the first copy that is loaded serves all, and Qt's may be too old."""
    for path in _programs(bundle):
        if any(fnmatch(path.name.lower(), name) for name in (*RUNTIME, *_NEVER_CARRIED)):
            path.unlink()
    source = _runtime_folder()
    for name in RUNTIME:
        shutil.copyfile(source / name, bundle / "_internal" / name)
    if missing := sorted(_missing(bundle)):
        sys.exit("\n".join(["A new Windows computer would lack these libraries:", *missing]))


def _runtime_folder() -> Path:
    """A Python from conda has the runtime. For any other, it is where Microsoft installs it."""
    for folder in Path(sys.base_prefix), Path(os.environ["SYSTEMROOT"], "System32"):
        if all((folder / name).is_file() for name in RUNTIME):
            return folder
    sys.exit("Install the latest Microsoft Visual C++ Redistributable, and build again.")


def _programs(bundle: Path) -> list[Path]:
    return [path for path in bundle.rglob("*") if path.suffix.lower() in (".dll", ".exe", ".pyd")]


def _missing(bundle: Path) -> Iterator[str]:
    programs = _programs(bundle)
    known = {path.name.lower() for path in programs} | {f"{x}.dll" for x in _IN_WINDOWS.split()}
    for path in programs:
        with pefile.PE(path, fast_load=True) as program:
            program.parse_data_directories(_IMPORTS, import_dllnames_only=True)
            for entry in getattr(program, "DIRECTORY_ENTRY_IMPORT", ()):
                name = entry.dll.decode().lower()
                if name not in known and not name.startswith("api-ms-win-"):
                    yield f"{name}, for {path.relative_to(bundle)}"
