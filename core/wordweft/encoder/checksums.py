"""The SHA-256 of a model's files. Each is read once, and known again by its size and times."""

import ctypes
import hashlib
import json
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs

from wordweft.errors import WordweftError
from wordweft.files import write_lines

OF_PACK = "SHA256SUMS"
OF_TUNED = "model.safetensors.sha256"
_LINE = re.compile(r"^([0-9a-f]{64}) [ *]([^/\\\n]+)$", re.MULTILINE)


def line(digest: str, name: str) -> str:
    """As `sha256sum` writes it."""
    return f"{digest}  {name}\n"


def listed(folder: Path) -> dict[str, str]:
    """The checksums that came with a folder, by file name."""
    lists = [path for path in (folder / OF_PACK, folder / OF_TUNED) if path.is_file()]
    text = "\n".join(path.read_text(encoding="utf-8", errors="replace") for path in lists)
    return {name: digest for digest, name in _LINE.findall(text)}


def computed(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def of(path: Path) -> str:
    if not (digest := remembered(path)):
        stamp = _stamp(path)
        digest = computed(path)
        if stamp == _stamp(path):
            remember(path, digest)
    return digest


def remembered(path: Path) -> str | None:
    match _memory().get(str(path.resolve())):
        case [stamp, str(digest)] if stamp == _stamp(path):
            return digest
    return None


def remember(path: Path, digest: str) -> None:
    """Also forgets the files that are gone."""
    kept = {name: x for name, x in _memory().items() if os.path.exists(name)}  # noqa: PTH110
    with suppress(OSError, WordweftError):  # then the file is only read again next time
        _memory_file().parent.mkdir(parents=True, exist_ok=True)
        kept[str(path.resolve())] = [_stamp(path), digest]
        write_lines(_memory_file(), [json.dumps(kept)])


def _stamp(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns, _last_change(path)]


def _last_change(path: Path) -> int:
    """The time that a copy does not set back. Windows' `st_ctime` is when the file was made."""
    if sys.platform == "win32":
        import msvcrt

        times = (ctypes.c_int64 * 5)()  # FILE_BASIC_INFO: made, read, written, changed, attributes
        ask = ctypes.windll.kernel32.GetFileInformationByHandleEx
        with path.open("rb") as file:
            ask(
                ctypes.c_void_p(msvcrt.get_osfhandle(file.fileno())), 0, times, ctypes.sizeof(times)
            )
        return int(times[3])
    return path.stat().st_ctime_ns


def _memory_file() -> Path:
    return platformdirs.user_cache_path("wordweft") / "checksums.json"


def _memory() -> dict[str, object]:
    try:
        return dict(json.loads(_memory_file().read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
