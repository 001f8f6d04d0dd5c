"""What a log may say about an error or one of Qt's messages: nothing that the user wrote.

Any message may quote a sentence or a file's name, with or without quotation marks. So only what is
known to be the program's own is kept.
"""

import re
import sys
from collections.abc import Iterator
from traceback import walk_tb

_QT_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a active allocate already an another application assert backing be been broke buffer by
        called can cannot child code connect connection context could create created delete deleted
        destroyed detected device did die different display does end engine error event failed
        failure file find font for found from has image in index initialize initialized invalid io
        is layout load memory missing must no not null object of on only open opengl out paint
        painter parent pixmap platform plugin range recursive repaint returned running screen
        server size started still stopped support the this thread timer timers to too unable unknown
        unsupported was wayland while widget window with x11 xcb""",
    )
)
_QT_METHOD = re.compile(r"Q[A-Z]\w+(::~?\w+|:)(\(\))?:?")
_QUOTED = re.compile(r"""(?<!\w)["'“].*|\S*[/\\].*""", re.DOTALL)
_FRAME = re.compile(r'^  File ".+\.py", line \d+, in \S+$|^[\w.]+Error(?=:|$)', re.MULTILINE)


def qt_message(message: str) -> str:
    """Up to the first quotation or path, with an ellipsis for the words that are not Qt's."""
    words = _QUOTED.sub("…", message[:400]).split()
    kept = (word if _is_qts(word, first=not n) else "…" for n, word in enumerate(words))
    return re.sub("…( …)+", "…", " ".join(kept))


def _is_qts(word: str, *, first: bool) -> bool:
    return word.lower().strip(".,:;?!()") in _QT_WORDS or bool(first and _QT_METHOD.fullmatch(word))


def traceback(error: BaseException) -> str:
    """Where in the code it and its causes were raised, and of what type they are."""
    return without_folders("\n".join(_lines(error, set())))


def _lines(error: BaseException, seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    if (cause := error.__cause__ or error.__context__) and id(cause) not in seen:
        yield from _lines(cause, seen)
    for frame, line in list(walk_tb(error.__traceback__))[-100:]:
        yield f'  File "{frame.f_code.co_filename}", line {line}, in {frame.f_code.co_name}'
    if str(error).startswith("Traceback (most recent call last)"):  # from a child process
        yield from _FRAME.findall(str(error))
    yield type(error).__qualname__


def without_folders(text: str) -> str:
    """The folders that the code is in may be named after the user or their work."""

    def shortened(found: re.Match[str]) -> str:
        path = found[1]
        root = max((folder for folder in sys.path if path.startswith(folder)), key=len, default="")
        parts = re.split(r"[/\\]", path.removeprefix(root).lstrip("/\\"))
        return f'File "{"/".join(parts) if root else parts[-1]}"'

    return re.sub(r'File "(.+)"', shortened, text)
