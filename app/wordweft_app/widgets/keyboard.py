"""Keys as this computer's keyboard has them. Everywhere else they go by their names on a PC."""

import re
import sys
from collections.abc import Sequence

ON_MAC = sys.platform == "darwin"

_MAC_NAMES = {
    "Ctrl+": "⌘",
    "Alt+": "⌥",
    "Shift+": "⇧",
    "Enter": "Return",
    "Backspace": "⌫",
    "Del": "fn ⌫",
    "PgUp": "fn ↑",
    "PgDown": "fn ↓",
    "Home": "fn ←",
    "End": "fn →",
}
_PC_NAME = re.compile(r"\b(?:(?:Ctrl|Alt|Shift)\+|(?:Enter|Backspace|Del|PgUp|PgDown|Home|End)\b)")


def key_names(text: str) -> str:
    """Text that names keys, such as “Ctrl+click”, with the names that are on the keyboard."""
    return _PC_NAME.sub(lambda name: _MAC_NAMES[name[0]], text) if ON_MAC else text


def handiest_first(keys: Sequence[str]) -> list[str]:
    """A menu shows only the first. A Mac's laptop has no key for Del, and no keypad's Enter."""
    return sorted(keys, key=lambda each: ON_MAC and each.endswith(("Del", "Enter")))
