"""The View menu's choices of how the pair is drawn."""

from functools import partial

from wordweft_app.features.annotate.page import VIEWS
from wordweft_app.widgets.actions import Action, choice, switch
from wordweft_app.widgets.preferences import preferences


def view_actions() -> list[Action]:
    chosen = preferences()
    return [
        Action("zoom-in", "Zoom in", "View", partial(chosen.zoom_by, 1), ("Ctrl++", "Ctrl+=")),
        Action("zoom-out", "Zoom out", "View", partial(chosen.zoom_by, -1), ("Ctrl+-",)),
        Action(
            "zoom-reset", "Zoom to fit", "View", partial(setattr, chosen, "zoom", 1.0), ("Ctrl+0",)
        ),
        choice("layout", "auto", "Rows when they fit", separated=True),
        choice("layout", "rows", "Two rows"),
        choice("layout", "columns", "Two columns"),
        switch("roman", "Romanise", "Ctrl+L", separated=True),
        switch("gloss", "Glosses"),
        switch("tags", "Tags"),
        switch("compare_with_gold", "Errors against the gold"),
        *(
            choice("views", name, name, f"Ctrl+{n}", separated=n == 1)
            for n, name in enumerate(VIEWS, 1)
        ),
    ]
