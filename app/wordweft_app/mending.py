"""The gestures that change the words of the pair on screen, and the pairing."""

from collections.abc import Iterable, Sequence

from PySide6.QtWidgets import QApplication, QProgressDialog

from wordweft import mending
from wordweft.corpus import Tags
from wordweft.edits import Gesture, SetTags
from wordweft.links import Cut, Side, Token, offsets
from wordweft.project import revising
from wordweft.project.pairs import GLOSS, Entry
from wordweft_app import editing
from wordweft_app.child import CancelledError
from wordweft_app.selection import Selection
from wordweft_app.widgets import counted
from wordweft_app.workspace import Workspace


def word_at(workspace: Workspace, token: Token) -> Token:
    """The word that a token on screen is, or is a morpheme of."""
    return Token(token.side, workspace.shown.alignment.word(token))


def cut_word(workspace: Workspace, word: Token, at: Iterable[int]) -> None:
    """Each morpheme keeps the links of what it was cut from."""
    others = {cut for cut in workspace.shown.alignment.cuts if cut[:2] != word}
    cuts = others | {Cut(*word, offset) for offset in at}
    editing.change(workspace, "Cut into morphemes", lambda alignment: alignment.recut(cuts))
    _select(workspace, word)


def join(workspace: Workspace) -> None:
    """Joins the selected tokens, or a lone one with the next."""
    chosen, shown = workspace.selection.active, workspace.shown
    side, first = chosen[0]
    last = chosen[-1].place + (len(chosen) == 1)
    if last >= shown.pair.shape[side]:
        workspace.told.emit("There is no next word to join this one with.")
        return
    word, last_word = (word_at(workspace, Token(side, place)) for place in (first, last))
    if word == last_word:
        start, at = shown.alignment.places(*word)[0], offsets(shown.alignment.cuts, *word)
        cut_word(workspace, word, at[: first - start] + at[last - start :])
    else:
        draft = mending.words_joined(workspace.entry.pair, side, word.place, last_word.place)
        _revise(workspace, "Join words", [workspace.entry], [draft])
        _select(workspace, word)


def retype(workspace: Workspace, word: Token, text: str) -> None:
    draft = mending.retyped(workspace.entry.pair, *word, text)
    if draft.pair.side(word.side).text != workspace.entry.pair.side(word.side).text:
        _revise(workspace, "Edit word", [workspace.entry], [draft])
        if word.place < draft.pair.shape[word.side]:
            _select(workspace, word)


def gloss(workspace: Workspace, token: Token, text: str) -> None:
    """A morpheme's gloss is its part of the word's, between hyphens."""
    (side, word), entry, shown = word_at(workspace, token), workspace.entry, workspace.shown
    places, old = shown.alignment.places(side, word), shown.pair.side(side).glosses
    text = text.strip() if token.place == places[-1] else text.strip().replace("-", ".")
    parts = [text if n == token.place else old[n] if old else "" for n in places]
    before = workspace.project.pairs.own_tags(entry.id, side, GLOSS)
    values = list(before.values if before else [""] * entry.pair.shape[side])
    values[word] = "-".join(parts) if any(parts) else ""
    if (after := Tags(tuple(values), "", GLOSS) if any(values) else None) != before:
        workspace.apply(Gesture("Gloss", (SetTags(entry.id, side, before, after),)))


def split_pair(workspace: Workspace, words: tuple[int, int]) -> None:
    _revise(workspace, "Split pair", [workspace.entry], mending.split(workspace.entry.pair, words))


def join_pairs(workspace: Workspace) -> None:
    first = workspace.entry
    second = workspace.project.pairs[first.position + 1]
    _revise(workspace, "Join pairs", [first, second], [mending.joined(first.pair, second.pair)])


def shift(workspace: Workspace, side: Side) -> None:
    """A long shift shows a modal dialog, since links made meanwhile would be left behind."""
    name, project = side.name.lower(), workspace.project
    dialog = QProgressDialog(f"Shifting the {name}…", "Cancel", 0, 0, QApplication.activeWindow())
    dialog.setModal(True)
    dialog.setMinimumDuration(200)

    def progress(done: int, total: int) -> None:
        dialog.setMaximum(total)
        dialog.setValue(done)
        if dialog.wasCanceled():
            raise CancelledError

    try:
        edit = revising.shift(project, workspace.entry.position, side, progress)
    except CancelledError:
        return
    finally:
        dialog.reset()
        dialog.deleteLater()
    last = project.pairs.with_id(edit.before[-1])
    stopped = last.position + 1 < workspace.size and last.pair.side(side).spans
    workspace.apply(Gesture(f"Shift the {name}", (edit,)))
    workspace.told.emit(
        f"Shifted the {name} down in {counted(len(edit.before), 'pair')}"
        + (", up to the next that someone has linked." if stopped else ".")
    )


def _revise(
    workspace: Workspace, label: str, old: Sequence[Entry], new: Sequence[mending.Draft]
) -> None:
    def done(start: int, size: int) -> bool:
        ids = workspace.project.pairs.ids(start, start + size)
        works = workspace.project.layers.works(workspace.annotation.id, ids).values()
        return sum(work.done for work in works) == size

    was_done = done(old[0].position, len(old))
    workspace.apply(revising.revision(workspace.project, label, old, new))
    if was_done and not done(old[0].position, len(new)):
        workspace.told.emit("That broke a link, so the pair is in progress again.")


def _select(workspace: Workspace, word: Token) -> None:
    workspace.select(Selection.of(Token(word.side, workspace.shown.alignment.places(*word)[0])))
