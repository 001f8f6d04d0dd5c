import shutil
from datetime import UTC, datetime, timedelta

import pytest

from wordweft import WordweftError
from wordweft.errors import DamagedProjectError
from wordweft.project import backups
from wordweft.project.project import Project


def test_a_backup_is_due_after_a_change_and_is_restored_as_a_new_file(project, tmp_path):
    home = tmp_path / "home"
    assert backups.is_due(project.path, home)
    project.remember(guidelines="First")
    backups.take(project.path, home)
    assert not backups.is_due(project.path, home)
    (backup,) = backups.found_in(home)
    with pytest.raises(WordweftError, match="exists already"):
        backups.restore(backup, project.path)
    backups.restore(backup, path := backups.restored_path(backup, tmp_path))
    with Project.open(path) as restored:
        assert (restored.setting("guidelines"), list(restored.pairs)) == (
            "First",
            list(project.pairs),
        )


def test_old_backups_thin_out_to_one_a_day(project, tmp_path):
    (folder := backups.folder_of(project.path, tmp_path)).mkdir()
    for hours in range(1, 24 * 14):
        (folder / f"{datetime.now(UTC) - timedelta(hours=hours):%Y%m%dT%H%M%S.%f}.weft").touch()
    backups.take(project.path, tmp_path)
    kept = backups.found_in(folder)
    assert len({backup.time.date() for backup in kept}) == 10
    assert len(kept) in (13, 14)  # the five latest hours may fall on two days


def test_a_damaged_project_never_becomes_a_backup(project, tmp_path):
    with open(damaged := shutil.copy(project.path, tmp_path / "b.weft"), "rb+") as file:  # noqa: PTH123
        file.seek(4096 * 2)
        file.write(b"\xff" * 4096)
    with pytest.raises(DamagedProjectError, match=r"b\.weft is damaged"):
        backups.take(damaged, tmp_path / "home")
    assert backups.found_in(tmp_path / "home") == []
