"""List and download models, or carry them to a computer that is never online."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from wordweft.cli.shared import progress_bar, say
from wordweft.encoder import models
from wordweft.errors import ModelMissingError, WordweftError


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action")
    actions.add_parser("list", help="show which models are here (the default)")
    download = actions.add_parser("download", help="fetch a model from huggingface.co")
    download.add_argument("model", nargs="?", default="labse", help="default: labse, for Weft")
    use = actions.add_parser("use", help="use a copy of a model that is in a folder")
    use.add_argument("model", type=models.canonical, choices=models.KNOWN)
    use.add_argument("folder")
    pack = actions.add_parser("pack", help="copy models into a folder, for another computer")
    pack.add_argument("folder", type=Path)
    pack.add_argument(
        "models",
        nargs="*",
        type=models.canonical,
        metavar="model",
        help=f"of {', '.join(models.KNOWN)}; default: labse and any others that are here",
    )
    unpack = actions.add_parser("unpack", help="copy the models in such a folder to this computer")
    unpack.add_argument("folder", type=Path)


def run(options: Namespace) -> None:
    match options.action:
        case "download":
            model = models.canonical(options.model)
            print(models.find(model) if models.is_whole(model) else _download(model, ask=False))
        case "pack":
            _pack(options.folder, options.models)
        case "unpack":
            _unpack(options.folder)
            _list()
        case "use":
            models.use_folder(options.model, options.folder)
            _list()
        case _:
            _list()


def ensure(model: str) -> None:
    """Fetches a missing known model. Any other name may be a mistyped path, and is not sent out."""
    try:
        models.find(model)
    except ModelMissingError as error:
        if model not in models.KNOWN or isinstance(error, models.UnusableModelError):
            raise
        _download(model, ask=sys.stdin.isatty())


def _list() -> None:
    for name, known in models.KNOWN.items():
        try:
            place = str(models.find(name))
        except models.UnusableModelError as error:
            place = str(error)
        except WordweftError:
            place = "not downloaded"
        print(f"{name:7}{known.title:7}{place}")


def _pack(folder: Path, names: list[str]) -> None:
    from wordweft.encoder import packing

    names = names or ["labse", *filter(models.is_here, models.KNOWN)]
    for name in models.KNOWN:
        if name in names:
            ensure(name)
    with progress_bar(unit="B", unit_scale=True) as progress:
        packing.pack(folder, names, lambda at: progress(at.done, at.total))
    titles = ", ".join(map(models.title, dict.fromkeys(names)))
    say(f"Packed {titles}. On the other computer, give the folder to “wordweft models unpack”.")


def _unpack(folder: Path) -> None:
    from wordweft.encoder import packing

    with progress_bar(unit="B", unit_scale=True) as progress:
        packing.unpack(folder, lambda at: progress(at.done, at.total))


def _download(model: str, *, ask: bool) -> str:
    from wordweft.encoder import download

    offer = download.offer(model)
    say(f"{models.title(model)} is a one-time download of {offer.size_text} from huggingface.co.")
    if ask:
        say("Download it now? [Y/n]")
        if sys.stdin.readline().strip().lower() not in ("", "y", "yes"):
            raise WordweftError(f"{models.title(model)} was not downloaded, so nothing was done.")
    with progress_bar(unit="B", unit_scale=True) as progress:
        return str(download.fetch(offer, lambda received: progress(received, offer.size)))
