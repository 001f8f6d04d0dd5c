"""bootstrap.py, run as a process in a checkout where every program it calls is a stub."""

import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

PACKAGING = Path(__file__).parent.parent / "packaging"
CHECKS = ["ruff check .", "ruff format --check .", "mypy", "lint-imports"]
PYTEST = "pytest -n 2 --dist loadfile"
HOME, VERSION = Path(sys._base_executable).parent, "{}.{}".format(*sys.version_info)
LACKS_CURSOR = r"printf '\tlibxcb-cursor.so.0 => not found\n\tlibc.so.6 => /lib/libc.so.6\n'"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stubs imitate Linux")


@dataclass(frozen=True)
class Checkout:
    root: Path

    def stub(self, path: str, body: str = "") -> None:
        """Write a program that logs its command line, then runs `body`."""
        program = self.root / path
        program.parent.mkdir(parents=True, exist_ok=True)
        program.write_text(f'#!/bin/sh\necho {program.name} "$@" >> "{self.root}/log"\n{body}\n')
        program.chmod(0o755)

    def run(
        self, *arguments: str, uid: int = 1000, display: str = ":1", prelude: str = "pass"
    ) -> subprocess.CompletedProcess[str]:
        (self.root / "log").write_text("")
        driver = (
            f"import os, runpy, sys; os.geteuid = lambda: {uid}; {prelude}; "
            f"runpy.run_path({str(self.root / 'packaging/bootstrap.py')!r}, run_name='__main__')"
        )
        return subprocess.run(
            [sys.executable, "-c", driver, *arguments],
            cwd=self.root.parent,
            env={"PATH": str(self.root / "system"), "DISPLAY": display},
            input="typed\n",
            capture_output=True,
            text=True,
            check=False,
        )

    def calls(self, *programs: str) -> list[str]:
        """The last run's command lines for these programs, in order."""
        lines = (self.root / "log").read_text().splitlines()
        return [line for line in lines if line.split()[0] in programs]


@pytest.fixture
def checkout(tmp_path: Path) -> Checkout:
    checkout = Checkout(tmp_path / "my checkout")
    shutil.copytree(PACKAGING, checkout.root / "packaging")
    shutil.copytree(PACKAGING.parent / "app", checkout.root / "app")
    (checkout.root / "core/wordweft").mkdir(parents=True)
    shutil.copy(PACKAGING.parent / "core/wordweft/systems.py", checkout.root / "core/wordweft")
    (checkout.root / "pyproject.toml").touch()
    for tool in ("pip", "wordweft", "ruff", "mypy", "lint-imports", "pytest"):
        checkout.stub(f".venv/bin/{tool}")
    checkout.stub(".venv/bin/python", "read -r line; echo Collecting")
    checkout.stub(".venv/lib/python3.11/site-packages/PySide6/Qt/plugins/platforms/libqxcb.so")
    (checkout.root / ".venv/pyvenv.cfg").write_text(f"home = {HOME}\nversion = {VERSION}.0\n")
    checkout.stub("system/nvidia-smi")
    checkout.stub("system/ldd")
    checkout.stub("system/apt-get")
    return checkout


def test_wordweft_gets_the_arguments_folder_streams_and_exit_code(checkout: Checkout) -> None:
    checkout.stub(".venv/bin/wordweft", 'read -r line; echo "$line|$2|$PWD"; exit 2')
    result = checkout.run("align", "my text.tsv")
    assert result.returncode == 2
    assert result.stdout == f"typed|my text.tsv|{checkout.root.parent}\n"
    assert "Collecting" in result.stderr


@pytest.mark.parametrize("changed", ["pyproject.toml", "packaging/pins.txt"])
def test_it_installs_again_only_after_a_change(checkout: Checkout, changed: str) -> None:
    install = [f"python -m pip install -c {checkout.root}/packaging/pins.txt -e ."]
    checkout.run()
    assert checkout.calls("python") == install
    assert checkout.run().stderr == ""
    assert checkout.calls("python", "wordweft") == ["wordweft"]
    (checkout.root / changed).write_text("# changed")
    checkout.run()
    assert checkout.calls("python") == install


def test_an_unfinished_install_is_redone(checkout: Checkout) -> None:
    checkout.run()
    checkout.stub(".venv/bin/python", "exit 1")
    result = checkout.run("test")
    assert result.returncode == 1
    assert "Setup stopped" in result.stderr
    assert not checkout.calls("pytest")
    checkout.stub(".venv/bin/python")
    checkout.run()
    assert checkout.calls("python")


def test_a_venv_without_pip_is_made_again(checkout: Checkout) -> None:
    (checkout.root / ".venv/bin/pip").unlink()
    checkout.stub("system/python3")
    checkout.run(prelude="sys.executable = 'python3'")
    assert checkout.calls("python3") == [f"python3 -m venv {checkout.root}/.venv"]


def test_the_dev_extra_is_installed_once_and_only_for_tests(checkout: Checkout) -> None:
    checkout.run()
    checkout.run("test")
    assert checkout.calls("python")[0].endswith("-e .[dev]")
    for arguments in ([], ["test"]):
        checkout.run(*arguments)
        assert not checkout.calls("python")


@pytest.mark.parametrize("status", [0, 1])
def test_every_check_runs_and_any_failure_counts(checkout: Checkout, status: int) -> None:
    checkout.stub(".venv/bin/mypy", f"exit {status}")
    checkout.stub(".venv/bin/pytest", "test -f pyproject.toml")
    result = checkout.run("test")
    assert checkout.calls("ruff", "mypy", "lint-imports", "pytest") == [*CHECKS, PYTEST]
    assert result.returncode == status
    assert result.stderr.endswith("Failed: mypy\n" if status else "All checks passed.\n")


def test_the_full_tests_need_a_desktop(checkout: Checkout) -> None:
    assert checkout.run("test", "--full").returncode == 1
    assert not checkout.calls("apt-get", "pytest")
    assert checkout.run("test", "--full", uid=0).returncode == 0
    update, install, tests = checkout.calls("apt-get", "pytest")
    assert (update, tests) == ("apt-get update", f"{PYTEST} --full")
    assert {"xvfb", "xdotool", "openbox", "librsvg2-bin", "poppler-utils"} <= set(install.split())


def test_a_bundle_is_built_only_where_it_can_be_tested(checkout: Checkout) -> None:
    assert checkout.run("bundle").returncode == 1
    assert "bundle.py" not in checkout.calls("python")[-1]
    assert checkout.run("bundle", uid=0).returncode == 0
    assert checkout.calls("python") == [f"python {checkout.root}/packaging/bundle.py"]


@pytest.mark.parametrize(
    ("manager", "advice"),
    [
        ("apt-get", "sudo apt-get update && sudo apt-get install .* libxcb-cursor0"),
        ("dnf", "sudo dnf install .* xcb-util-cursor"),
        ("pacman", "sudo pacman -S .* xcb-util-cursor"),
        ("unknown", "with your package manager"),
    ],
)
def test_a_user_is_told_how_to_install_qt(checkout: Checkout, manager: str, advice: str) -> None:
    checkout.stub("system/ldd", LACKS_CURSOR)
    (checkout.root / "system/apt-get").unlink()
    checkout.stub(f"system/{manager}")
    result = checkout.run()
    assert result.returncode == 1
    assert "Missing from this system: libxcb-cursor.so.0.\n" in result.stderr
    assert re.search(advice, result.stderr)
    assert not checkout.calls(manager, "wordweft")


@pytest.mark.parametrize(
    ("argument", "uses_qt"),
    [("text.weft", True), ("figure", True), ("align", False), ("--help", False)],
)
def test_root_gets_qt_only_when_needed(checkout: Checkout, argument: str, uses_qt: bool) -> None:
    checkout.stub("system/ldd", LACKS_CURSOR)
    (checkout.root.parent / "text.weft").touch()
    checkout.run(argument, uid=0)
    assert bool(checkout.calls("apt-get")) == uses_qt
    assert checkout.calls("apt-get", "wordweft")[-1] == f"wordweft {argument}"


def test_with_no_display_wordweft_still_gets_to_say_so(checkout: Checkout) -> None:
    checkout.stub("system/ldd", LACKS_CURSOR)
    checkout.run(display="")
    assert checkout.calls("wordweft") == ["wordweft"]


MAC = "sys.platform = 'darwin'; platform.mac_ver = lambda: ('{}',); platform.machine = lambda: '{}'"
WINDOWS = "sys.platform = 'win32'; sysconfig.get_platform = lambda: '{}'"
PRETEND = "import ctypes, platform, shutil, subprocess, sysconfig; sysconfig.get_config_vars(); "


@pytest.mark.parametrize(
    ("system", "reason"),
    [
        ("sys.version_info = (3, 10, 0)", "Python 3.11 to 3.14, and this is Python 3.10."),
        ("sys.version_info = (3, 15, 0)", "Python 3.11 to 3.14, and this is Python 3.15."),
        ("sysconfig.get_config_vars()['Py_GIL_DISABLED'] = 1", "free-threaded"),
        ("platform.machine = lambda: 'aarch64'", "an Intel or AMD processor"),
        ("platform.libc_ver = lambda: ('glibc', '2.31')", "glibc 2.34 or newer"),
        ("platform.libc_ver = lambda: ('', '')", "glibc 2.34 or newer"),
        ("sys.platform = 'freebsd14'", "Linux, macOS or Windows"),
        (MAC.format("15.1", "x86_64"), "Apple silicon"),
        (MAC.format("13.6", "arm64"), "macOS 14 or newer, and this is macOS 13.6."),
        (WINDOWS.format("win-arm64"), "not win-arm64"),
        (WINDOWS.format("win32"), "64-bit Python"),
        (WINDOWS.format("win-amd64"), "Visual C++ runtime"),
    ],
)
def test_an_unsupported_system_is_refused_in_one_sentence(checkout, system, reason) -> None:
    result = checkout.run(prelude=f"{PRETEND}os.environ['LOCALAPPDATA'] = '.'; {system}")
    assert (result.returncode, result.stderr.count("\n"), reason in result.stderr) == (1, 1, True)
    assert not checkout.calls("python")


def test_a_new_mac_gets_the_usual_torch(checkout: Checkout) -> None:
    (checkout.root / "system/nvidia-smi").unlink()
    assert checkout.run(prelude=PRETEND + MAC.format("14.0", "arm64")).returncode == 0
    assert len(checkout.calls("python")) == 1


def test_a_deep_checkout_on_windows_has_its_environment_in_a_short_path(checkout: Checkout) -> None:
    checkout.stub("system/python3", "exit 1")
    (deep := checkout.root / ("deep" * 17)).mkdir()
    for name in ("packaging", "app", "core", "pyproject.toml", "system"):
        (checkout.root / name).rename(deep / name)
    windows = f"{WINDOWS.format('win-amd64')}; ctypes.CDLL = str; sys.executable = 'python3'"
    Checkout(deep).run(prelude=f"{PRETEND}os.environ['LOCALAPPDATA'] = '/local'; {windows}")
    (call,) = checkout.calls("python3")
    assert re.fullmatch(r"python3 -m venv --clear /local/wordweft/venv-\w{8}", call)


@pytest.mark.parametrize(
    "made_by", [f"home = {HOME}\nversion = 3.9.2", f"home = /other\nversion = {VERSION}.0", ""]
)
def test_a_venv_of_another_python_is_made_again(checkout: Checkout, made_by: str) -> None:
    checkout.run()
    (checkout.root / ".venv/pyvenv.cfg").write_text(made_by)
    checkout.stub("system/python3")
    checkout.run(prelude="sys.executable = 'python3'")
    made, installed = checkout.calls("python3", "python")
    assert (made, installed[-4:]) == (f"python3 -m venv --clear {checkout.root}/.venv", "-e .")


def test_a_real_venv_of_this_python_is_kept(checkout: Checkout, tmp_path: Path) -> None:
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "real"], check=True)
    shutil.copy(tmp_path / "real/pyvenv.cfg", checkout.root / ".venv")
    checkout.stub("system/python3")
    checkout.run(prelude="sys.executable = 'python3'")
    assert not checkout.calls("python3")


@pytest.mark.skipif(Path("/dev/nvidiactl").exists(), reason="this computer has a GPU")
@pytest.mark.parametrize(
    ("refused", "tries", "warned"),
    [("nothing", 1, False), ("*+cpu", 2, False), ("*+cpu*", 2, True)],
)
def test_without_a_gpu_the_small_torch_comes_first(checkout, refused, tries, warned) -> None:
    (checkout.root / "system/nvidia-smi").unlink()
    checkout.stub(".venv/bin/python", f'case "$*" in {refused}) exit 1;; esac')
    result = checkout.run()
    *torch, rest = checkout.calls("python")
    assert torch[0] == "python -m pip install --no-deps torch==2.13.0+cpu"
    assert ["--index-url" in call for call in torch] == [False, True][:tries]
    assert (result.returncode, rest[-4:], "several GB" in result.stderr) == (0, "-e .", warned)


def test_a_torch_that_the_user_installed_stays(checkout: Checkout) -> None:
    (checkout.root / "system/nvidia-smi").unlink()
    (checkout.root / ".venv/lib/python3.11/site-packages/torch-2.13.0+rocm.dist-info").mkdir()
    checkout.run()
    assert len(checkout.calls("python")) == 1


def test_every_pin_is_an_exact_public_version() -> None:
    pins = re.findall(r"^[^#\n].*", (PACKAGING / "pins.txt").read_text(), re.MULTILINE)
    assert "torch==2.13.0" in pins
    assert [pin for pin in pins if not re.fullmatch(r"[\w.-]+==[\w.]+", pin)] == []
