"""The gestures that change the words of the pair on screen, and the pairing."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtWidgets import QWidget

from wordweft.links import Side, Token, offsets
from wordweft.operations import mend, morphemes
from wordweft.operations.mend import Mend, Shift
from wordweft.text.precedents import Precedents
from wordweft.text.wording import counted
from wordweft_app.background.child import CancelledError
from wordweft_app.widgets.messages import offer
from wordweft_app.workspace.selection import Selection
from wordweft_app.workspace.workspace import Workspace


def word_at(workspace: Workspace, token: Token) -> Token:
    """The word that a token on screen is, or is a morpheme of."""
    return Token(token.side, workspace.shown.alignment.word(token))


def cut_word(
    workspace: Workspace, word: Token, at: Collection[float], known: Precedents | None = None
) -> None:
    workspace.perform(morphemes.cut, workspace.layer, workspace.entry, word, at, known)
    _select(workspace, word)


def join(parent: QWidget, workspace: Workspace) -> None:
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
        plan = mend.join_words(workspace.entry, side, word.place, last_word.place)
        _mend(parent, workspace, plan, word)


def retype(parent: QWidget, workspace: Workspace, word: Token, text: str) -> None:
    plan = mend.retype(workspace.entry, *word, text)
    if plan.new[0].pair.side(word.side).text != workspace.entry.pair.side(word.side).text:
        _mend(parent, workspace, plan, word)


def split_pair(parent: QWidget, workspace: Workspace, words: tuple[int, int]) -> None:
    workspace.save_requested.emit()  # a note that is being typed goes with the new pairs
    _mend(parent, workspace, mend.split(workspace.entry, words))


def join_pairs(parent: QWidget, workspace: Workspace) -> None:
    workspace.save_requested.emit()
    _mend(parent, workspace, mend.join(workspace.project, workspace.entry))


def shift(parent: QWidget, workspace: Workspace, side: Side) -> None:
    workspace.save_requested.emit()
    plan = mend.shift(workspace.project, workspace.entry.position, side)
    _if_agreed(parent, workspace, plan, partial(_shift, workspace, plan))


def _shift(workspace: Workspace, plan: Shift) -> None:
    name, stop = plan.side.name.lower(), plan.positions.stop
    stopped = stop < workspace.size and workspace.project.pairs[stop - 1].pair.shape[plan.side]
    try:
        workspace.perform(mend.carry_out, plan)
    except CancelledError:
        return
    workspace.told.emit(
        f"Shifted the {name} down in {counted(len(plan.positions), 'pair')}"
        + (", up to the next that someone has linked." if stopped else ".")
    )


def _mend(parent: QWidget, workspace: Workspace, plan: Mend, word: Token | None = None) -> None:
    def carry_out() -> None:
        workspace.perform(mend.carry_out, plan)
        if word and word.place < workspace.entry.pair.shape[word.side]:
            _select(workspace, word)

    _if_agreed(parent, workspace, plan, carry_out)


def _if_agreed(
    parent: QWidget, workspace: Workspace, plan: Mend | Shift, carry_out: Callable[[], None]
) -> None:
    """Asks first if the mend would cost any annotation something."""
    if losses := mend.losses(workspace.project, plan):
        lines = "\n".join(map(str, losses))
        offer(parent, f"{lines}\n\nUndo takes it back. Go ahead?", {plan.label: carry_out})
    else:
        carry_out()


def _select(workspace: Workspace, word: Token) -> None:
    workspace.select(Selection.of(Token(word.side, workspace.shown.alignment.places(*word)[0])))
