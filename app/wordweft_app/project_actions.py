"""The rows of the action table that need an open project."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from wordweft.edits import Status
from wordweft.links import Side
from wordweft_app import editing, launching, layering, mending, remarking
from wordweft_app.actions import Action, ask, choice, switch
from wordweft_app.dialogs.words import can_cut
from wordweft_app.preferences import preferences
from wordweft_app.selection import Selection
from wordweft_app.views.explorer import Explorer
from wordweft_app.views.pages import PAGES
from wordweft_app.views.pair import VIEWS

_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


def project_actions(explorer: Explorer, close: Callable[[], None]) -> list[Action]:
    workspace, chosen = explorer.workspace, preferences()
    history = workspace.project.history

    def on(
        function: Callable[..., object], *arguments: object, **options: object
    ) -> partial[object]:
        return partial(function, workspace, *arguments, **options)

    def launch(function: Callable[[Explorer], object]) -> partial[object]:
        return partial(function, explorer)

    def has_status(*statuses: Status) -> Callable[[], bool]:
        return lambda: workspace.editable and workspace.shown.status in statuses

    def has_word() -> bool:
        return bool(workspace.selection.tokens)

    def has_side(side: Side) -> bool:
        return bool(workspace.entry.pair.shape[side])

    def find() -> None:
        explorer.pairs.search.setFocus()
        explorer.pairs.search.selectAll()

    def dialog(name: str) -> Callable[[], None]:
        return ask(name, explorer, workspace)

    def export() -> None:
        explorer.aligning.release()
        dialog("export:ExportDialog")()

    def look_up() -> None:
        tokens = workspace.selection.active
        side, words = tokens[0].side, sorted(map(workspace.shown.alignment.word, tokens))
        phrase = workspace.entry.pair.side(side).tokens[words[0] : words[-1] + 1]
        explorer.pages.turn_to("Concordance").look_up(" ".join(phrase), side)

    def step_layer(steps: int) -> None:
        layers = workspace.layers
        workspace.show_layer(layers[(layers.index(workspace.layer) + steps) % len(layers)].id)

    key = partial(Action, in_pair=True)
    word = partial(key, on_word=True)
    # fmt: off
    table = [
        Action("align", "Align…", "Align", launch(launching.choose_aligners), ("Ctrl+R",),
               toolbar=True),
        Action("resume", "Go on with unfinished runs", "Align", explorer.aligning.resume,
               enabled=lambda: explorer.aligning.unfinished),
        Action("tag", "Tag parts of speech…", "Align", dialog("tagging:TagDialog"), ("Ctrl+T",)),
        Action("learn", "Learn now", "Align", launch(launching.learn),
               enabled=explorer.learning.can_learn, separated=True),
        Action("save-head", "Save what Weft learned…", "Align", launch(launching.save_head),
               enabled=lambda: workspace.run and workspace.run.generation),
        Action("reuse-head", "Align with a saved head…", "Align", launch(launching.reuse_head)),

        Action("finetune", "Fine-tune a model…", "Align", dialog("finetune:FinetuneDialog"),
               separated=True),
        Action("experiment", "Run an experiment…", "Align", dialog("experiment:ExperimentDialog")),

        Action("append", "Add pairs…", "File", dialog("importing:AddPairsDialog"), separated=True),
        Action("import-annotation", "Import an annotation…", "File",
               dialog("links:import_annotation")),
        Action("export", "Export…", "File", export, ("Ctrl+E",), separated=True,
               toolbar=True),
        Action("figure", "Export a figure…", "File", dialog("figure:FigureDialog"),
               ("Ctrl+Shift+E",)),
        Action("close", "Close project", "File", close, ("Ctrl+W",)),

        Action("undo", "Undo", "Edit", workspace.undo, ("Ctrl+Z",),
               lambda: history.undo_label, toolbar=True),
        Action("redo", "Redo", "Edit", workspace.redo, ("Ctrl+Shift+Z", "Ctrl+Y"),
               lambda: history.redo_label, toolbar=True),
        Action("find", "Search", "Edit", find, ("Ctrl+F",), separated=True),
        Action("copy-figure", "Copy as a figure", "Edit", ask("figure:copy_figure", workspace),
               ("Ctrl+Shift+C",)),

        word("link", "Link or unlink", "Links", on(editing.toggle), ("Space",)),
        word("possible", "Link as possible", "Links", on(editing.toggle, sure=False),
            ("Shift+Space",)),
        key("relink", "Link instead", "Links", on(editing.relink_selection),
            ("Ctrl+Enter", "Ctrl+Return"), has_word),
        word("candidate", "Try the next candidate", "Links", on(editing.next_candidate),
             ("Ctrl+Down",), has_word),
        word("unaligned", "Mark word unaligned", "Links", on(editing.toggle_unaligned),
            ("Shift+Del", "Shift+Backspace"), has_word),
        word("clear-word", "Clear word", "Links", on(editing.clear_words),
            ("Del", "Backspace"), has_word),
        key("clear-pair", "Clear pair", "Links", on(editing.clear_pair),
            ("Ctrl+Del", "Ctrl+Backspace"), separated=True),
        key("reset-pair", "Back to the suggestions", "Links", on(editing.reset_pair),
            enabled=has_status(Status.IN_PROGRESS, Status.DONE)),
        key("done", "Mark done and go on", "Links", on(editing.finish), ("Enter", "Return"),
            separated=True),
        key("not-done", "Mark not done", "Links", on(editing.reopen),
            ("Shift+Enter", "Shift+Return"), has_status(Status.DONE)),

        word("cut", "Cut into morphemes…", "Text", dialog("words:CutDialog"), ("Ctrl+M",),
             on(can_cut), separated=True),
        word("join", "Join words", "Text", partial(mending.join, explorer, workspace),
             ("Ctrl+J",), has_word),
        word("retype", "Edit word…", "Text", dialog("words:RetypeDialog"), ("F3",), has_word),
        word("set-tag", "Set tag…", "Text", dialog("tagging:set_tag"), ("F4",), has_word),
        word("gloss-word", "Gloss…", "Text", dialog("words:GlossDialog"), ("F5",), has_word),
        key("split-pair", "Split pair…", "Text", dialog("words:SplitDialog"), separated=True),
        key("join-pairs", "Join with the next pair", "Text",
            partial(mending.join_pairs, explorer, workspace),
            enabled=lambda: workspace.entry.position + 1 < workspace.size),
        *(
            key(f"shift-{side.name.lower()}", f"Shift the {side.name.lower()} down a line", "Text",
                partial(mending.shift, explorer, workspace, side), enabled=partial(has_side, side))
            for side in Side
        ),
        key("exclude", "Exclude as a bad translation", "Text", on(remarking.toggle_excluded),
            checked=lambda: workspace.entry.pair.remark.excluded),
        key("flag", "Flag", "Text", on(remarking.toggle_flag), ("F7",), separated=True,
            checked=lambda: workspace.entry.pair.remark.flagged),
        key("note", "Write a note", "Text", explorer.write_note, ("F8",)),

        Action("send", "Save a copy to send…", "Team", dialog("sending:SendDialog")),
        Action("merge", "Merge a colleague's copy…", "Team", dialog("merge:merge_copy")),
        Action("agreement", "Agreement and guidelines", "Team",
               partial(explorer.pages.turn_to, "Team")),
        Action("blind", "Blind mode", "Team", on(layering.toggle_blind), separated=True,
               checked=lambda: workspace.blind),

        Action("next", "Next pair", "Go", partial(workspace.listing.step, 1), ("PgDown",)),
        Action("previous", "Previous pair", "Go", partial(workspace.listing.step, -1), ("PgUp",)),
        Action("go-to", "Go to pair…", "Go", dialog("questions:go_to_pair"), ("Ctrl+G",)),
        key("doubtful", "Next doubtful word", "Go", on(editing.next_doubtful), ("Tab",),
            separated=True),
        key("doubtful-back", "Previous doubtful word", "Go", on(editing.next_doubtful, -1),
            ("Shift+Tab",)),
        key("deselect", "Select nothing", "Go", partial(workspace.select, Selection()), ("Esc",)),
        word("look-up", "Look up in the concordance", "Go", look_up, ("Ctrl+D",),
             has_word, separated=True),
        *(
            Action(f"page-{name}", f"{name} page", "Go", partial(explorer.pages.turn_to, name),
                   (f"Alt+{n}", *["F6"] * (n == 1)), separated=n == 1)
            for n, name in enumerate(PAGES, 1)
        ),
        *(
            key(shift + name, name, None,
                partial(explorer.pair.move_cursor, *way, extend=bool(shift)), (shift + name,))
            for name, way in _ARROWS.items()
            for shift in ("", "Shift+")
        ),

        Action("next-layer", "Show next layer", "Layer", partial(step_layer, 1), ("Ctrl+PgDown",)),
        Action("previous-layer", "Show previous layer", "Layer", partial(step_layer, -1),
               ("Ctrl+PgUp",)),
        Action("correct-run", "Correct this run", "Layer",
               lambda: layering.start_from(workspace, workspace.layer.id),
               enabled=lambda: not workspace.editable, separated=True),
        Action("use-as-gold", "Use as gold", "Layer", on(layering.use_as_gold),
               enabled=lambda: workspace.editable and workspace.layer != workspace.gold),
        Action("new-annotation", "New annotation…", "Layer", dialog("questions:add_annotation"),
               separated=True),
        Action("rename", "Rename…", "Layer", dialog("questions:rename_layer"), ("F2",),
               with_runs="chosen"),
        Action("rerun", "Run again…", "Layer", launch(launching.rerun),
               enabled=lambda: not workspace.editable, with_runs="chosen"),
        Action("delete", "Delete", "Layer", dialog("questions:delete_layer"),
               enabled=on(layering.can_delete), with_runs="chosen"),
        Action("combine", "Combine runs…", "Layer", launch(launching.combine),
               enabled=lambda: len(explorer.aligning.finished) > 1, separated=True,
               with_runs="all"),
        Action("import-run", "Import a run…", "Layer", launch(launching.import_run),
               with_runs="all"),

        Action("zoom-in", "Zoom in", "View", partial(chosen.zoom_by, 1), ("Ctrl++", "Ctrl+=")),
        Action("zoom-out", "Zoom out", "View", partial(chosen.zoom_by, -1), ("Ctrl+-",)),
        Action("zoom-reset", "Zoom to fit", "View", partial(setattr, chosen, "zoom", 1.0),
               ("Ctrl+0",)),
        *(
            replace(choice("views", name, name, separated=n == 1), keys=(f"Ctrl+{n}",))
            for n, name in enumerate(VIEWS, 1)
        ),
        choice("layout", "auto", "Rows when they fit", separated=True),
        choice("layout", "rows", "Two rows"),
        choice("layout", "columns", "Two columns"),
        switch("roman", "Romanise", "Ctrl+L", separated=True),
        switch("gloss", "Glosses"),
        switch("tags", "Tags"),
        switch("compare_with_gold", "Errors against the gold"),
    ]
    # fmt: on

    def only_on_pair(action: Action) -> Action:
        return replace(action, enabled=lambda: explorer.on_pair and action.enabled())

    def only_when_sighted(action: Action) -> Action:
        return replace(action, enabled=lambda: not workspace.blind and action.enabled())

    hidden = ("Align", "Layer")  # in blind mode, what they make could not be seen
    table = [only_when_sighted(a) if a.menu in hidden and a.id != "tag" else a for a in table]
    return [only_on_pair(action) if action.in_pair else action for action in table]
