"""The gestures that correct the pair on screen, and move the cursor about in it."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from wordweft.aligners.catalogue import learns
from wordweft.edits import Status
from wordweft.links import Alignment, Link, Side, Token
from wordweft.operations import annotate, layers
from wordweft.project.layers import Layer
from wordweft_app.workspace.selection import Selection
from wordweft_app.workspace.workspace import Workspace


def toggle(workspace: Workspace, links: Iterable[Link] | None = None, *, sure: bool = True) -> None:
    """Makes the links or, if they are there, removes them. By default, those of the selection."""
    chosen = workspace.selection.links if links is None else frozenset(links)
    if not chosen:
        workspace.told.emit("Select a word on each side first.")
        return
    adds = not workspace.shown.alignment.toggled(chosen, sure=sure).links.isdisjoint(chosen)
    label = ("Link" if sure else "Link as possible") if adds else "Unlink"
    change(workspace, label, lambda alignment: alignment.toggled(chosen, sure=sure))


def relink(workspace: Workspace, token: Token, link: Link) -> None:
    """Makes this the word's only link."""
    change(workspace, "Relink", lambda alignment: alignment.cleared([token]).linked([link]))


def relink_selection(workspace: Workspace) -> None:
    """The words that the cursor came from get the selected links in place of their own."""
    selection = workspace.selection
    if not (selection.cursor and selection.links):
        workspace.told.emit("Select a word on each side first.")
        return
    words = selection.on(selection.cursor.side.other)
    change(workspace, "Relink", lambda alignment: alignment.cleared(words).linked(selection.links))


def next_candidate(workspace: Workspace) -> None:
    """Links the word at the cursor to its best candidate alone or, if it is, to the next best."""
    shown, token = workspace.shown, workspace.selection.cursor
    if not token or not (links := [link for link, _ in shown.candidates(token)]):
        workspace.told.emit("This word has no candidates.")
        return
    own = list(shown.alignment.touching([token]))
    relink(workspace, token, links[(links.index(own[0]) + 1) % len(links) if len(own) == 1 else 0])


def take_links(workspace: Workspace, links: Iterable[Link], *, sure: bool = True) -> None:
    """Toggles links in the annotation, from a view of some other layer."""
    chosen = Alignment(frozenset(links), cuts=workspace.shown.alignment.cuts)
    _show_destination(workspace)
    toggle(workspace, chosen.recut(workspace.shown.alignment.cuts).sure, sure=sure)


def take_pair(workspace: Workspace, layer: Layer) -> None:
    _show_destination(workspace)
    workspace.perform(annotate.take_over, workspace.layer, workspace.entry.id, layer)


def start_from(workspace: Workspace, run: int | None) -> None:
    annotation = workspace.annotation if workspace.editable else workspace.destination
    workspace.perform(layers.suggest_from, annotation, run)
    workspace.show_layer(annotation.id)
    if workspace.shown.status is not Status.UNTOUCHED:
        workspace.told.emit(
            "This pair keeps your links, unless you choose Back to the suggestions."
        )


def _show_destination(workspace: Workspace) -> None:
    if workspace.layer != workspace.destination:
        workspace.show_layer(workspace.destination.id)


def clear_words(workspace: Workspace) -> None:
    change(workspace, "Clear word", lambda a: a.cleared(workspace.selection.active))


def toggle_unaligned(workspace: Workspace) -> None:
    change(workspace, "Mark unaligned", lambda a: a.toggled_unaligned(workspace.selection.active))


def clear_pair(workspace: Workspace) -> None:
    change(workspace, "Clear pair", lambda alignment: Alignment(cuts=alignment.cuts))


def reset_pair(workspace: Workspace) -> None:
    workspace.perform(annotate.reset, workspace.layer, workspace.entry.id)


def reopen(workspace: Workspace) -> None:
    workspace.perform(annotate.mark_not_done, workspace.layer, workspace.entry.id)


def finish(workspace: Workspace) -> None:
    """Marks the pair done and goes on to the next."""
    workspace.perform(annotate.mark_done, workspace.layer, workspace.entry)
    if workspace.shown.status is Status.DONE:
        workspace.listing.step(1)


def change(workspace: Workspace, label: str, how: Callable[[Alignment], Alignment]) -> None:
    links = how(workspace.shown.alignment)
    workspace.perform(annotate.set_links, workspace.layer, workspace.entry.id, label, links)


def move_along(workspace: Workspace, steps: int, *, extend: bool = False) -> None:
    selection = workspace.selection
    if not selection.cursor:
        move_across(workspace, Side.SOURCE)
        return
    side, place = selection.cursor
    token = Token(side, min(max(place + steps, 0), workspace.shown.pair.shape[side] - 1))
    workspace.select(selection.extended_to(token) if extend else selection.moved_to(token))


def move_across(workspace: Workspace, side: Side) -> None:
    """Goes to the word selected there, or else to the likeliest partner of the cursor's word."""
    selection, shown = workspace.selection, workspace.shown
    cursor, shape = selection.cursor, shown.pair.shape
    if not shape[side] or (cursor and cursor.side is side):
        return
    if selected := selection.on(side):
        workspace.select(replace(selection, cursor=selected[-1]))
        return
    place = 0
    if cursor:
        links = sorted(shown.alignment.touching([cursor])) or [
            x for x, _ in shown.candidates(cursor)
        ]
        place = links[0][side] if links else cursor.place * shape[side] // shape[cursor.side]
    workspace.select(selection.moved_to(Token(side, place)))


def next_doubtful(workspace: Workspace, direction: int = 1) -> None:
    """Selects the next doubtful word in this pair, and comes round to the first after the last."""
    words = workspace.shown.doubtful_words[::direction]
    if not words:
        calibrated = workspace.run and learns(workspace.run.aligner)
        workspace.told.emit(
            "No doubtful words here." if calibrated else "Align with Weft to see doubtful words."
        )
        return
    cursor = workspace.selection.cursor
    later = (w for w in words if cursor is None or (w > cursor if direction > 0 else w < cursor))
    workspace.select(Selection.of(next(later, words[0])))
