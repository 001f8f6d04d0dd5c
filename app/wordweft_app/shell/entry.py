"""The `wordweft` command: core's commands, and the window when no command is given."""

import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from wordweft_app.shell import registry
from wordweft_resources import SAMPLES


def main(arguments: Sequence[str] | None = None) -> int:
    # Torch's threads would spin while they wait, and lose most of their speed to any other program.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    try:
        return _run(sys.argv[1:] if arguments is None else arguments)
    except ImportError as error:
        from wordweft_app.shell.system_packages import qt_advice

        if not ("PySide6" in (error.path or "") and (advice := qt_advice())):
            raise
        print(f"wordweft: Qt can't start. {advice}", file=sys.stderr)
        return 2


def _run(arguments: Sequence[str]) -> int:
    if arguments and not _is_file(arguments[0]):
        from wordweft.cli import main as cli

        return cli.main(arguments, cli.COMMANDS | registry.COMMANDS)
    if not _has_display():
        sample = shlex.quote(str(SAMPLES / "en-te.tsv"))
        print(
            "wordweft: there is no display, so the window can't open. The command line works "
            f"without one, for example:\n  {_own_command()} convert {sample}\n"
            f"  {_own_command()} align {sample}   # downloads a model once",
            file=sys.stderr,
        )
        return 2
    from wordweft_app.shell.application import run_window

    return run_window([Path(argument) for argument in arguments])


def _is_file(argument: str) -> bool:
    """A bare word is a command or a mistyped one, and the parser answers both."""
    return not argument.startswith("-") and not argument.isalpha()


def _has_display() -> bool:
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform != "linux" or any(map(os.environ.get, names))


def _own_command() -> str:
    program = sys.argv[0]
    return shlex.join([sys.executable, program] if program.endswith(".py") else [program])
