"""Whatever another program does to an open project's file, its last state can be had."""

import os
import random
import shutil
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime

import pytest

from wordweft import Pair, WordweftError
from wordweft.errors import DamagedProjectError, ReplacedProjectError
from wordweft.project import backups, commits
from wordweft.project import keeper as keeping
from wordweft.project.database import Database
from wordweft.project.keeper import Keeper
from wordweft.project.project import Project


def everything(path):
    with closing(sqlite3.connect(path)) as file:
        return list(file.iterdump())


def work(project, chance):
    for _ in range(chance.randint(1, 6)):
        text = f"ఇల్లు\t'{chance.random()}'\n"
        match chance.randrange(4):
            case 0:
                project.set_guidelines(text)
            case 1:
                project.pairs.add([Pair.tokenized(text, "a b")])
            case 2:  # outside any transaction
                row = chance.randbytes(9), chance.random()
                project.database.run("REPLACE INTO settings VALUES (?, ?)", *row)
            case 3:
                with pytest.raises(KeyError), project.transaction():  # noqa: PT012
                    project.remember(never="saved")
                    raise KeyError
    project.remember(last=chance.getrandbits(62))


def back_up(keeper):
    keeper.next_backup()(lambda: None)


@pytest.fixture
def path(project, run):
    project.close()
    shutil.copy(project.path, project.path.with_name("older"))
    with Project.open(shutil.copy(project.path, project.path.with_name("theirs"))) as theirs:
        theirs.remember(foreign=1)
    return project.path


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


def overwrite_keeping_the_date(path):
    status = path.stat()
    shutil.copyfile(path.with_name("theirs"), path)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


FATES = {
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: os.truncate(path, path.stat().st_size // 2),
    "garbage": lambda path: path.write_bytes(b"x" * path.stat().st_size),
    "older": lambda path: shutil.copyfile(path.with_name("older"), path),
    "theirs": lambda path: shutil.copyfile(path.with_name("theirs"), path),
    "same date": overwrite_keeping_the_date,
}
if sys.platform != "win32":  # where an open file can be overwritten, but can't lose its name
    FATES["renamed over"] = lambda path: path.with_name("theirs").replace(path)
    FATES["deleted"] = lambda path: path.unlink()


@pytest.mark.parametrize("rounds", [0, 1, 4])
@pytest.mark.parametrize("fate", FATES)
def test_the_last_state_is_rescued_whatever_befalls_the_file(path, home, fate, rounds):
    keeper, chance = Keeper(path, home), random.Random(f"{fate}{rounds}")
    for _ in range(rounds):
        work(keeper.project, chance)
        back_up(keeper)
        assert everything(backups.found_in(home)[0].path) == everything(path)
    work(keeper.project, chance)
    shown = everything(path)
    FATES[fate](path)
    left = path.exists() and path.read_bytes()
    with pytest.raises(ReplacedProjectError):
        keeper.project.remember(too="late")
    assert everything(keeper.rescue().path) == shown
    keeper.project.close()
    assert (path.exists() and path.read_bytes()) == left


def test_a_file_that_is_overwritten_during_an_edit_is_left_as_it_came(path, home):
    keeper, shown = Keeper(path, home), everything(path)
    with pytest.raises(ReplacedProjectError), keeper.project.transaction():  # noqa: PT012
        keeper.project.remember(large="x" * 5_000_000)
        FATES["theirs"](path)
    assert path.read_bytes() == path.with_name("theirs").read_bytes()
    assert everything(keeper.rescue().path) == shown
    keeper.project.close()


def test_a_foreign_file_neither_becomes_a_backup_nor_pushes_one_out(path, home):
    keeper, chance = Keeper(path, home), random.Random(0)
    work(keeper.project, chance)
    shown = everything(path)
    FATES["theirs"](path)
    back_up(keeper)
    assert everything(backups.found_in(home)[0].path) == shown
    keeper.rescue()
    keeper.project.close()
    ours = {backup.path: backup.path.read_bytes() for backup in backups.found_in(home)}
    keeper = Keeper(path, home)
    for _ in range(5):
        work(keeper.project, chance)
        back_up(keeper)
    keeper.project.close()
    assert {file: file.read_bytes() for file in ours} == ours
    assert {backup.name for backup in backups.found_in(home)} == {"a"}


@pytest.mark.parametrize("fate", ["older", "theirs", "garbage"])
@pytest.mark.parametrize("killed", [False, True])
def test_a_file_that_is_overwritten_unseen_is_rescued_when_next_opened(path, home, fate, killed):
    keeper = Keeper(path, home)
    work(keeper.project, random.Random(0))
    keeper.project.close()
    if killed:
        with commits.files_in(backups.folder_of(path, home))[-1].open("ab") as log:
            log.write(b'["half a li')
    else:
        keeper.close()
    shown = everything(path)
    FATES[fate](path)
    try:
        Keeper(path, home).project.close()
    except DamagedProjectError:
        keeping.rescue_closed(path, home)
    assert [everything(b.path) for b in backups.found_in(home) if b.rescued] == [shown]


def test_opening_again_rescues_nothing_and_the_log_stays_short(path, home):
    for seed in range(5):
        keeper = Keeper(path, home)
        work(keeper.project, random.Random(seed))
        keeper.project.close()
        keeper.close()
    assert not any(backup.rescued for backup in backups.found_in(home))
    assert len(commits.files_in(backups.folder_of(path, home))) == 2


def test_only_the_latest_ten_rescues_stay(path, home):
    for seed in range(12):
        keeper = Keeper(path, home)
        work(keeper.project, random.Random(seed))
        FATES["older"](path)
        keeper.rescue()
        keeper.project.close()
    assert [backup.rescued for backup in backups.found_in(home)] == [True, False] + [True] * 9


@pytest.mark.parametrize("seen_before", [False, True])
@pytest.mark.parametrize("fate", FATES)
def test_a_large_file_that_is_lost_before_its_first_backup(
    path, home, monkeypatch, fate, seen_before
):
    if seen_before:
        with Keeper(path, home).project as project:
            work(project, random.Random(1))
    monkeypatch.setattr(keeping, "SMALL", 0)
    keeper = Keeper(path, home)
    work(keeper.project, random.Random(0))
    shown, before = everything(path), backups.found_in(home)
    FATES[fate](path)
    with pytest.raises(WordweftError):
        back_up(keeper)
    assert backups.found_in(home) == before
    rescued = keeper.rescue()
    keeper.project.close()
    if not (seen_before or fate in ("older", "renamed over", "deleted")):
        assert rescued is None  # this computer has no copy to start from, until one is put back
        FATES["older"](path)
        with (keeper := Keeper(path, home)).project:
            back_up(keeper)
        (rescued,) = (backup for backup in backups.found_in(home) if backup.rescued)
    assert everything(rescued.path) == shown


def test_no_edit_is_lost_while_the_clock_stands_still(path, home, monkeypatch):
    """As Windows' clock does, for 16 ms at a time."""
    now = datetime.now(UTC)
    monkeypatch.setattr(backups, "datetime", type("Stopped", (datetime,), {"now": lambda _: now}))
    keeper, chance = Keeper(path, home), random.Random(0)
    work(keeper.project, chance)
    under_way = keeper.next_backup()
    work(keeper.project, chance)
    under_way(lambda: None)
    shown = everything(path)
    FATES["garbage"](path)
    assert everything(keeper.rescue().path) == shown
    keeper.project.close()


def test_a_gap_in_the_log_is_never_crossed(path, home):
    keeper = Keeper(path, home)
    for n in range(3):
        keeper.project.remember(**{f"edit{n}": n})
    (log,) = commits.files_in(backups.folder_of(path, home))
    log.write_bytes(b"".join(x for x in log.read_bytes().splitlines(True) if b"edit1" not in x))
    back_up(keeper)
    keeper.project.close()
    assert everything(backups.found_in(home)[0].path) == everything(path)


def test_a_project_opens_where_no_backup_can_be_made(path, home):
    home.touch()
    with Keeper(path, home).project as project:
        project.remember(saved=1)
        assert project.setting("saved") == 1


@pytest.mark.parametrize("mode", ["rw", "rwc"])
def test_a_commit_waits_until_the_drive_has_it(path, mode):
    with closing(Database(path, mode)) as database:
        assert (database.value("PRAGMA synchronous"), database.value("PRAGMA fullfsync")) == (3, 1)
