import os
import threading

import pytest

from wordweft import files
from wordweft.errors import WordweftError
from wordweft.files import check_writable, read_bytes, replacing, suits_windows, write_lines

on_windows = pytest.mark.skipif(os.name != "nt", reason="only Windows has this rule")


def test_a_write_that_fails_leaves_the_old_file_and_no_draft(tmp_path):
    def interrupted():
        with replacing(path) as draft:
            draft.write_text("half")
            raise KeyboardInterrupt

    (path := tmp_path / "out.tsv").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("out.tsv", "old")]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes, and links need a right")
@pytest.mark.parametrize("unnamed", [False, True])
def test_a_replaced_file_keeps_its_permissions_and_the_links_to_it(tmp_path, unnamed):
    (path := tmp_path / "private.tsv").touch(0o600)
    (link := tmp_path / "link.tsv").symlink_to(path)
    with replacing(link, unnamed=unnamed) as draft:
        draft.write_text("new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("./in.tsv", "one of the inputs"),
        (".", "not an ordinary file"),
        ("nowhere/out.tsv", "folder is missing"),
        ("in.tsv/out.tsv", "folder is missing"),
    ],
)
def test_an_output_with_nowhere_to_go_is_refused(tmp_path, name, cause):
    (given := tmp_path / "in.tsv").touch()
    with pytest.raises(WordweftError, match=cause):
        check_writable(tmp_path / name, [given])


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(WordweftError, match=r"gone.tsv can't be read \(\w+ \w+"):
        read_bytes(tmp_path / "gone.tsv")


@pytest.mark.skipif(os.name == "nt", reason="Windows can't flush a folder")
def test_the_file_is_flushed_before_its_rename_and_the_folder_after(tmp_path, monkeypatch):
    path, flushed = tmp_path / "out.tsv", []
    monkeypatch.setattr(os, "fsync", lambda x: flushed.append((os.fstat(x).st_ino, path.exists())))
    with replacing(path) as draft:
        draft.write_text("new")
    assert flushed == [(path.stat().st_ino, False), (tmp_path.stat().st_ino, True)]


def test_the_names_that_windows_allows():
    allowed = "a.tsv", "కథ 1.weft", ".hidden", "auxiliary.tsv", "con-te.tsv", "com0", "a.con"
    refused = "why?.tsv", "en:te.tsv", 'a"b', "a\nb", "a.", "a ", "aux.tsv", "NUL", "Com1 .a.b"
    assert [name for name in (*allowed, *refused) if suits_windows(name)] == list(allowed)


@on_windows
@pytest.mark.parametrize("name", ["aux.tsv", "en:te.tsv", "why?.tsv"])
def test_a_name_that_windows_forbids_is_refused(tmp_path, name):
    with pytest.raises(WordweftError, match="Windows does not allow this name"):
        write_lines(tmp_path / name, ["new"])
    assert list(tmp_path.iterdir()) == []


@on_windows
def test_a_file_that_another_program_has_open_is_kept_and_the_cause_named(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_SECONDS_IN_USE", 0)
    (path := tmp_path / "out.tsv").write_text("old")
    with path.open(), pytest.raises(WordweftError, match="it is open in another program"):
        write_lines(path, ["new"])
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("out.tsv", "old")]


def test_a_file_that_is_held_for_a_moment_is_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_SECONDS_IN_USE", 180)
    (path := tmp_path / "out.tsv").write_text("old")
    with replacing(path) as draft:
        draft.write_text("new")
        (scanner := threading.Timer(0.2, path.open().close)).start()
    scanner.join()
    assert path.read_text() == "new"
