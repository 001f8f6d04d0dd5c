"""The View menu's choices of how the pair is drawn."""

from functools import partial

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
        choice("partnered", "target", "Partners under the target", separated=True),
        choice("partnered", "source", "Partners under the source"),
        choice("partnered", "both", "Partners under both"),
        choice("layout", "auto", "Rows when they fit", separated=True),
        choice("layout", "rows", "Two rows"),
        choice("layout", "columns", "Two columns"),
        switch("roman", "Romanise", "Ctrl+L", separated=True),
        switch("morphemes", "Morphemes as the file wrote them"),
        switch("gloss", "Glosses"),
        switch("tags", "Tags"),
        switch("compare_with_gold", "Errors against the gold"),
        choice("views", "Auto", "Choose the view by length", "Ctrl+6", separated=True),
        choice("views", "Interlinear", "Interlinear", "Ctrl+5"),
        choice("views", "Diagram", "Diagram", "Ctrl+1"),
        choice("views", "Heatmap", "Heatmap", "Ctrl+2"),
        choice("views", "Both", "Both", "Ctrl+3"),
    ]
