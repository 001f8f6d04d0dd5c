"""What the align feature adds to the window."""

from functools import partial

from PySide6.QtWidgets import QWidget

from wordweft_app.features.align.commands import AlignCommands
from wordweft_app.features.align.learning_panel import LearningPanel
from wordweft_app.features.align.unfinished import UnfinishedRuns
from wordweft_app.widgets.actions import Action, ask
from wordweft_app.workspace.feature import Feature, Part, Place
from wordweft_app.workspace.workspace import Workspace


def feature(workspace: Workspace, parent: QWidget) -> Feature:
    commands = AlignCommands(workspace, parent)
    runner, learner = commands.runner, commands.learner
    action = partial(Action, sighted=True)
    tag = ask(f"{__package__}.tag_dialog:TagDialog", parent, workspace)
    workspace.tag_dialog_requested.connect(tag)
    # fmt: off
    actions = [
        action("align", "Align…", "Align", commands.choose_aligners, ("Ctrl+R",), toolbar="first"),
        action("resume", "Go on with unfinished runs", "Align", runner.resume,
               enabled=lambda: runner.unfinished),
        Action("tag", "Tag parts of speech…", "Align", tag, ("Ctrl+T",)),
        action("learn", "Learn now", "Align", commands.learn, enabled=learner.can_learn,
               separated=True),
        action("save-head", "Save what Weft learned…", "Align", commands.save_head,
               enabled=lambda: workspace.run and workspace.run.generation),
        action("reuse-head", "Align with what Weft learned…", "Align", commands.reuse_head),
        action("rerun", "Run again…", "Layer", commands.rerun,
               enabled=lambda: not workspace.editable, separated=True, with_runs="chosen"),
        action("combine", "Combine runs…", "Layer", commands.combine,
               enabled=lambda: len(runner.finished) > 1, with_runs="all"),
        action("import-run", "Import a run…", "Layer", commands.import_run, with_runs="all"),
    ]
    # fmt: on
    parts = [
        Part(Place.RIGHT_TAB, "Learning", lambda _: LearningPanel(workspace, learner)),
        Part(Place.STATUS_BAR, "Unfinished runs", lambda _: UnfinishedRuns(workspace, runner)),
    ]
    return Feature(actions, parts)
