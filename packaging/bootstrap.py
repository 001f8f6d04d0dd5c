"""Install Wordweft into .venv, then run, test or bundle it.

    python3 packaging/bootstrap.py                  open the window
    python3 packaging/bootstrap.py ARGUMENT ...     run `wordweft ARGUMENT ...`
    python3 packaging/bootstrap.py test [--full]    lint, type-check and test
    python3 packaging/bootstrap.py bundle           build and test a bundle that needs no Python

Standard library only, in syntax that an older Python can read as far as the version check.
Standard output belongs to wordweft and the checks; everything else goes to standard error.
"""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING

ROOT = Path(__file__).resolve().parent.parent
sys.path += [str(ROOT / "core" / "wordweft")]
sys.path.insert(0, str(ROOT / "app"))

from wordweft_app.shell import system_packages  # noqa: E402

if TYPE_CHECKING:
    from wordweft import systems
else:
    import systems  # by itself, because the rest of its package needs the libraries

LONGEST_WINDOWS_CHECKOUT = 67
"""In a longer path, torch's deepest files would pass the 259 characters that Windows allows."""


def environment_folder() -> Path:
    if sys.platform == "win32" and len(str(ROOT)) > LONGEST_WINDOWS_CHECKOUT:
        name = hashlib.sha256(bytes(ROOT)).hexdigest()[:8]
        return Path(os.environ["LOCALAPPDATA"], "wordweft", f"venv-{name}")
    return ROOT / ".venv"


PINS = ROOT / "packaging" / "pins.txt"
VENV = environment_folder()
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
STAMP = VENV / "wordweft-installed"
PIP_INSTALL = (str(SCRIPTS / "python"), "-m", "pip", "install")

CHECKS = ("ruff check .", "ruff format --check .", "mypy", "lint-imports")
PYTEST = ("pytest", "-n", "2", "--dist", "loadfile")  # a file's tests share slow fixtures
DESKTOP_TOOLS = (
    *("Xvfb", "xdotool", "openbox", "rsvg-convert", "pdftoppm"),
    *("git", "gio", "update-mime-database", "update-desktop-database"),
)

DESKTOP_PACKAGES = {
    "apt-get": "xvfb xauth xdotool openbox librsvg2-bin poppler-utils "
    "git libglib2.0-bin shared-mime-info desktop-file-utils",
    "dnf": "xorg-x11-server-Xvfb xdotool openbox librsvg2-tools poppler-utils "
    "git glib2 shared-mime-info desktop-file-utils",
    "pacman": "xorg-server-xvfb xdotool openbox librsvg poppler "
    "git glib2 shared-mime-info desktop-file-utils",
}


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def set_up(*command: str | Path) -> None:
    """Run one step of the installation, leaving standard input and output to wordweft."""
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    if subprocess.call(
        command, cwd=ROOT, env=environment, stdin=subprocess.DEVNULL, stdout=sys.stderr
    ):
        sys.exit(f"Setup stopped because this command failed: {' '.join(map(str, command))}")


def is_own_environment() -> bool:
    """Whether this Python made .venv. The libraries in it suit no other."""
    if Path(sys.prefix).resolve() == VENV.resolve():
        return True
    try:
        text = (VENV / "pyvenv.cfg").read_text(encoding="utf-8", errors="replace")
    except OSError:
        return False
    settings = dict(re.findall(r"^(\w+) *= *(.*)$", text, re.MULTILINE))
    version = settings.get("version", "").split(".")[:2]
    home = Path(getattr(sys, "_base_executable", sys.executable)).parent
    is_same_version = version == [str(number) for number in sys.version_info[:2]]
    return is_same_version and Path(settings.get("home", "")).resolve() == home.resolve()


def install_cpu_torch() -> None:
    """Where it is the right build, and no build of this version is installed yet."""
    version = PINS.read_text().partition("\ntorch==")[2].partition("\n")[0]
    attempts = systems.cpu_torch_options(f"torch=={version}")
    if not attempts or any(VENV.glob(f"lib/*/site-packages/torch-{version}*.dist-info")):
        return
    say("This computer has no NVIDIA GPU, so it gets the small CPU build of PyTorch.")
    for options in attempts:
        command = [*PIP_INSTALL, *options]
        if not subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode:
            return
    say("That build can't be reached. The usual one works too, but it is several GB larger.")


def install(*, dev: bool) -> None:
    """Bring .venv up to date. The stamp is written last, so an interrupted install is redone."""
    # An editable install records the folder, so moving the checkout also outdates it.
    recipe = bytes(ROOT) + PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    digest = hashlib.sha256(recipe).hexdigest()
    wanted = {digest, "dev"} if dev else {digest}
    is_own = is_own_environment()
    if is_own and STAMP.exists() and wanted <= set(STAMP.read_text().split()):
        return
    STAMP.unlink(missing_ok=True)
    say(f"Installing Wordweft into {VENV}. The first time takes a few minutes.")
    if not is_own:
        set_up(sys.executable, "-m", "venv", "--clear", VENV)
    elif not any(SCRIPTS.glob("pip*")):
        set_up(sys.executable, "-m", "venv", VENV)
    install_cpu_torch()
    set_up(*PIP_INSTALL, "-c", PINS, "-e", ".[dev]" if dev else ".")
    STAMP.write_text(" ".join(wanted))


def provide(missing: list[str], packages: dict[str, str]) -> bool:
    """Print the command that installs what is missing, and run it if root. True when ready."""
    if not missing or sys.platform != "linux":
        return True
    say(system_packages.advice(missing, packages))
    commands = system_packages.install_commands(packages)
    if not commands or os.geteuid() != 0:
        return False
    say("Installing them now.")
    for command in commands:
        set_up(*command.split())
    return True


def provide_qt_libraries() -> bool:
    plugins = list(VENV.glob(f"lib/*/site-packages/{system_packages.XCB_PLUGIN}"))
    missing = system_packages.missing_libraries(plugins)
    return provide(missing, system_packages.packages_with(missing))


def ready_to_test(*, full: bool) -> bool:
    install(dev=True)
    tools = DESKTOP_TOOLS if full else ()
    has_qt = provide_qt_libraries()
    has_tools = provide([tool for tool in tools if not shutil.which(tool)], DESKTOP_PACKAGES)
    return has_qt and has_tools


def test(pytest_arguments: list[str]) -> int:
    """Run every check, even after one fails, so that a single run reports everything."""
    if not ready_to_test(full="--full" in pytest_arguments):
        return 1
    environment = {**os.environ, "PATH": os.pathsep.join([str(SCRIPTS), *os.get_exec_path()])}
    failed = []
    for tool, *arguments in [*map(str.split, CHECKS), [*PYTEST, *pytest_arguments]]:
        title = " ".join([tool, *arguments])
        say(f"== {title}")
        if subprocess.call([SCRIPTS / tool, *arguments], cwd=ROOT, env=environment):
            failed.append(title)
    say(f"Failed: {', '.join(failed)}" if failed else "All checks passed.")
    return 1 if failed else 0


def bundle() -> int:
    if not ready_to_test(full=True):
        return 1
    return subprocess.call([SCRIPTS / "python", ROOT / "packaging" / "bundle.py"])


def launch(arguments: list[str]) -> int:
    """Hand over to wordweft, in the caller's working directory."""
    install(dev=False)
    uses_qt = not arguments or arguments[0] == "figure" or Path(arguments[0]).is_file()
    # With no display, go on regardless: wordweft then says what works without one.
    if uses_qt and not provide_qt_libraries() and os.environ.get("DISPLAY"):
        return 1
    command = [str(SCRIPTS / "wordweft"), *arguments]
    if os.name != "nt":  # on Windows, exec returns to the shell at once and loses the exit code
        os.execv(command[0], command)
    return subprocess.call(command)


def main(arguments: list[str]) -> int:
    lack = systems.lack()
    if lack:
        say(lack)
        return 1
    try:
        if arguments == ["bundle"]:
            return bundle()
        return test(arguments[1:]) if arguments[:1] == ["test"] else launch(arguments)
    except OSError as error:
        say(f"{error}\nIf {VENV} is damaged, delete it and try again.")
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
