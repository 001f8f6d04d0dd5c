"""Wordweft as a user has it: installed away from the checkout, on a computer with no network."""

import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
PINS = ("-c", ROOT / "packaging/pins.txt")
NO_NETWORK = ("unshare", "--net", "--map-root-user")
PATIENCE = 180


def without_checkout():
    return {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}


@dataclass(frozen=True)
class Computer:
    """One installation, with a home of its own and no model yet."""

    command: tuple
    home: Path

    @property
    def environment(self):
        places = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "HF_HUB_CACHE")
        places += ("WIN_PD_OVERRIDE_LOCAL_APPDATA",)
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


@dataclass(frozen=True)
class Screen:
    """A real display, worked from outside as a person would."""

    environment: dict

    @contextmanager
    def showing(self, computer, *files):
        command, environment = [*computer.command, *files], computer.environment | self.environment
        with (
            (log := computer.home / "window.log").open("wb") as errors,
            running(command, cwd=computer.home, env=environment, stderr=errors) as window,
        ):
            try:
                yield
                self.press("ctrl+q")
                assert window.wait(PATIENCE) == 0
            finally:
                assert "Traceback" not in (logged := log.read_text(errors="replace")), logged

    @property
    def window(self):
        return self._do("getactivewindow")

    def press(self, *keys):
        self._do("key", "--delay", "100", *keys)

    def type(self, text):
        self._do("type", str(text))

    def wait_for(self, title):
        self.wait(lambda: self._title().startswith(title))

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"stuck at the window “{self._title()}”"
            time.sleep(0.2)

    def _title(self):
        return self._do("getactivewindow", "getwindowname")

    def _do(self, *words):
        environment = os.environ | self.environment
        result = subprocess.run(["xdotool", *words], env=environment, capture_output=True)
        return result.stdout.decode()


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture
def screen():
    if not shutil.which("Xvfb"):
        pytest.skip("needs Xvfb, xdotool and openbox")
    with ExitStack() as stack:
        size = "-screen", "0", "1366x768x24"
        server = stack.enter_context(running(["Xvfb", "-displayfd", "1", *size]))
        display = {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
        manager = running(["openbox", "--startup", "echo ready"], env=os.environ | display)
        stack.enter_context(manager).stdout.readline()
        yield Screen(display)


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
def no_network():
    """What to put before a command. Only Linux can take the network from one program."""
    if shutil.which("unshare") and subprocess.call([*NO_NETWORK, "true"]) == 0:
        return NO_NETWORK
    return ()


@pytest.fixture
def computer(request, no_network, tmp_path):
    """Its parameter names the kind of installation."""
    (home := tmp_path / "భాష home").mkdir()
    yield Computer((*no_network, request.getfixturevalue(request.param)), home)
    shutil.rmtree(home)  # models are too large to leave for pytest
