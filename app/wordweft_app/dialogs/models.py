"""Making sure of the models that a piece of work needs."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QWidget

from wordweft.encoder import models


def with_models(parent: QWidget, needed: Iterable[str], then: Callable[[], None]) -> None:
    """First offers to get each one that is not on this computer."""
    missing = [model for model in needed if model and not models.is_here(model)]
    if not missing:
        then()
        return
    from wordweft_app.dialogs.transfers import ModelDialog  # its downloader is slow to import

    ModelDialog(parent, missing[0], partial(with_models, parent, missing, then)).open()
