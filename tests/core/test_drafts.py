"""What a killed writer leaves, and what the next one clears away."""

import os
import subprocess
import sys
from contextlib import contextmanager

import pytest

from wordweft.files import replacing, sweep

WRITER = """
import sys
from pathlib import Path
from wordweft.cli.process import tidy_when_killed
from wordweft.files import replacing
with tidy_when_killed(), replacing(Path(sys.argv[1]), unnamed=sys.argv[2] == "True") as draft:
    draft.write_text("theirs")
    print(flush=True)
    sys.stdin.read()
"""


@contextmanager
def writer(path, unnamed=False):
    """Another process, in the middle of a write."""
    command = [sys.executable, "-c", WRITER, path, str(unnamed)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        yield process


def write(path):
    with replacing(path) as draft:
        draft.write_text("ours")


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_the_next_write_removes_a_killed_writers_draft(tmp_path):
    with writer(tmp_path / "a.tsv") as process:
        process.kill()
    assert len(names(tmp_path)) == 1
    write(tmp_path / "b.tsv")
    assert names(tmp_path) == ["b.tsv"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs unnamed files")
def test_an_unnamed_draft_leaves_nothing_after_a_kill(tmp_path):
    with writer(tmp_path / "a.tsv", unnamed=True) as process:
        process.kill()
    assert names(tmp_path) == []


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_a_command_that_is_told_to_stop_removes_its_draft(tmp_path):
    with writer(tmp_path / "a.tsv") as process:
        process.terminate()
        assert process.wait() == -15
    assert names(tmp_path) == []


@pytest.mark.parametrize("unnamed", [False, True])
def test_a_live_writers_draft_is_left_alone_however_old(tmp_path, unnamed):
    with writer(tmp_path / "a.tsv", unnamed):
        for path in tmp_path.rglob("*"):
            os.utime(path, (0, 0))
        write(tmp_path / "b.tsv")
    assert (names(tmp_path), (tmp_path / "a.tsv").read_text()) == (["a.tsv", "b.tsv"], "theirs")


def test_one_process_can_have_two_drafts_in_a_folder(tmp_path):
    with replacing(tmp_path / "a.tsv") as draft:
        draft.write_text("first")
        write(tmp_path / "b.tsv")
    assert (names(tmp_path), (tmp_path / "a.tsv").read_text()) == (["a.tsv", "b.tsv"], "first")


def test_a_draft_that_no_lock_speaks_for_goes_only_when_it_is_old(tmp_path):
    synced = tmp_path / f".wordweft-{'0' * 8}-{'a' * 32}" / ("0" * 8)
    synced.mkdir(parents=True)
    own = [".notes.part", ".wordweft-notes", "film.part"]
    for name in (*own, f".{'a' * 32}.part"):
        (tmp_path / name).touch()
    sweep(tmp_path)
    assert len(names(tmp_path)) == 5
    for path in tmp_path.rglob("*"):
        os.utime(path, (0, 0))
    sweep(tmp_path)
    assert names(tmp_path) == own
