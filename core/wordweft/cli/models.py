"""List models, download one, or point to a folder that holds one."""

import sys
from argparse import ArgumentParser, Namespace

from wordweft.cli.shared import say
from wordweft.encoder import models
from wordweft.errors import WordweftError


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action")
    actions.add_parser("list", help="show which models are here (the default)")
    download = actions.add_parser("download", help="fetch a model from huggingface.co")
    download.add_argument("model", nargs="?", default="labse", help="default: labse, for Weft")
    use = actions.add_parser("use", help="use a copy of a model that is in a folder")
    use.add_argument("model", type=models.canonical, choices=models.KNOWN)
    use.add_argument("folder")


def run(options: Namespace) -> None:
    if options.action == "use":
        models.use_folder(options.model, options.folder)
    if options.action == "download":
        model = models.canonical(options.model)
        print(models.find(model) if models.is_here(model) else _download(model, ask=False))
        return
    for name, known in models.KNOWN.items():
        place = models.find(name) if models.is_here(name) else "not downloaded"
        print(f"{name:7}{known.title:7}{place}")


def ensure(model: str) -> None:
    """Fetches a missing known model. Any other name may be a mistyped path, and is not sent out."""
    if model in models.KNOWN and not models.is_here(model):
        _download(model, ask=sys.stdin.isatty())
    models.find(model)


def _download(model: str, *, ask: bool) -> str:
    from tqdm import tqdm

    from wordweft.encoder import download

    offer = download.offer(model)
    say(f"{models.title(model)} is a one-time download of {offer.size_text} from huggingface.co.")
    if ask:
        say("Download it now? [Y/n]")
        if sys.stdin.readline().strip().lower() not in ("", "y", "yes"):
            raise WordweftError(f"{models.title(model)} was not downloaded, so nothing was done.")
    with tqdm(total=offer.size, unit="B", unit_scale=True, disable=None) as bar:
        return str(download.fetch(offer, lambda received: bar.update(received - bar.n)))
