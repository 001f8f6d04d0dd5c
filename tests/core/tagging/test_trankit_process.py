"""The process that runs Trankit: its pipes, its errors and its end."""

import multiprocessing
import os
import signal
import sys
import time
from itertools import repeat
from pathlib import Path

import pytest

from wordweft.corpus import Sentence, Tags
from wordweft.encoder import devices
from wordweft.errors import WordweftError
from wordweft.tagging.catalogue import tag
from wordweft.tagging.trankit import client

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="looks for a process in /proc")


def tagged(pack, *texts):
    return list(tag(map(Sentence.tokenized, texts), "trankit", pack=pack))


def soon(condition, seconds):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def has_ended(pid):
    try:
        return ") Z " in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return True


def test_tags_come_back_in_order_across_batches(stand_in):
    texts = ["", "పిల్లి a\u2028b", *(f"w{n} x" for n in range(1000)), ""]
    expected = [Tags(Sentence.tokenized(text.upper()).tokens, "UPOS", "trankit") for text in texts]
    assert tagged(stand_in, *texts) == expected


def test_a_huge_token_is_sent_as_its_two_ends(stand_in):
    (tags,) = tagged(stand_in, "a" * 50_000 + "z" * 50_000)
    assert tags.values == ("A" * 32 + "Z" * 32,)


@pytest.mark.parametrize(
    ("text", "message"),
    [("crash", "stopped unexpectedly"), ("fail", r"^Trankit failed \(ValueError: no good\)\.$")],
)
def test_a_failure_is_one_sentence(stand_in, text, message):
    with pytest.raises(WordweftError, match=message):
        tagged(stand_in, text)


@on_linux
def test_the_worker_ends_when_the_caller_stops_reading(stand_in):
    tags = tag(repeat(Sentence.tokenized("pid")), "trankit", pack=stand_in)
    (pid,) = next(tags).values
    assert not has_ended(pid)
    tags.close()
    assert has_ended(pid)


@on_linux
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGKILL"])
def test_a_busy_worker_ends_with_its_parent(stand_in, stop):
    def stall():
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        list(client.tag([("stall",)], "", None, stand_in))

    parent = multiprocessing.get_context("fork").Process(target=stall, daemon=True)
    parent.start()
    pid = soon((stand_in / "customized.tagger.mdl").read_text, 20)
    os.kill(parent.pid, signal.Signals[stop])
    parent.join(5)
    assert pid
    assert parent.exitcode is not None
    assert soon(lambda: has_ended(pid), 2)


def test_tagging_goes_on_with_the_processor_when_the_gpu_fails(stand_in, caplog):
    devices.prefer("cuda")
    assert [x.values for x in tagged(stand_in, "a", "heavy", "b")] == [("A",), ("HEAVY",), ("B",)]
    assert caplog.messages == [
        "The GPU failed (CUDA out of memory), so the work goes on with the processor."
    ]
