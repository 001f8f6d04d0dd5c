"""What the Windows installer has done, on a new Windows under Wine. The last test uninstalls it."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

from wordweft_resources import SAMPLES

ROOT = Path(__file__).parents[2]
MENU_ENTRY = "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Wordweft.lnk"
MODEL = "_internal/wordweft_resources/models/labse/model.safetensors"

pytestmark = [
    pytest.mark.full,
    pytest.mark.skipif(
        "WORDWEFT_INSTALLED_UNDER_WINE" not in os.environ,
        reason="packaging/under_wine.py installs Wordweft, and then runs this",
    ),
    pytest.mark.parametrize("computer", ["bundle"], indirect=True),
]


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path, str(ROOT / "packaging")])
    folder = Path(os.environ["WORDWEFT_INSTALLED_UNDER_WINE"])
    return import_module("windows.wine").Wine(folder, "user")


@pytest.fixture
def without_model(windows):
    return import_module("windows.installer").outputs(ROOT / "dist")[1]


def double_click(windows, computer):
    program = windows.launcher(computer.home / "double-click", "start", "/unix")
    return replace(computer, command=(program,))


def batch(windows, computer, *lines):
    """The lines run together, so that each program can see the others' open files."""
    (script := computer.home / "script.bat").write_text("\r\n".join(["@echo off", *lines]))
    command = windows.command("cmd", "/c", script.name)
    done = subprocess.run(command, cwd=computer.home, capture_output=True, stdin=subprocess.DEVNULL)
    return done.stdout.decode(errors="replace")


def test_the_computer_has_no_python_and_finds_the_command(computer, windows):
    assert list(windows.prefix.glob("drive_c/**/python*.exe")) == []
    assert "Python" not in (said := batch(windows, computer, "python -V", "wordweft --version"))
    assert "wordweft " in said


def test_the_start_menu_opens_the_window(computer, windows, without_model, screen):
    """On another computer, since Wine's shortcuts lose all letters but the Western ones."""
    windows = replace(windows, name="western", user="café user")
    shutil.rmtree(windows.prefix, ignore_errors=True)
    windows.set_up()
    assert windows.call(without_model, "/S") == 0
    with screen.showing(double_click(windows, computer), windows.user_folder / MENU_ENTRY):
        screen.wait_for("Wordweft")


def test_a_double_click_opens_a_project(computer, windows, screen):
    # Windows joins the user's file types with the computer's. Wine reads only the computer's.
    batch(windows, computer, r"reg copy HKCU\Software\Classes HKLM\Software\Classes /s /f")
    project = shutil.copyfile(next(SAMPLES.glob("*.weft")), computer.home / "నా కథ.weft")
    with screen.showing(double_click(windows, computer), project):
        screen.wait_for("నా కథ")


def test_nothing_is_replaced_while_wordweft_runs(computer, windows, without_model):
    before = (windows.installed / "wordweft.exe").stat()
    shutil.copy(SAMPLES / "en-te.tsv", computer.home)
    (computer.home / "setup.exe").symlink_to(without_model)
    lines = (
        "start /b wordweft align en-te.tsv",
        "start /wait setup.exe /S",
        "echo ended %errorlevel%",
    )
    assert "ended 2" in batch(windows, computer, *lines)
    assert (windows.installed / "wordweft.exe").stat().st_ctime == before.st_ctime


def test_an_upgrade_without_the_model_keeps_the_model(computer, windows, without_model):
    (outdated := windows.installed / "_internal/outdated.dll").touch()
    assert windows.call(without_model, "/S") == 0
    assert not outdated.exists()
    assert (windows.installed / MODEL).is_file()
    assert "This is the small LaBSE" in computer.run("models")
    assert batch(windows, computer, r"reg query HKCU\Environment /v Path").count("Wordweft") == 1


def test_uninstalling_leaves_only_the_users_own_files(computer, windows):
    (windows.installed / "wordweft").unlink()  # the Linux program that stood for it
    (project := windows.installed / "mine.weft").touch()
    shutil.copy(windows.installed / "uninstall.exe", computer.home)
    home = r"%LOCALAPPDATA%\Programs\Wordweft"
    said = batch(
        windows,
        computer,
        rf'reg add HKCU\Environment /v Path /t REG_EXPAND_SZ /f /d "C:\a b;{home};C:\c"',
        f"start /wait uninstall.exe /S _?={home}",  # which waits until it has finished
        r"reg query HKCU\Environment /v Path",
    )
    assert said.strip().endswith(r"  C:\a b;C:\c")
    assert list(windows.installed.iterdir()) == [project]
    assert not (windows.user_folder / MENU_ENTRY).exists()
    registry = (windows.prefix / "user.reg").read_text()
    assert [key for key in ("Wordweft.Project", r"Uninstall\\Wordweft") if key in registry] == []
