"""What a view says in place of its results."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from wordweft_app.widgets.basic import column, label, row


class NoticeOr(QStackedWidget):
    """Shows the content, unless there is something to say instead. `remedies` go under that."""

    def __init__(self, content: QWidget, *remedies: QWidget) -> None:
        super().__init__()
        self._notice, holder = label(role="muted", wrap=True), QWidget()
        self._notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        holder.setLayout(column(None, self._notice, row(None, *remedies, None), None, margin=24))
        self.addWidget(content)
        self.addWidget(holder)

    def text(self) -> str:
        return self._notice.text()

    def say(self, text: str) -> None:
        self._notice.setText(text)
        self.setCurrentIndex(bool(text))
