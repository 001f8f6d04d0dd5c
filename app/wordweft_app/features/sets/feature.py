"""What sets add to the window."""

from PySide6.QtWidgets import QWidget

from wordweft_app.features.sets.commands import PAGE, SetCommands
from wordweft_app.features.sets.strip import TranslationStrip
from wordweft_app.widgets.actions import Action, switch
from wordweft_app.workspace.feature import Feature, Offerings, Part, Place
from wordweft_app.workspace.workspace import Workspace


def feature(workspace: Workspace, parent: QWidget) -> Feature:
    commands = SetCommands(workspace, parent)

    def in_a_set() -> bool:
        return bool(workspace.translations.members)

    def page(_: Offerings) -> QWidget:
        from wordweft_app.features.sets.page import TranslationsPage

        return TranslationsPage(workspace, commands)

    # fmt: off
    actions = [
        Action("link-translations", "Link other translations…", "File", commands.link,
               separated=True, sighted=True),
        Action("align-set", "Align all the translations…", "Align", commands.offer_to_align,
               enabled=lambda: in_a_set() and not commands.aligning, separated=True, sighted=True),
        Action("next-translation", "Open the next translation", "Go", commands.open_next,
               ("Ctrl+Shift+T",), in_a_set, separated=True),
        switch("other_translations", "Other translations under the pair", separated=True),
    ]
    # fmt: on
    strip = Part(Place.UNDER_PAIR, "Other translations", lambda _: TranslationStrip(workspace))
    return Feature(actions, [strip, Part(Place.PAGE, PAGE, page)])
