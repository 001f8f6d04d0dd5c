"""Downloads, from a stand-in for huggingface.co on this computer."""

import hashlib
import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import huggingface_hub
import pytest
from huggingface_hub import constants

import wordweft
from wordweft import WordweftError
from wordweft.encoder import download, models

REPOSITORY = "google-bert/bert-base-multilingual-cased"
OTHER = "someone/tiny"
COMMIT = models.KNOWN["mbert"].revision
PART = 100_000


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.command, path := self.path.partition("?")[0]))
        files = self.server.files
        if REPOSITORY not in path and OTHER not in path:
            self.answer(404, b"", {"X-Error-Code": "RepoNotFound"})
        elif "/resolve/" in path:
            data = files[path.split("/", 5)[5]]
            self.send_file(data, {"ETag": f'"{digest(data)}"', "X-Repo-Commit": COMMIT})
        else:
            siblings = [{"rfilename": name} for name in files]
            info = {"id": REPOSITORY, "sha": COMMIT, "siblings": siblings}
            self.answer(200, json.dumps(info).encode(), {})

    def do_HEAD(self):
        self.do_GET()

    def send_file(self, data, headers):
        asked = self.headers["Range"] if self.server.resumes else None
        start = int(asked.removeprefix("bytes=").removesuffix("-")) if asked else 0
        self.answer(206 if asked else 200, data[start:], headers, self.server.breaks_after)

    def answer(self, status, body, headers, most=None):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.server.sent += len(body[:most])
            with suppress(ConnectionError):
                self.wfile.write(body[:most])

    def log_message(self, *_):
        pass


def digest(data):
    return hashlib.sha256(data).hexdigest()


@pytest.fixture
def hub(tiny_model, pinned, monkeypatch):
    """It serves a tiny model, which is pinned in mBERT's place and also has the name OTHER."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.requests, server.sent, server.resumes, server.breaks_after = [], 0, True, None
    server.files = {path.name: path.read_bytes() for path in tiny_model.iterdir()}
    server.size = sum(map(len, server.files.values()))
    server.files |= {"pytorch_model.bin": b"pickle", "onnx/config.json": b"{}"}
    address = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setattr(constants, "ENDPOINT", address)
    template = address + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    thread = threading.Thread(target=server.serve_forever, args=(0.01,))
    thread.start()
    yield server
    server.shutdown()
    server.server_close()
    thread.join()


def fetched(hub):
    return {
        path.rpartition("/")[2]
        for how, path in hub.requests
        if how == "GET" and "/resolve/" in path
    }


def test_an_offer_tells_the_size_of_the_needed_files_without_fetching_them(hub):
    offer = download.offer("mbert")
    assert offer.size == hub.size
    assert tuple(offer.files) == (
        "model.safetensors",
        "tokenizer.json",
        "tokenizer_config.json",
        "config.json",
    )
    assert (fetched(hub), models.is_here("mbert")) == (set(), False)


@pytest.mark.parametrize(("size", "text"), [(714_290_682, "714 MB"), (1_883_734_344, "1.9 GB")])
def test_a_size_is_told_in_round_figures(size, text):
    assert download.size_text(size) == text


def test_progress_rises_to_the_size_that_was_offered(hub):
    progress = []
    folder = download.fetch(download.offer("mbert"), progress.append)
    assert (progress, progress[-1]) == (sorted(progress), hub.size)
    assert (folder / "model.safetensors").read_bytes() == hub.files["model.safetensors"]


def test_a_stopped_download_is_no_model_and_can_be_finished(hub):
    def stop(received):
        if received > len(hub.files["model.safetensors"]):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        download.fetch(download.offer("mbert"), stop)
    assert not models.is_here("mbert")
    assert "model.safetensors" not in download.offer("mbert").files
    assert wordweft.download_model("mBERT") == models.find("mbert")


def test_after_one_download_nothing_uses_the_network(hub, command, file):
    align = "align", file("a.txt", "a ||| a\n"), "--aligner", "awesome"
    first = command(*align)
    assert "mBERT is a one-time download of " in first.err
    hub.requests.clear()
    assert command(*align).out == first.out == "a\ta\t0-0\n"
    assert command("models", "download", "mbert").out == f"{wordweft.download_model('mbert')}\n"
    assert hub.requests == []


def test_a_name_that_may_be_a_mistyped_path_is_not_sent_out(hub, command, file):
    outcome = command("align", file("a.txt", "a ||| a\n"), "--model", "private/folder")
    assert (outcome.code, hub.requests) == (2, [])


def test_a_model_that_does_not_exist_is_named(hub):
    with pytest.raises(WordweftError, match="no public model called someone/other"):
        download.offer("someone/other")


def test_a_model_with_only_pickled_weights_is_refused(hub):
    del hub.files["model.safetensors"]
    with pytest.raises(WordweftError, match="no safetensors weights"):
        download.offer(OTHER)


def test_with_no_connection_the_message_says_what_to_do(hub, command):
    hub.shutdown()
    hub.server_close()
    outcome = command("models", "download", "mbert")
    assert (outcome.code, outcome.err.count("\n")) == (2, 1)
    assert "“wordweft models pack”) on another computer" in outcome.err


def cancelled(model="mbert"):
    """Stops a download part of the way through the weights. Gives the offer and the bytes kept."""
    told = []

    def stop(received):
        told.append(received)
        if received >= PART:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        download.fetch(offer := download.offer(model), stop)
    return offer, told[-1]


def stored_bytes():
    files = Path(constants.HF_HUB_CACHE).rglob("*")
    return sum(x.stat().st_size for x in files if x.is_file() and x.parent.name != "refs")


@pytest.mark.parametrize("model", ["mbert", OTHER])
def test_a_cancelled_download_resumes_and_leaves_only_the_model(hub, model):
    _, kept = cancelled(model)
    offer, progress = download.offer(model), []
    hub.sent = 0
    folder = download.fetch(offer, progress.append)
    assert offer.size == hub.sent == progress[-1] == hub.size - kept
    assert (folder / "model.safetensors").read_bytes() == hub.files["model.safetensors"]
    assert stored_bytes() == hub.size


def test_a_killed_download_resumes(hub):
    code = (
        "import os; from wordweft.encoder import download as d;"
        f"d.fetch(d.offer({OTHER!r}), lambda n: n >= {PART} and os._exit(9))"
    )
    places = {"HF_ENDPOINT": constants.ENDPOINT, "HF_HUB_CACHE": constants.HF_HUB_CACHE}
    places |= {"HF_HUB_DISABLE_IMPLICIT_TOKEN": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
    assert subprocess.run([sys.executable, "-c", code], env=os.environ | places).returncode == 9
    assert 0 < (kept := stored_bytes()) < hub.size
    offer = download.offer(OTHER)
    hub.sent = 0
    download.fetch(offer, lambda _: None)
    assert (hub.sent, stored_bytes()) == (hub.size - kept, hub.size)


@pytest.mark.parametrize("resumes", [True, False])
def test_trying_an_offer_again_counts_no_byte_twice(hub, resumes):
    (offer, kept), progress = cancelled(), []
    hub.resumes = resumes
    download.fetch(offer, progress.append)
    assert progress == sorted(set(progress))
    assert (progress[0] > kept, progress[-1], stored_bytes()) == (True, hub.size, hub.size)


def test_a_connection_that_keeps_breaking_is_made_again(hub):
    hub.breaks_after, progress = PART, []
    download.fetch(download.offer("mbert"), progress.append)
    assert (progress, progress[-1], hub.sent) == (sorted(set(progress)), hub.size, hub.size)


def test_a_kept_part_that_is_damaged_is_fetched_again(hub):
    _, kept = cancelled()
    (partial,) = Path(constants.HF_HUB_CACHE).glob("*/unfinished/*")
    partial.write_bytes(bytes(kept))
    folder = wordweft.download_model("mbert")
    assert (folder / "model.safetensors").read_bytes() == hub.files["model.safetensors"]


def test_only_the_pinned_revision_is_asked_for(hub):
    wordweft.download_model("mbert")
    assert {path.rpartition("/")[0] for _, path in hub.requests} == {
        f"/{REPOSITORY}/resolve/{COMMIT}"
    }


def test_a_file_that_is_not_the_pinned_one_is_not_kept(hub):
    hub.files["model.safetensors"] = hub.files["model.safetensors"][:-4] + b"else"
    with pytest.raises(
        WordweftError, match=r"model\.safetensors that arrived is not that of mBERT"
    ):
        wordweft.download_model("mbert")
    assert (models.is_here("mbert"), stored_bytes()) == (False, 0)


@pytest.fixture
def earlier(hub):
    """The folder of a download by the hub library, as Wordweft 0.1.0 made it."""
    names = download.offer("mbert").files
    paths = [huggingface_hub.hf_hub_download(REPOSITORY, name) for name in names]
    hub.requests.clear()
    return Path(paths[0]).parent


@pytest.mark.parametrize("revision", [COMMIT, "d" * 40])
def test_an_earlier_download_of_the_same_files_still_serves(hub, earlier, revision):
    folder = earlier.rename(earlier.with_name(revision))
    (earlier.parents[1] / "refs/main").write_text(revision)
    assert (wordweft.download_model("mbert"), models.checked("mbert")) == (folder, folder)
    assert hub.requests == []


def test_downloading_again_mends_only_the_damaged_file(hub, earlier, command):
    weights = (earlier / "model.safetensors").resolve()
    (part := earlier.parents[1] / "blobs/4567.0123abcd.incomplete").write_bytes(b"left by a kill")
    with weights.open("rb+") as file:
        file.seek(PART)
        file.write(b"damage")
    assert command("models", "download", "mbert").out == f"{earlier}\n"
    assert fetched(hub) == {"model.safetensors"}
    assert weights.read_bytes() == hub.files["model.safetensors"]
    assert not part.exists()
