"""Downloads, from a stand-in for huggingface.co on this computer."""

import hashlib
import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants

import wordweft
from wordweft import WordweftError
from wordweft.encoder import download, models

REPOSITORY = "google-bert/bert-base-multilingual-cased"
COMMIT = "c" * 40


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.command, path := self.path.partition("?")[0]))
        files = self.server.files
        if REPOSITORY not in path:
            self.answer(404, b"", {"X-Error-Code": "RepoNotFound"})
        elif "/resolve/" in path:
            data = files[path.split("/", 5)[5]]
            self.answer(200, data, {"ETag": f'"{digest(data)}"', "X-Repo-Commit": COMMIT})
        elif "/tree/" in path:
            entries = [
                {"type": "file", "path": name, "size": len(data), "oid": digest(data)}
                for name, data in files.items()
            ]
            self.answer(200, json.dumps(entries).encode(), {})
        else:
            siblings = [{"rfilename": name} for name in files]
            info = {"id": REPOSITORY, "sha": COMMIT, "siblings": siblings}
            self.answer(200, json.dumps(info).encode(), {})

    def do_HEAD(self):
        self.do_GET()

    def answer(self, status, body, headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            with suppress(ConnectionError):
                self.wfile.write(body)

    def log_message(self, *_):
        pass


def digest(data):
    return hashlib.sha1(data).hexdigest()


@pytest.fixture
def hub(tiny_model, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.requests = []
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
    assert offer.files == (
        "model.safetensors",
        "tokenizer.json",
        "tokenizer_config.json",
        "config.json",
    )
    assert (fetched(hub), models.is_here("mbert")) == (set(), False)


@pytest.mark.parametrize(("size", "text"), [(714_290_682, "714 MB"), (1_883_734_344, "1.9 GB")])
def test_a_size_is_told_in_round_figures(size, text):
    assert download.Offer("mbert", (), size).size_text == text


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
    assert download.offer("mbert").size == hub.size - len(hub.files["model.safetensors"])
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
        download.offer("mbert")


def test_with_no_connection_the_message_says_what_to_do(hub, command):
    hub.shutdown()
    hub.server_close()
    outcome = command("models", "download", "mbert")
    assert (outcome.code, outcome.err.count("\n")) == (2, 1)
    assert "“wordweft models pack”) on another computer" in outcome.err
