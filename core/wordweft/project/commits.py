"""The log of a project's commits, with which a backup is brought up to the last edit.

It is a row of files among the backups. Each line is one commit: its two stamps, then its writes.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from wordweft.project.database import Commit, Database, Pause

SUFFIX = ".commits"


def files_in(folder: Path) -> list[Path]:
    """Oldest first."""
    return sorted(folder.glob(f"*{SUFFIX}"))


def append(file: Path, commit: Commit) -> None:
    """A line that can't be written leaves a gap in the stamps, which no replay crosses."""
    stamps = json.dumps([commit.before, commit.after])
    writes = json.dumps(commit.writes, default=lambda blob: {"blob": b64encode(blob).decode()})
    with suppress(OSError), file.open("ab") as log:
        log.write(f"{stamps}\t{writes}\n".encode())


def last_stamp(files: Sequence[Path]) -> str | None:
    for file in reversed(files):
        if stamps := [after for _, after, _ in _lines([file])]:
            return stamps[-1]
    return None


def leading_to(stamp: str, files: Sequence[Path]) -> set[str]:
    """The stamps from which the log reaches this one without a gap."""
    found = {stamp}
    for before, after in reversed([(before, after) for before, after, _ in _lines(files)]):
        if after in found:
            found.add(before)
    return found


def replay(files: Sequence[Path], copy: Database, between: Pause) -> None:
    """Makes, in one transaction, the commits that follow from the state that `copy` is in."""
    stamp = copy.read_stamp()
    copy.run("BEGIN")
    for before, after, writes in _lines(files):
        if before == stamp:
            for sql, rows in json.loads(writes, object_hook=lambda one: b64decode(one["blob"])):
                for row in rows:
                    copy.run(sql, *row)
            stamp = after
            between()
    copy.run("COMMIT")


def _lines(files: Sequence[Path]) -> Iterator[tuple[str, str, bytes]]:
    """Leaves out what a full disk or a power cut has torn."""
    for file in files:
        with suppress(OSError, ValueError), file.open("rb") as log:
            for line in log:
                if line.endswith(b"\n") and line.count(b"\t") == 1 and b"\0" not in line:
                    stamps, writes = line.split(b"\t")
                    before, after = json.loads(stamps)
                    yield before, after, writes
