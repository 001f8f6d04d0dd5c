"""What a view says in place of its results."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from wordweft.errors import WordweftError
from wordweft_app.widgets import label


def notice() -> QLabel:
    result = label(role="muted", wrap=True)
    result.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return result


def explained(error: Exception) -> str:
    """An error that is no fault of the input goes on to the window's message box."""
    if not isinstance(error, WordweftError):
        raise error
    return str(error)
