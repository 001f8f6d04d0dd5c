"""Windows programs on Linux: a new Wine, in a Debian of its own, with Windows' build of Python.

Everything is kept in one folder. Each command runs in a sandbox that has no network and ends with
it, so that no process of Wine's is left behind.
"""

import os
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PINS = ROOT / "packaging/pins.txt"
TOOLS = ("debootstrap", "bwrap", "micromamba")
_DEBIAN = "trixie"  # Wine 8, in the Debian before it, can't run Qt 6
_PACKAGES = "wine,wine64,fonts-dejavu-core,nsis"
_PYTHON = "3.11"
_SYSTEM = "drive_c/windows/system32"
_PARTS_OF_WINDOWS = ("ucrtbase.dll", "icuuc.dll", "icudt78.dll")
"""Windows 10 has these. Wine has no ICU, without which Qt does not load."""
_ONLY_FOR_LINUX = ("PYTHON", "SSL_", "TMPDIR", "HF_HUB_ETAG_TIMEOUT")
"""How the names of the variables begin that are kept from Windows."""
_ENVIRONMENT = {
    "PATH": "/usr/bin",
    "LANG": "C.UTF-8",
    "XDG_RUNTIME_DIR": "/tmp",
    "WINEDEBUG": os.environ.get("WINEDEBUG", "-all"),
    # Thot crashes with Wine's own C++ runtime. The next three would ask to add things to Linux,
    # and the manager of drives makes every `stat` seven times as slow.
    "WINEDLLOVERRIDES": "ucrtbase,msvcp140,vcomp140,vcruntime140,vcruntime140_1=n,b;"
    "mscoree,mshtml,winemenubuilder.exe,mountmgr.sys=",
    "KMP_AFFINITY": "disabled",  # OpenMP asks about the cores in a way that Wine can't answer
    "HF_HUB_DISABLE_SYMLINKS": "1",  # Wine says that it has made a link, and makes none
}
_LAUNCHER = """#!/bin/sh
unset QT_QPA_PLATFORM
# The tests move the user's data with this, and it counts only if it names a drive.
data=$WIN_PD_OVERRIDE_LOCAL_APPDATA
export WIN_PD_OVERRIDE_LOCAL_APPDATA="${data:+Z:$data}"
"""


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


@dataclass(frozen=True)
class Wine:
    """One Windows computer. Only the one named `developer` has Python."""

    folder: Path
    name: str = "developer"
    user: str = "భాష user"
    """The user's folder gets this name. Its letters are not in Windows' Western code page."""

    @property
    def prefix(self) -> Path:
        return self.folder / self.name

    @property
    def python(self) -> Path:
        return self.folder / "python/python.exe"

    @property
    def user_folder(self) -> Path:
        return self.prefix / "drive_c/users" / self.user

    @property
    def installed(self) -> Path:
        return self.user_folder / "AppData/Local/Programs/Wordweft"

    def sandbox(self) -> list[str]:
        """What to put before a command of that Debian."""
        debian, models = self.folder / "debian", Path.home() / ".cache/huggingface"
        words: list[str | Path] = ["bwrap", "--unshare-pid", "--unshare-net", "--die-with-parent"]
        words += ["--cap-drop", "ALL", "--dev", "/dev", "--proc", "/proc", "--tmpfs", "/tmp"]
        words += ["--ro-bind", "/sys", "/sys"]
        for name in ("usr", "etc", "var", "bin", "lib", "lib64"):
            words += ["--ro-bind", (debian / name).resolve(), f"/{name}"]
        for path in (models, ROOT.parent / "shared", Path("/tmp/.X11-unix")):
            words += ["--ro-bind-try", path, path]
        for path in (ROOT, self.folder):
            words += ["--bind", path, path]
        variables = _ENVIRONMENT | {"WINEPREFIX": str(self.prefix), "HOME": str(self.folder)}
        variables["USER"] = self.user
        if self.name == "developer":
            python, sources = self.python.parent, ("core", "app", "resources")
            variables["WINEPATH"] = ";".join(map(windows_path, [python, python / "Library/bin"]))
            variables["PYTHONPYCACHEPREFIX"] = windows_path(self.folder / "bytecode")
            variables["PYTHONPATH"] = ";".join(windows_path(ROOT / name) for name in sources)
        for name in os.environ:
            if name.startswith(_ONLY_FOR_LINUX):
                words += ["--unsetenv", name]
        for name, value in variables.items():
            words += ["--setenv", name, value]
        return [str(word) for word in words]

    def command(self, *words: str | Path) -> list[str]:
        """Runs a Windows program, and then lets Wine save its registry."""
        stop = "" if words[0] == "start" else "wineserver -k;"  # `start` leaves its program running
        script = f'wine "$@"; status=$?; {stop} wineserver -w; exit $status'
        return [*self.sandbox(), "sh", "-c", script, "wine", *map(str, words)]

    def call(self, *words: str | Path) -> int:
        return subprocess.call(self.command(*words), cwd=ROOT)

    def launcher(self, script: Path, *words: str | Path) -> Path:
        """Writes a Linux program that stands for a Windows one."""
        script.write_text(f'{_LAUNCHER}exec {shlex.join(self.command(*words))} "$@"\n', "utf-8")
        script.chmod(0o755)
        return script

    def set_up(self) -> None:
        """Does the steps that are not done yet. The first needs root."""
        if missing := [tool for tool in TOOLS if not shutil.which(tool)]:
            sys.exit(f"Install these first: {', '.join(missing)}.")
        self.folder.mkdir(parents=True, exist_ok=True)
        debian, python = self.folder / "debian", self.python.parent
        if not (debian / "usr/bin/makensis").exists() or (debian / "debootstrap").exists():
            _run("debootstrap", "--variant=minbase", f"--include={_PACKAGES}", _DEBIAN, debian)
        if not self.python.exists():
            packages = f"python={_PYTHON}", "vc14_runtime", "vcomp14", "icu=78"
            options = "--yes", "--platform", "win-64", "--channel", "conda-forge"
            _run("micromamba", "create", *options, "--prefix", python, *packages)
            shutil.rmtree(python / "lib")  # Linux's layout, which Wine would confuse with Lib
        if not self.prefix.exists():
            _run(*self.command("wineboot", "--init"))
            for name in _PARTS_OF_WINDOWS:
                shutil.copyfile(python / "Library/bin" / name, self.prefix / _SYSTEM / name)
            # Qt would convert the screen's colour profile with a function that Wine lacks.
            shutil.rmtree(self.prefix / _SYSTEM / "spool/drivers/color")
        self._install_libraries()

    def _install_libraries(self) -> None:
        stamp, pins = self.folder / "installed-pins.txt", PINS.read_text("utf-8").splitlines()
        done = stamp.read_text("utf-8").splitlines() if stamp.exists() else []
        if wanted := [pin for pin in pins if pin not in done and not pin.startswith("#")]:
            target = "--target", self.python.parent / "Lib/site-packages", "--upgrade"
            system = "--platform", "win_amd64", "--python-version", _PYTHON
            options = "--only-binary", ":all:", "--no-deps", "--no-compile"
            _run(sys.executable, "-m", "pip", "install", *target, *system, *options, *wanted)
            stamp.write_text("\n".join(pins), "utf-8")
        # Wordweft runs from the checkout, but it needs the list of its version and its libraries.
        copy = self.folder / "installed-pyproject.toml"
        if not copy.exists() or copy.read_bytes() != (ROOT / "pyproject.toml").read_bytes():
            site = windows_path(self.python.parent / "Lib/site-packages")
            for old in self.python.parent.glob("Lib/site-packages/wordweft-*.dist-info"):
                shutil.rmtree(old)
            code = f"import hatchling.build as b; b.prepare_metadata_for_build_wheel({site!r})"
            _run(*self.command(self.python, "-c", code))
            shutil.copyfile(ROOT / "pyproject.toml", copy)


def _run(*command: str | Path) -> None:
    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, env=os.environ):
        sys.exit(f"Set-up stopped because {command[0]} failed.")
