import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from wordweft import Pair, WordweftError
from wordweft.aligners.catalogue import aligner
from wordweft.aligners.statistical import children
from wordweft.operations.align import fitted

SMALL = [Pair.tokenized("the dog", "le chien"), Pair.tokenized("the cat", "le chat")]
ENDLESS = [Pair.tokenized("a b c d " * 40, "e f g h " * 40)] * 500

SCRIPT = """
import multiprocessing, signal, subprocess, sys
from wordweft import Pair
from wordweft.aligners.catalogue import aligner
from wordweft.operations.align import fitted
"""


@pytest.fixture
def started(monkeypatch):
    """The processes that the test starts."""
    processes = []

    class Recorded(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            processes.append(self)

    monkeypatch.setattr(subprocess, "Popen", Recorded)
    return processes


def test_progress_rises_to_its_total(started):
    reports = []
    fitted(aligner("hmm"), SMALL, lambda p: reports.append((p.done, p.total)))
    assert reports == sorted(reports)
    assert (reports[0], reports[-1]) == ((0, 100), (100, 100))
    assert [process.poll() is not None for process in started] == [True, True]


@pytest.mark.parametrize(("error", "after"), [(KeyboardInterrupt, 0), (SystemExit, 1)])
def test_an_exception_from_progress_ends_both_children_at_once(started, error, after):
    raised = []

    def progress(now):
        if now.done >= after:
            raised.append(time.monotonic())
            raise error

    with pytest.raises(error):
        fitted(aligner("hmm", iterations=1), ENDLESS[:100], progress)
    assert time.monotonic() - raised[0] < 2
    assert [process.poll() is not None for process in started] == [True, True]


def test_a_crash_is_a_message_and_ends_the_other_child(started):
    with pytest.raises(WordweftError, match="stopped unexpectedly, perhaps for lack of memory"):
        fitted(aligner("ibm4"), ENDLESS, lambda *_: started[1].kill())
    assert started[0].poll() is not None


def test_a_failing_child_is_quoted(monkeypatch):
    monkeypatch.setattr(children, "_COMMAND", (sys.executable, "-c", "raise MemoryError('full')"))
    with pytest.raises(WordweftError, match=r"\(MemoryError: full\)"):
        fitted(aligner("ibm1"), SMALL, lambda *_: None)


def test_a_daemonic_script_with_no_main_guard_runs_once_and_without_torch(tmp_path):
    (tmp_path / "torch.py").write_text("raise SystemExit('torch was imported')")
    (script := tmp_path / "script.py").write_text(
        SCRIPT
        + """
multiprocessing.current_process().daemon = True
pairs = [Pair.tokenized("the dog", "le chien"), Pair.tokenized("the cat", "le chat")]
print(list(fitted(aligner("fast-align"), pairs, lambda *_: None)(pairs[0]).scores))
"""
    )
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
    assert (ran.stdout, ran.stderr) == ("[(0, 0), (1, 1)]\n", "")


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere they end after their current pass")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_the_children_end_with_their_parent_in_the_middle_of_a_pass(name):
    code = """
signal.signal(signal.SIGTERM, lambda *_: sys.exit())
pids = []
class Recorded(subprocess.Popen):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        pids.append(self.pid)
subprocess.Popen = Recorded
pairs = [Pair.tokenized("a b c d " * 50, "e f g h " * 50)] * 100
fitted(aligner("hmm", iterations=1), pairs, lambda now: now.done > 30 and print(*pids, flush=True))
"""
    with subprocess.Popen([sys.executable, "-c", SCRIPT + code], stdout=subprocess.PIPE) as parent:
        pids = [int(pid) for pid in parent.stdout.readline().split()]
        assert list(map(alive, pids)) == [True, True]
        os.kill(parent.pid, getattr(signal, name))
        deadline = time.monotonic() + 3
        while any(map(alive, pids)) and time.monotonic() < deadline:
            time.sleep(0.02)
        assert not any(map(alive, pids))
