"""Bring a colleague's work into a project, as one step of Undo. Your own work stays as it is."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from wordweft import team
from wordweft.cli import shared
from wordweft.text.wording import counted


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("project", type=Path, metavar="PROJECT", help="your project, which is changed")
    add("copy", type=Path, metavar="COPY", help="your colleague's copy, which is only read")
    add("--name", default="", help="for your colleague's annotation; default: as in the copy")
    described = "take the copy's version of this other annotation too; repeatable"
    add("--also", action="append", default=[], metavar="NAME", help=described)
    add("--dry-run", action="store_true", help="only say what would come in")


def run(options: Namespace) -> None:
    done = team.merge(**shared.picked(options, "project", "copy", "name", "also", "dry_run"))
    for name, pairs in done.annotations.items():
        print(f"“{name}” has {counted(pairs, 'done pair')}.")
    for name in done.not_taken:
        print(f"The copy's version of “{name}” is not taken; --also takes it.")
    if done.new_pairs:
        print(f"The copy has {counted(done.new_pairs, 'new pair')}.")
    if done.codes:
        print(f"The copy has {counted(done.codes, 'new code')}.")
    for notice in done.notices:
        print(f"Conflict: {done.colleague} {notice}")
    for kind, found in (("Conflict", done.conflicts), ("Left out", done.left_out)):
        for number, text in found:
            print(f"{kind} in pair {number}: {done.colleague} {text}")
    shared.print_reopened(done.reopened)
    if not done.changed:
        print(f"{options.project} was not changed.")
        return
    if done.conflicts or done.left_out:
        print("Your version of each stays; theirs is in a flagged note on the pair.")
    print(f"Merged the work of {done.colleague}. Undo, in the window, takes it back.")
