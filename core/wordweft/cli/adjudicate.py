"""Join two annotators' work in a third annotation, as one step of Undo.

A link is sure if both are sure of it, and possible if either has it. What a person decided stays.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from wordweft import team
from wordweft.cli import shared
from wordweft.text.wording import counted


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT", help="it is changed")
    shared.add_annotators_argument(parser)
    described = "settle only the pairs on which they agree, and leave the rest for the window"
    parser.add_argument("--agreed-only", action="store_true", help=described)


def run(options: Namespace) -> None:
    by_rule = not options.agreed_only
    done = team.adjudicate(options.project, annotators=options.annotators, by_rule=by_rule)
    first, second = done.annotators
    print(f"“{done.annotation}” joins “{first}” and “{second}”.")
    print(f"It has {counted(done.done, 'done pair')}, and {len(done.waiting):,} left to decide.")
    print("It is the gold." if done.gold else "It is not the gold.")
    shared.print_reopened(done.reopened)
    undo = "Undo, in the window, takes this back."
    print(undo if done.changed else f"{options.project} was not changed.")
