"""The options that limit a command to some of a project's pairs."""

from argparse import ArgumentParser, Namespace, _ArgumentGroup
from pathlib import Path
from typing import Any

from wordweft.cli import shared
from wordweft.errors import WordweftError
from wordweft.project.project import SUFFIX
from wordweft.studies.choosing import FILTERS, find_pairs
from wordweft.text.wording import counted


def add_arguments(parser: ArgumentParser, prefix: str = "") -> _ArgumentGroup:
    """The prefix is for a command that has other uses for their names."""
    group = parser.add_argument_group("which pairs of a project")
    add = group.add_argument
    add(f"--{prefix}pairs", dest="only_pairs", metavar="NUMBERS", help="from 1, such as 1-20,25")
    described = "those that the window's list finds for this text"
    add(f"--{prefix}search", dest="only_search", metavar="TEXT", help=described)
    flag, names = f"--{prefix}filter", ", ".join(FILTERS)
    add(flag, dest="only_filter", type=str.lower, choices=FILTERS, metavar="NAME", help=names)
    return group


def given(options: Namespace) -> dict[str, Any]:
    """As `find_pairs` takes them."""
    values = {name: getattr(options, f"only_{name}") for name in ("pairs", "search", "filter")}
    return {name: value for name, value in values.items() if value is not None}


def numbers(options: Namespace, project: Path) -> list[int] | None:
    """None if no option was given."""
    if not (choices := given(options)):
        return None
    if project.suffix.lower() != SUFFIX:
        raise WordweftError(f"Only a project's pairs can be chosen, and {project} is no project.")
    if not (found := find_pairs(project, layer=options.layer, **choices)):
        raise WordweftError("No pair matches.")
    shared.say(f"Only {counted(len(found), 'pair')} of {project.name}.")
    return found
