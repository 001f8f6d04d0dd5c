import os

import pytest

from wordweft.errors import WordweftError
from wordweft.files import check_writable, read_bytes, replacing


def test_a_write_that_fails_leaves_the_old_file_and_no_draft(tmp_path):
    def interrupted():
        with replacing(path) as draft:
            draft.write_text("half")
            raise KeyboardInterrupt

    (path := tmp_path / "out.tsv").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("out.tsv", "old")]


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
    with pytest.raises(WordweftError, match=r"gone.tsv can't be read \(No such file"):
        read_bytes(tmp_path / "gone.tsv")


@pytest.mark.skipif(os.name == "nt", reason="Windows can't flush a folder")
def test_the_file_is_flushed_before_its_rename_and_the_folder_after(tmp_path, monkeypatch):
    path, flushed = tmp_path / "out.tsv", []
    monkeypatch.setattr(os, "fsync", lambda x: flushed.append((os.fstat(x).st_ino, path.exists())))
    with replacing(path) as draft:
        draft.write_text("new")
    assert flushed == [(path.stat().st_ino, False), (tmp_path.stat().st_ino, True)]
