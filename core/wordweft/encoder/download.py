"""Downloading a model into the hub's usual cache. Aligning never imports this module.

The hub library throws a stopped download away, so the bytes are fetched here.
"""

import errno
import re
import shutil
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from http import HTTPStatus
from pathlib import Path

import huggingface_hub as hub
from filelock import FileLock, Timeout
from huggingface_hub import constants
from huggingface_hub.errors import RepositoryNotFoundError
from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

from wordweft.encoder import checksums, models
from wordweft.encoder.published import PublishedFile
from wordweft.errors import WordweftError
from wordweft.files import move_into_place

FILES = [
    *("config.json", "model*.safetensors", "model.safetensors.index.json"),
    *("tokenizer*.json", "special_tokens_map.json", "vocab.*", "merges.txt", "*.model"),
]
_UNFINISHED = "unfinished"


@dataclass(frozen=True, slots=True)
class _WantedFile:
    url: str
    published: PublishedFile
    final: Path
    partial: Path

    def is_here(self) -> bool:
        whole = self.final.is_file() and _size(self.final) == self.published.size
        return whole and self.published.sha256 in (None, checksums.of(self.final))

    def lacking(self) -> int:
        return self.published.size - _size(self.partial)


@dataclass(frozen=True, slots=True)
class DownloadOffer:
    """What a download will fetch, so that the user can be told first."""

    model: str
    revision: str
    files: Mapping[str, _WantedFile]
    """Those that are not here yet."""
    size: int
    """The bytes that are still to come."""

    @property
    def size_text(self) -> str:
        return size_text(self.size)


def size_text(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"


def offer(model: str) -> DownloadOffer:
    with _explained(model):
        revision, files = _published(model)
        home, wanted = _home(model), {}
        # A model counts as present once its config.json is, so that comes last.
        for name in sorted(files, key=lambda name: (name == "config.json", name)):
            url = hub.hf_hub_url(models.repository(model), name, revision=revision)
            final, partial = home / "snapshots" / revision / name, f"{revision}-{name}"
            file = _WantedFile(url, files[name], final, home / _UNFINISHED / partial)
            if not file.is_here():
                wanted[name] = file
        return DownloadOffer(model, revision, wanted, sum(x.lacking() for x in wanted.values()))


def fetch(offer: DownloadOffer, progress: Callable[[int], None]) -> Path:
    """Downloads what is lacking, calling `progress` with how much of the offer has come."""
    model, revision, home = offer.model, offer.revision, _home(offer.model)
    # This waits for any other download of the model, whose files then serve this one too.
    with _explained(model), FileLock(_locks(home) / "wordweft.lock"):
        wanted = [file for file in offer.files.values() if not file.is_here()]
        lacking = sum(file.lacking() for file in wanted)

        def add(count: int) -> None:
            nonlocal lacking
            lacking -= count
            progress(max(offer.size - lacking, 0))

        for file in wanted:
            _fetch_file(model, file, add)
        if model not in models.KNOWN:
            (home / "refs").mkdir(exist_ok=True)
            (home / "refs" / "main").write_text(revision, encoding="utf-8")
        _tidy(home)
    return models.find(model)


def _published(model: str) -> tuple[str, Mapping[str, PublishedFile]]:
    repository = models.repository(model)
    if known := models.KNOWN.get(model):
        _describe(repository, known.revision, "config.json")  # fails now if there is no connection
        return known.revision, known.files
    info = hub.HfApi().model_info(repository)
    revision = info.sha or ""
    plain = [x.rfilename for x in info.siblings or () if re.fullmatch(r"[\w.-]+", x.rfilename)]
    names = [name for name in plain if any(fnmatchcase(name, pattern) for pattern in FILES)]
    if not (revision.isalnum() and any(name.endswith(".safetensors") for name in names)):
        raise WordweftError(f"{model} has no safetensors weights; other kinds can run code.")
    return revision, {name: _describe(repository, revision, name) for name in names}


def _describe(repository: str, revision: str, name: str) -> PublishedFile:
    found = hub.get_hf_file_metadata(hub.hf_hub_url(repository, name, revision=revision))
    is_sha256 = re.fullmatch("[0-9a-f]{64}", found.etag or "")
    return PublishedFile(found.size or 0, found.etag if is_sha256 else None)


def _home(model: str) -> Path:
    return Path(constants.HF_HUB_CACHE, f"models--{models.repository(model).replace('/', '--')}")


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 0


def _fetch_file(model: str, file: _WantedFile, add: Callable[[int], None]) -> None:
    partial, published = file.partial, file.published
    partial.parent.mkdir(parents=True, exist_ok=True)
    start = _size(partial)
    with partial.open("ab") as output, closing(_chunks(file.url, start, published.size)) as chunks:
        for chunk in chunks:
            output.write(chunk)
            add(len(chunk))
    digest = checksums.computed(partial)
    if (size := _size(partial)) == published.size and published.sha256 in (None, digest):
        final = file.final.resolve()  # the hub library makes links
        final.parent.mkdir(parents=True, exist_ok=True)
        move_into_place(partial, final)
        checksums.remember(final, digest)
        return
    partial.unlink()
    if not start:
        raise WordweftError(
            f"The {file.final.name} that arrived is not that of {models.title(model)}, so it was "
            "not kept. Try again, or on another network."
        )
    add(-size)  # what was kept from before is damaged, as by a power cut
    _fetch_file(model, file, add)


def _chunks(url: str, start: int, size: int) -> Generator[bytes, None, None]:
    """The bytes from `start` on. A connection that breaks is made again, if it brought any."""
    while start < size:
        before = start
        try:
            for chunk in _request(url, start):
                start += len(chunk)
                yield chunk
                if start > size:
                    return
        except Exception:  # each transport under the hub library has errors of its own
            if start == before:
                raise
        if start == before:
            raise ConnectionError


def _request(url: str, start: int) -> Iterator[bytes]:
    headers = build_hf_headers() | {"Accept-Encoding": "identity"}
    if start:
        headers["Range"] = f"bytes={start}-"
    patience = constants.HF_HUB_DOWNLOAD_TIMEOUT
    with hub.get_session().stream(
        "GET", url, headers=headers, timeout=patience, follow_redirects=True
    ) as response:
        response.raise_for_status()
        # A server that can't resume sends the whole file.
        skip = 0 if response.status_code == HTTPStatus.PARTIAL_CONTENT else start
        for chunk in response.iter_bytes():
            if skip < len(chunk):
                yield chunk[skip:]
            skip = max(skip - len(chunk), 0)


def _locks(home: Path) -> Path:
    """Where the hub library keeps its own."""
    return home.parent / ".locks" / home.name


def _tidy(home: Path) -> None:
    shutil.rmtree(home / _UNFINISHED, ignore_errors=True)
    for left in home.glob("blobs/*.incomplete"):  # by the hub library, when it was killed
        lock = _locks(home) / f"{left.name.partition('.')[0]}.lock"
        with suppress(Timeout), FileLock(lock, blocking=False):
            left.unlink(missing_ok=True)


@contextmanager
def _explained(model: str) -> Iterator[None]:
    try:
        yield
    except WordweftError:
        raise
    except Exception as error:  # each transport under the hub library has errors of its own
        if any(isinstance(each, RepositoryNotFoundError) for each in (error, error.__cause__)):
            raise WordweftError(f"huggingface.co has no public model called {model}.") from None
        if isinstance(error, OSError) and (error.filename or error.errno == errno.ENOSPC):
            raise WordweftError(f"The model can't be saved: {error}.") from error
        elsewhere = (
            "pack it (File > Offline models, or “wordweft models pack”)"
            if model in models.KNOWN
            else f"get huggingface.co/{model}"
        )
        raise WordweftError(
            f"{models.title(model)} can't be downloaded now. Check the connection and the free "
            f"disk space, or {elsewhere} on another computer and bring the folder here."
        ) from error
