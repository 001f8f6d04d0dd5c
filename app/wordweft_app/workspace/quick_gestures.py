"""The gestures that go from one doubtful word to the next, and settle each with one key."""

from collections.abc import Callable

from wordweft.aligners.catalogue import learns
from wordweft.links import Alignment, Link, Token
from wordweft.scoring.review import next_among
from wordweft_app.workspace import link_gestures
from wordweft_app.workspace.selection import Selection
from wordweft_app.workspace.workspace import Workspace


def link_or_accept(workspace: Workspace) -> None:
    """Links words on two sides. With words on one side, accepts their links and goes on."""
    if workspace.selection.links or not workspace.selection.active:
        link_gestures.toggle(workspace)
    elif _settle(workspace, "Accept word", lambda alignment: alignment):
        go_on(workspace)


def choose(workspace: Workspace, number: int) -> None:
    """Gives the words in hand this candidate alone, or with 0 no link, and goes on."""
    words = workspace.selection.active
    links = _links_to(workspace, number) if number else []
    if links is None or not words:
        return
    label = "Relink" if number else "Remove links"
    if _settle(workspace, label, lambda alignment: alignment.cleared(words).linked(links)):
        go_on(workspace)


def toggle_candidate(workspace: Workspace, number: int) -> bool:
    """Adds the candidate to the links of the words in hand, or removes it. Says if it could."""
    if not (links := _links_to(workspace, number)):
        return False
    if workspace.shown.alignment.links.issuperset(links):
        return _settle(workspace, "Unlink", lambda alignment: alignment.unlinked(links))
    return _settle(workspace, "Link", lambda alignment: alignment.linked(links))


def go_on(workspace: Workspace) -> None:
    """To the next doubtful word. If there is none, the cursor stays."""
    cursor = workspace.selection.cursor
    if word := next_among(workspace.shown.doubtful_words, cursor) or cursor:
        workspace.select(Selection.led_to(word))
    if workspace.shown.calibrated and not workspace.shown.doubtful_words:
        workspace.told.emit("No doubtful words are left. Enter marks the pair done.")


def finish_and_go_on(workspace: Workspace) -> None:
    """Marks the pair done, and takes the first doubtful word of the next one in hand."""
    pair = workspace.entry.id
    link_gestures.finish(workspace)
    if workspace.entry.id != pair and (words := workspace.shown.doubtful_words):
        workspace.select(Selection.led_to(words[0]))


def next_doubtful(workspace: Workspace, direction: int = 1) -> None:
    """Passes a word by without accepting it."""
    if word := next_among(workspace.shown.doubtful_words, workspace.selection.cursor, direction):
        workspace.select(Selection.of(word))
    elif workspace.run and learns(workspace.run.aligner):
        workspace.told.emit("No doubtful words here.")
    else:
        workspace.told.emit("Align with Weft to see doubtful words.")


def next_unlinked(workspace: Workspace, direction: int) -> None:
    """Most missing links belong to a word that has none."""
    words = workspace.shown.review.unlinked_words
    if word := next_among(words, workspace.selection.cursor, direction):
        workspace.select(Selection.of(word))
    else:
        workspace.told.emit("Every word has a link, or is marked as unaligned.")


def _links_to(workspace: Workspace, number: int) -> list[Link] | None:
    numbered: dict[int, Token] = {n: word for word, n in workspace.candidates.items()}
    if number in numbered:
        return [word.link_to(numbered[number].place) for word in workspace.selection.active]
    workspace.told.emit(
        f"This word has no candidate {number}."
        if workspace.selection.cursor
        else "Select a word first. Tab goes to a doubtful one."
    )
    return None


def _settle(workspace: Workspace, label: str, how: Callable[[Alignment], Alignment]) -> bool:
    link_gestures.change(workspace, label, how, workspace.selection.active)
    return workspace.editable
