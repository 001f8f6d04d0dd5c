"""The gestures that correct the pair on screen, and move the cursor about in it."""

from collections.abc import Callable, Collection, Iterable

from wordweft.edits import Status
from wordweft.links import Alignment, Link, Side, Token
from wordweft.operations import annotate, layers
from wordweft.project.layers import Layer
from wordweft.text.wording import counted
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
    change(
        workspace, "Relink", lambda alignment: alignment.cleared([token]).linked([link]), [token]
    )


def relink_selection(workspace: Workspace) -> None:
    """The words that the cursor came from get the selected links in place of their own."""
    selection = workspace.selection
    if not (selection.cursor and selection.links):
        workspace.told.emit("Select a word on each side first.")
        return
    words = selection.on(selection.cursor.side.other)
    change(workspace, "Relink", lambda a: a.cleared(words).linked(selection.links), words)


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
    words = workspace.selection.active
    change(workspace, "Remove links", lambda alignment: alignment.cleared(words), words)


def toggle_unaligned(workspace: Workspace) -> None:
    change(workspace, "Mark unaligned", lambda a: a.toggled_unaligned(workspace.selection.active))


def clear_pair(workspace: Workspace) -> None:
    words = [Token(Side.SOURCE, place) for place in range(len(workspace.shown.pair.source))]
    change(workspace, "Remove all links", lambda alignment: Alignment(cuts=alignment.cuts), words)


def reset_pair(workspace: Workspace) -> None:
    workspace.perform(annotate.reset, workspace.layer, workspace.entry.id)


def reopen(workspace: Workspace) -> None:
    workspace.perform(annotate.mark_not_done, workspace.layer, workspace.entry.id)


def finish(workspace: Workspace) -> None:
    """Marks the pair done and goes on to the next."""
    workspace.perform(annotate.mark_done, workspace.layer, workspace.entry)
    if workspace.shown.status is Status.DONE:
        workspace.listing.step(1)


def change(
    workspace: Workspace,
    label: str,
    how: Callable[[Alignment], Alignment],
    words: Collection[Token] = (),
) -> None:
    """`words` are those whose links are then all as the person wants them."""
    links, pair = how(workspace.shown.alignment), workspace.entry.id
    done = workspace.perform(annotate.set_links, workspace.layer, pair, label, links, words)
    if done and (followed := len(links.links ^ workspace.shown.alignment.links)):
        workspace.told.emit(f"That also changed {counted(followed, 'suggested link')}.")


def move_along(workspace: Workspace, steps: int, *, extend: bool = False) -> None:
    selection = workspace.selection
    if not selection.cursor:
        move_across(workspace, Side.SOURCE)
        return
    side, place = selection.cursor
    token = Token(side, min(max(place + steps, 0), workspace.shown.pair.shape[side] - 1))
    workspace.select(selection.extended_to(token) if extend else selection.moved_to(token))


def move_across(workspace: Workspace, side: Side) -> None:
    """Goes to the partner of the cursor's word, or else to its best candidate."""
    selection, shown = workspace.selection, workspace.shown
    cursor = selection.cursor
    if not shown.pair.shape[side] or (cursor and cursor.side is side):
        return
    partner = shown.review.partner(cursor, selection.on(side)) if cursor else Token(side, 0)
    workspace.select(Selection.of(*selection.active, partner))
