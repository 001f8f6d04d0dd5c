"""Where the window keeps and offers to save files."""

import shutil
from pathlib import Path

from platformdirs import user_data_path
from PySide6.QtCore import QDir

from wordweft_resources import SAMPLES


def own_copy(project: Path) -> Path:
    """A sample is corrected in the user's own copy, which is made once."""
    if project.resolve().parent != SAMPLES.resolve():
        return project
    copy = _own_samples() / project.name
    if not copy.exists():
        from wordweft.files import replacing  # core takes long to import, and the start needs none

        copy.parent.mkdir(parents=True, exist_ok=True)
        with replacing(copy) as draft:
            shutil.copyfile(project, draft)
    return copy


def suggested_path(project: Path, ending: str) -> str:
    """Beside the project, unless that is hidden away with the samples."""
    folder = Path.home() if project.parent == _own_samples() else project.parent
    return str(folder / f"{project.stem}{ending}")


def log_file() -> Path:
    return _made(_data()) / "errors.log"


def crash_logs() -> Path:
    return _made(_data() / "running")


def _own_samples() -> Path:
    return _data() / "samples"


def _data() -> Path:
    return user_data_path("wordweft")


def _made(folder: Path) -> Path:
    QDir().mkpath(str(folder))  # if it can't be, whatever writes there says so
    return folder
