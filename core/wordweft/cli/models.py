"""List and download models, or carry them to a computer that is never online."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from wordweft.cli.shared import progress_bar, say
from wordweft.encoder import models, small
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
        metavar="model",
        help=f"of {small.NAME} (for Weft and the tagger), {', '.join(models.KNOWN)}; "
        f"default: {small.NAME}, and any that are here besides the full labse",
    )
    unpack = actions.add_parser("unpack", help="copy the models in such a folder to this computer")
    unpack.add_argument("folder", type=Path)


def run(options: Namespace) -> None:
    match options.action:
        case "download":
            model = models.canonical(options.model)
            here = models.is_here(model, models.checked, full=model in models.KNOWN)
            print(models.find(model) if here else _download(model, ask=False))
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


def ensure(model: str, *, full: bool = False) -> None:
    """Fetches a missing known model. Any other name may be a mistyped path, and is not sent out."""
    try:
        models.find(model, full=full)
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
    if models.is_here(small.MODEL, full=True):
        print("This is the full LaBSE.")
    elif models.is_here(small.MODEL):
        print(f"This is the small LaBSE, for Weft and the tagger. It has {small.LAYERS} layers.")


def _pack(folder: Path, names: list[str]) -> None:
    from wordweft.encoder import packing

    names = packing.chosen(names) if names else packing.usual()
    for model, full in map(packing.source_of, names):
        ensure(model, full=full)
    with progress_bar(unit="B", unit_scale=True) as progress:
        names = packing.pack(folder, names, lambda at: progress(at.done, at.total))
    say(
        f"Packed {packing.titles(names)}. "
        "On the other computer, give the folder to “wordweft models unpack”."
    )
    if small.NAME in names:
        say(
            "The small LaBSE is for Weft and the tagger. To fine-tune LaBSE there, or to use a "
            f"layer above {small.LAYERS}, pack the full one: “wordweft models pack FOLDER labse”."
        )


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
