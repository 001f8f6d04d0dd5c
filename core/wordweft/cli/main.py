"""Parsing the command line, and turning errors into one sentence and exit code 2."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from wordweft.cli import align, convert, models, score, tag
from wordweft.errors import (
    AmbiguousLinksError,
    SwappedLinksError,
    UnreadableScriptError,
    WordweftError,
)

COMMANDS = {"align": align, "score": score, "convert": convert, "tag": tag, "models": models}


def parser() -> argparse.ArgumentParser:
    result = argparse.ArgumentParser(
        prog="wordweft",
        usage="wordweft [FILE ...]\n       wordweft COMMAND ...",
        description="See, correct and score word alignments. Without a command, opens the window: "
        "on its start page, on a .weft project, or with text files to import.",
    )
    result.add_argument("--version", action="version", version=f"wordweft {version('wordweft')}")
    commands = result.add_subparsers(title="commands", metavar="", prog="wordweft", required=True)
    for name, module in COMMANDS.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        command.set_defaults(run=module.run)
        module.add_arguments(command)
    return result


def main(arguments: Sequence[str]) -> int:
    options = parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # results are UTF-8 whatever the locale
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", newline="")
    try:
        options.run(options)
        sys.stdout.flush()
    except WordweftError as error:
        print(f"wordweft: {_with_remedy(error)}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # as after `| head`; Python would complain again when it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    return 0


def _with_remedy(error: WordweftError) -> str:
    match error:
        case AmbiguousLinksError():
            remedy = "say which with --links-from 0 or --links-from 1"
        case SwappedLinksError():
            remedy = "add --swap-links to read them target first"
        case UnreadableScriptError(alternative=str(model)):
            remedy = f"try --model {model}"
        case _:
            return str(error)
    return f"{str(error).removesuffix('.')}; {remedy}."
