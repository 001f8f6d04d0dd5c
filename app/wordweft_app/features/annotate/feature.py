"""What the annotate feature adds to the window."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from wordweft.edits import Status
from wordweft.links import Side
from wordweft.operations import annotate
from wordweft.operations.changes import Changes
from wordweft.project.project import Project
from wordweft_app.features.annotate import mend_gestures as mends
from wordweft_app.features.annotate import word_dialogs
from wordweft_app.features.annotate.arrow_keys import move_cursor
from wordweft_app.features.annotate.digit_keys import DigitKeys
from wordweft_app.features.annotate.notes_panel import NotesPanel
from wordweft_app.features.annotate.page import PairView
from wordweft_app.features.annotate.proposal_bar import ProposalBar
from wordweft_app.features.annotate.proposals import Proposals
from wordweft_app.features.annotate.view_menu import view_actions
from wordweft_app.features.annotate.word_panel import WordPanel
from wordweft_app.widgets.actions import Action, ask, opened
from wordweft_app.workspace import link_gestures as links
from wordweft_app.workspace import quick_gestures as quick
from wordweft_app.workspace.feature import Feature, Offerings, Part, Place
from wordweft_app.workspace.selection import Selection
from wordweft_app.workspace.workspace import PAIR_PAGE, Workspace

_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}


def feature(workspace: Workspace, parent: QWidget) -> Feature:
    pair, notes = PairView(workspace), NotesPanel(workspace)
    DigitKeys(workspace, pair)
    proposals = Proposals(workspace)
    bar = ProposalBar(proposals)

    def page(offerings: Offerings) -> QWidget:
        if layout := pair.take(offerings).layout():
            layout.addWidget(bar)
        return pair

    parts = [
        Part(Place.PAGE, PAIR_PAGE, page),
        Part(Place.RIGHT_TAB, "Words", lambda _: WordPanel(workspace)),
        Part(Place.RIGHT_TAB, "Notes", lambda _: notes),
    ]
    return Feature([*_pair_actions(workspace, parent, pair, notes, bar), *view_actions()], parts)


def _pair_actions(
    workspace: Workspace, parent: QWidget, pair: PairView, notes: NotesPanel, bar: ProposalBar
) -> list[Action]:
    def on(gesture: Callable[..., object], *more: object, **options: object) -> partial[object]:
        return partial(gesture, workspace, *more, **options)

    def asking(gesture: Callable[..., object], *more: object) -> Callable[[], None]:
        return partial(opened, gesture, parent, workspace, *more)

    def copying(name: str) -> Callable[[], None]:
        return ask(f"wordweft_app.features.annotate.copy_example:{name}", workspace)

    def remark(operation: Callable[[Project, int], Changes]) -> Callable[[], object]:
        return lambda: workspace.perform(operation, workspace.entry.id)

    def has_status(*statuses: Status) -> Callable[[], bool]:
        return lambda: workspace.editable and workspace.shown.status in statuses

    def has_word() -> bool:
        return bool(workspace.selection.tokens)

    def has_side(side: Side) -> bool:
        return bool(workspace.entry.pair.shape[side])

    proposals = bar.proposals
    key = partial(Action, in_pair=True)
    word = partial(key, on_word=True)
    # fmt: off
    return [
        word("link", "Link, unlink or accept", "Links", on(quick.link_or_accept), ("Space",)),
        word("possible", "Link as possible", "Links", on(links.toggle, sure=False),
             ("Shift+Space",)),
        key("relink", "Make this the only link", "Links", on(links.relink_selection),
            ("Ctrl+Enter", "Ctrl+Return"), has_word),
        word("candidate", "Try the next candidate", "Links", on(links.next_candidate),
             ("Ctrl+Down",), has_word),
        word("unaligned", "Mark word unaligned", "Links", on(links.toggle_unaligned),
             ("Shift+Del", "Shift+Backspace"), has_word),
        word("clear-word", "Remove the word's links", "Links", on(links.clear_words),
             ("Del", "Backspace"), has_word),
        key("clear-pair", "Remove the pair's links", "Links", on(links.clear_pair),
            ("Ctrl+Del", "Ctrl+Backspace"), separated=True),
        key("reset-pair", "Back to the suggestions", "Links", on(links.reset_pair),
            enabled=has_status(Status.IN_PROGRESS, Status.DONE)),
        key("done", "Mark done and go on", "Links", on(quick.finish_and_go_on),
            ("Enter", "Return"), separated=True),
        key("not-done", "Mark not done", "Links", on(links.reopen),
            ("Shift+Enter", "Shift+Return"), has_status(Status.DONE)),

        word("cut", "Cut into morphemes…", "Text", asking(word_dialogs.CutDialog, proposals),
             ("Ctrl+M",), on(word_dialogs.can_cut), separated=True),
        word("join", "Join words", "Text", asking(mends.join), ("Ctrl+J",), has_word),
        word("retype", "Edit word…", "Text", asking(word_dialogs.RetypeDialog), ("F3",), has_word),
        word("set-tag", "Set tag…", "Text", asking(word_dialogs.set_tag), ("F4",), has_word),
        word("gloss-word", "Gloss…", "Text", asking(word_dialogs.GlossDialog, proposals), ("F5",),
             has_word),
        key("accept-gloss", "Accept the suggested gloss and go on", "Text",
            proposals.accept_and_go_on, ("Shift+F5",), partial(any, proposals)),
        key("accept-glosses", "Accept all suggested glosses", "Text", bar.accept_listed,
            ("Ctrl+F5",), partial(any, proposals)),
        key("split-pair", "Split pair…", "Text", asking(word_dialogs.SplitDialog), separated=True),
        key("join-pairs", "Join with the next pair", "Text", asking(mends.join_pairs),
            enabled=lambda: workspace.entry.position + 1 < workspace.size),
        *(
            key(f"shift-{side.name.lower()}", f"Shift the {side.name.lower()} down a line", "Text",
                asking(mends.shift, side), enabled=partial(has_side, side))
            for side in Side
        ),
        key("exclude", "Exclude as a bad translation", "Text", remark(annotate.toggle_excluded),
            checked=lambda: workspace.entry.pair.remark.excluded),
        key("flag", "Flag", "Text", remark(annotate.toggle_flag), ("F7",), separated=True,
            checked=lambda: workspace.entry.pair.remark.flagged),
        key("note", "Write a note", "Text", notes.write, ("F8",)),

        key("copy-example", "Copy as an example", "Edit", copying("for_word_processor"),
            ("Ctrl+C",), separated=True),
        key("copy-gb4e", "Copy as LaTeX for gb4e", "Edit", copying("for_gb4e")),
        key("copy-expex", "Copy as LaTeX for expex", "Edit", copying("for_expex")),

        key("doubtful", "Next doubtful word", "Go", on(quick.next_doubtful), ("Tab",),
            separated=True),
        key("doubtful-back", "Previous doubtful word", "Go", on(quick.next_doubtful, -1),
            ("Shift+Tab",)),
        key("unlinked", "Next word without a link", "Go", on(quick.next_unlinked, 1),
            ("Ctrl+Right",)),
        key("unlinked-back", "Previous word without a link", "Go", on(quick.next_unlinked, -1),
            ("Ctrl+Left",)),
        key("deselect", "Select nothing", "Go", partial(workspace.select, Selection()), ("Esc",)),
        *(
            key(shift + name, name, None, on(move_cursor, pair, *way, extend=bool(shift)),
                (shift + name,))
            for name, way in _ARROWS.items()
            for shift in ("", "Shift+")
        ),
    ]
    # fmt: on
