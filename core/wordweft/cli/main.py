"""Parsing the command line, and turning errors into one sentence and exit code 2."""

import argparse
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.metadata import version

from wordweft.cli.process import checked_output, tidy_when_killed
from wordweft.errors import (
    AmbiguousLinksError,
    SwappedLinksError,
    UnclearLanguageError,
    UnreadableScriptError,
    WordweftError,
)
from wordweft.formats.choices import ChoiceError

COMMANDS = {
    name: (f"wordweft.cli.{name}", summary)
    for name, summary in {
        "pair": "Pair the sentences of a text and its translation.",
        "align": "Align parallel text.",
        "score": "Score links against gold.",
        "send": "Save a copy of a project for a colleague.",
        "merge": "Bring a colleague's work into a project.",
        "agreement": "Measure how far two annotators agree.",
        "adjudicate": "Settle two annotators' differences by rule.",
        "convert": "Write text and links in another format.",
        "tag": "Tag parts of speech.",
        "search": "Find words or patterns, and count their translations.",
        "report": "Describe how two languages differ, or count a layer's errors.",
        "project": "Project tags and labelled spans across the links.",
        "sample": "Draw a random sample of occurrences to code.",
        "code": "Code occurrences, by a query or from a table.",
        "crosstab": "Cross-tabulate the codes.",
        "codebook": "List or change the columns and the saved queries.",
        "lexicon": "List the word pairs that are linked.",
        "translate": "Draft a translation, as a check of the lexicon.",
        "sets": "Read several translations of one source side by side.",
        "finetune": "Fine-tune an encoder on parallel text.",
        "experiment": "Compare every method on one corpus.",
        "models": "List, download or pack the models.",
    }.items()
}
"""Each command's module, which is imported only when it is wanted, and its line in the help."""
Commands = Mapping[str, tuple[str, str]]


def parser(chosen: str | None, known: Commands) -> argparse.ArgumentParser:
    result = argparse.ArgumentParser(
        prog="wordweft",
        usage="wordweft [FILE ...]\n       wordweft COMMAND ...",
        description="See, correct and score word alignments. Without a command, opens the window: "
        "on its start page, on a .weft project, or with text files to import.",
    )
    result.add_argument("--version", action="version", version=f"wordweft {version('wordweft')}")
    commands = result.add_subparsers(
        title="commands", metavar="COMMAND [...]", prog="wordweft", required=True
    )
    for name, (home, summary) in known.items():
        command = commands.add_parser(name, help=summary)
        if name == chosen:
            module = import_module(home)
            command.description = module.__doc__
            command.set_defaults(run=module.run)
            module.add_arguments(command)
    return result


def main(arguments: Sequence[str], commands: Commands = COMMANDS) -> int:
    try:
        with tidy_when_killed(), checked_output():
            options = parser(next(iter(arguments), None), commands).parse_args(arguments)
            options.run(options)
    except WordweftError as error:
        print(f"wordweft: {_with_remedy(error)}", file=sys.stderr)
        return 2
    except UnicodeEncodeError as error:  # Python keeps an argument's stray bytes as half characters
        print(f"wordweft: {error.object[:60]!a} is not text in UTF-8.", file=sys.stderr)
        return 2
    except BrokenPipeError:  # as after `| head`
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
        case ChoiceError(choice=choice):
            remedy = f"use --{choice}"
        case UnreadableScriptError(alternative=str(model)):
            remedy = f"try --model {model}"
        case UnclearLanguageError(side=None):
            remedy = f"say which, as in --language {error.likeliest}"
        case UnclearLanguageError():
            both = f"en,{error.likeliest}" if error.side else f"{error.likeliest},en"
            remedy = f"give both sides' languages, as in --languages {both}"
        case _:
            return str(error)
    return f"{str(error).removesuffix('.')}; {remedy}."
