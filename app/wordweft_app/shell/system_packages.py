"""The libraries that Qt needs from a Linux system, and the commands that install them.

packaging/bootstrap.py uses this before anything is installed: keep to the standard library, in
syntax that an older Python can read.
"""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

XCB_PLUGIN = "PySide6/Qt/plugins/platforms/libqxcb.so"
_INSTALLERS = {
    "apt-get": ("apt-get update", "apt-get install -y --no-install-recommends"),
    "dnf": ("dnf install -y",),
    "pacman": ("pacman -S --needed --noconfirm",),
}
_PACKAGES = {  # for each installer, in their order
    "libdbus-1": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libEGL": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libfontconfig": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libfreetype": ("libfreetype6", "freetype", "freetype2"),
    "libGL": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libglib-2.0": ("libglib2.0-0", "glib2", "glib2"),
    "libgthread-2.0": ("libglib2.0-0", "glib2", "glib2"),
    "libX11": ("libx11-6", "libX11", "libx11"),
    "libX11-xcb": ("libx11-xcb1", "libX11-xcb", "libx11"),
    "libxcb": ("libxcb1", "libxcb", "libxcb"),
    "libxcb-cursor": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image": ("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-randr": ("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-render": ("libxcb-render0", "libxcb", "libxcb"),
    "libxcb-render-util": ("libxcb-render-util0", "xcb-util-renderutil", "xcb-util-renderutil"),
    "libxcb-shape": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-shm": ("libxcb-shm0", "libxcb", "libxcb"),
    "libxcb-sync": ("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-util": ("libxcb-util1", "xcb-util", "xcb-util"),
    "libxcb-xfixes": ("libxcb-xfixes0", "libxcb", "libxcb"),
    "libxcb-xkb": ("libxcb-xkb1", "libxcb", "libxcb"),
    "libxkbcommon": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    "libxkbcommon-x11": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
}
_UNLOADABLE = re.compile(r"(\S+) => not found|loading shared libraries: (?:.*/)?(\S+):")


def missing_libraries(plugins: list[Path]) -> list[str]:
    """ldd follows a plugin into QtGui and everything else that it loads."""
    if not plugins or not shutil.which("ldd"):
        return []
    environment = {**os.environ, "LC_ALL": "C"}
    if bundled := getattr(sys, "_MEIPASS", None):
        environment["LD_LIBRARY_PATH"] = bundled
    done = subprocess.run(
        ["ldd", *plugins], capture_output=True, text=True, env=environment, check=False
    )
    return sorted({"".join(name) for name in _UNLOADABLE.findall(done.stdout + done.stderr)})


def packages_with(libraries: list[str]) -> dict[str, str]:
    """By installer. A library that is not in the table comes with one that is."""
    names = [library.partition(".so")[0] for library in libraries]
    wanted = names if set(names) <= set(_PACKAGES) else list(_PACKAGES)
    return {
        installer: " ".join(sorted({_PACKAGES[name][column] for name in wanted}))
        for column, installer in enumerate(_INSTALLERS)
    }


def install_commands(packages: dict[str, str]) -> list[str]:
    """For this system's installer; none if it has another."""
    installer = next(filter(shutil.which, _INSTALLERS), None)
    if installer is None:
        return []
    *preparation, install = _INSTALLERS[installer]
    return [*preparation, f"{install} {packages[installer]}"]


def advice(missing: list[str], packages: dict[str, str]) -> str:
    lack = f"Missing from this system: {', '.join(missing)}."
    if not (commands := install_commands(packages)):
        return f"{lack}\nInstall them with your package manager, then try again."
    prefix = "sudo " if os.geteuid() else ""
    return f"{lack}\nInstall them with:\n  " + " && ".join(prefix + each for each in commands)


def qt_advice() -> str:
    """What to install, if the Qt of this Python lacks a library."""
    plugins = [Path(folder, XCB_PLUGIN) for folder in sys.path]
    missing = missing_libraries([plugin for plugin in plugins if plugin.exists()][:1])
    return advice(missing, packages_with(missing)) if missing else ""
