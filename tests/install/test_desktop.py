"""add-to-menu.sh, judged by the desktop's own programs."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from wordweft_resources import SAMPLES

SCRIPT = Path(__file__).parents[2] / "packaging/linux/add-to-menu.sh"

pytestmark = [
    pytest.mark.full,
    pytest.mark.skipif(not shutil.which("update-desktop-database"), reason="needs a Linux desktop"),
]


def output(*command):
    return subprocess.check_output(command, text=True, env=os.environ | {"LC_ALL": "C.UTF-8"})


@pytest.mark.parametrize("name", ["plain", 'భాష "a" $HOME `b` \\'])
def test_opening_a_project_starts_wordweft_until_it_is_removed(name, tmp_path):
    (program := tmp_path / name / "wordweft").parent.mkdir()
    program.write_text('#!/bin/sh\nprintf %s "$1" > "$1.part" && mv "$1.part" "$1.opened"\n')
    program.chmod(0o755)
    project = shutil.copy(SAMPLES / "en-te.weft", tmp_path / "my project.weft")
    data = Path(os.environ["XDG_DATA_HOME"])

    output(SCRIPT, program)
    assert output("desktop-file-validate", data / "applications/wordweft.desktop") == ""
    assert "content-type: application/x-wordweft" in output("gio", "info", project)
    assert (data / "icons/hicolor/scalable/apps/wordweft.svg").is_file()
    output("gio", "open", project)
    opened, deadline = project.with_suffix(".weft.opened"), time.monotonic() + 60
    while not opened.exists() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert opened.read_text() == str(project)

    output(SCRIPT, "--remove")
    assert "x-wordweft" not in output("gio", "info", project)
    assert list(data.rglob("*wordweft*")) == []


def test_a_missing_program_is_not_put_in_the_menu(tmp_path):
    result = subprocess.run([SCRIPT, tmp_path / "absent"], capture_output=True, text=True)
    assert (result.returncode, "absent is not a program" in result.stderr) == (2, True)
    assert not list(Path(os.environ["XDG_DATA_HOME"]).rglob("*.desktop"))
