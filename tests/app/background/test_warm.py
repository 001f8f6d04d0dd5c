"""The warm worker, with real processes."""

import importlib
import multiprocessing
import os
import sys
from pathlib import Path

import pytest

from wordweft.aligners import catalogue
from wordweft.encoder import models
from wordweft.progress import Progress
from wordweft_app.background import warm
from wordweft_app.background.jobs import Request

sys.path.append(str(Path(__file__).parent))  # a child gets this path too
work = importlib.import_module("worker_work")


@pytest.fixture
def opened(user):
    user.open()
    return user


def answer(user, function, *arguments):
    found = []
    request = Request("Asking", function, arguments, warm=True)
    user.workspace.start(request, on_result=found.append, on_error=found.append)
    user.wait(lambda: found)
    return found[0]


def begun(user, function):
    """The job, once it has reported, and its process."""
    parts = []
    job = user.workspace.start(Request("Working", function, warm=True), on_part=parts.append)
    user.wait(lambda: parts)
    return job, parts[0]


def children():
    return [child.pid for child in multiprocessing.active_children()]


def test_a_long_request_holds_up_no_other_and_cancelling_it_keeps_the_worker(opened):
    job, process = begun(opened, work.report_for_ever)
    assert answer(opened, work.process) == process != os.getpid()
    opened.wait(lambda: job.progress == Progress(1, 2, "Counting"))
    job.cancel()
    assert not job.running
    job.wait()
    assert answer(opened, work.process) == process
    begun(opened, work.hang)
    opened.window.close_project()
    assert children() == []


def test_a_request_that_will_not_stop_is_ended_once_the_others_have_finished(opened, monkeypatch):
    monkeypatch.setattr(warm, "_SECONDS_TO_STOP", 0.1)
    monkeypatch.setattr(models, "is_here", lambda _: False)
    stuck, process = begun(opened, work.hang)
    other, _ = begun(opened, work.report_for_ever)
    stuck.cancel()
    stuck.wait()
    assert (other.running, children()) == (True, [process])
    new = answer(opened, work.process)
    other.cancel()
    other.wait()
    assert children() == [new] != [process]


@pytest.mark.parametrize("crash", [work.crash, work.crash_slowly])
def test_a_crash_is_a_message_and_the_next_request_gets_a_new_worker(opened, monkeypatch, crash):
    monkeypatch.setattr(models, "is_here", lambda _: False)
    first = answer(opened, work.process)
    assert "stopped unexpectedly" in str(answer(opened, crash))
    assert "ZeroDivisionError" in str(answer(opened, work.fail))
    assert [answer(opened, work.process)] == children() != [first]


def test_the_default_model_is_loaded_unasked_and_let_go_when_idle(user, tiny_labse, monkeypatch):
    models.use_folder("labse", str(tiny_labse))
    monkeypatch.setattr(warm, "PAUSE_MS", 0)
    user.open()
    user.wait(children)
    first = answer(user, work.kept_encoders)
    assert len(first) == 1
    user.workspace.align_requested.emit([catalogue.aligner()])
    user.idle()
    assert user.workspace.run.aligned == 3
    assert answer(user, work.kept_encoders) == first
    assert answer(user, work.imported, "simalign", "transformers") == []
    user.workspace.worker._idle.timeout.emit()
    assert answer(user, work.kept_encoders) == []
