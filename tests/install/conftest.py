"""Wordweft as a user has it: installed away from the checkout, on a computer with no network."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
PINS = ("-c", ROOT / "packaging/pins.txt")
NO_NETWORK = ("unshare", "--net", "--map-root-user")


def without_checkout():
    return {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}


@dataclass(frozen=True)
class Computer:
    """One installation, with a home of its own and no model yet."""

    command: tuple
    home: Path

    @property
    def environment(self):
        places = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME")
        places += ("HOME", "HF_HUB_CACHE", "WIN_PD_OVERRIDE_LOCAL_APPDATA")
        return without_checkout() | {name: str(self.home / name.lower()) for name in places}

    def run(self, *arguments, status=0):
        """Gives the output, or for a command that should fail, its message."""
        result = subprocess.run(
            [*self.command, *map(str, arguments)],
            cwd=self.home,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=600,
        )
        assert (result.returncode, "Traceback" in result.stderr) == (status, False), result.stderr
        return result.stderr if status else result.stdout


def pip(*arguments, prefix=()):
    command = [*prefix, sys.executable, "-m", "pip", *arguments]
    subprocess.run(command, env=without_checkout(), check=True)


def install(folder, *arguments, prefix=()):
    """Gives the `wordweft` command of a new, empty environment."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    pip("--python", folder, "install", "--no-compile", *PINS, *arguments, prefix=prefix)
    return folder / SCRIPTS / "wordweft"


@pytest.fixture(scope="session")
def installs(tmp_path_factory, no_network):
    """Both at once, since each takes a core for a while."""
    folder = tmp_path_factory.mktemp("installs")

    def from_wheels():
        pip("wheel", *PINS, "--wheel-dir", wheels := folder / "wheels", ROOT)
        arguments = "--no-index", "--find-links", wheels, "wordweft"
        return install(folder / "wheel", *arguments, prefix=no_network)

    with ThreadPoolExecutor() as pool:
        git = pool.submit(install, folder / "git", f"git+{ROOT.as_uri()}")
        yield {"wheel": pool.submit(from_wheels), "git": git}
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def wheel(installs):
    return installs["wheel"].result()


@pytest.fixture(scope="session")
def git(installs):
    if not (ROOT / ".git").exists():
        pytest.skip("this is no git checkout")
    return installs["git"].result()


@pytest.fixture(scope="session")
def bundle():
    if "WORDWEFT_BUNDLE" not in os.environ:
        pytest.skip("packaging/bundle.py builds the bundle, and then runs this")
    return Path(os.environ["WORDWEFT_BUNDLE"])


@pytest.fixture(scope="session")
def wine():
    """The checkout, run by Windows' Python."""
    if "WORDWEFT_UNDER_WINE" not in os.environ:
        pytest.skip("packaging/under_wine.py runs this")
    return Path(os.environ["WORDWEFT_UNDER_WINE"])


@pytest.fixture(scope="session")
def no_network():
    """What to put before a command. Only Linux can take the network from one program."""
    if shutil.which("unshare") and subprocess.call([*NO_NETWORK, "true"]) == 0:
        return NO_NETWORK
    return ()


def read_only(folder):
    """What to put before a command, so that it finds a folder as on a locked memory stick."""
    script = 'mount --bind -o ro "$0" "$0" && exec "$@"'
    return "unshare", "--mount", "sh", "-c", script, folder


@pytest.fixture
def computer(request, no_network, tmp_path):
    """Its parameter names the kind of installation."""
    (home := tmp_path / "భాష home").mkdir()
    program = request.getfixturevalue(request.param)
    stick = read_only(program.parent) if no_network and request.param == "bundle" else ()
    yield Computer((*no_network, *stick, program), home)
    shutil.rmtree(home)  # models are too large to leave for pytest
