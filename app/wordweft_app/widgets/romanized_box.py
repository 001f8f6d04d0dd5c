"""The box beside a search field that asks for matches in the romanisation."""

from PySide6.QtWidgets import QCheckBox


class RomanizedBox(QCheckBox):
    def __init__(self) -> None:
        super().__init__("Match romanisation too")
        self.setToolTip(
            "With this, “to” finds తో as well as English “to”.\n"
            "Without it, the romanisation is searched only for\n"
            "what the side in Latin letters doesn't have."
        )
