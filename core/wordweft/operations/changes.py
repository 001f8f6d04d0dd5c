"""Applying, undoing and redoing a gesture, and saying what that changed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from wordweft.codes import CodedWords
from wordweft.edits import (
    Edit,
    Gesture,
    SetCodes,
    SetDefinition,
    SetLayer,
    SetRemark,
    SetTags,
    SetWork,
)
from wordweft.progress import Report
from wordweft.project.project import Project
from wordweft.scoring.verdicts import is_reopened
from wordweft.text.wording import counted


@dataclass(frozen=True, slots=True)
class Changes:
    """What an operation did."""

    label: str = ""
    """The name of its step of Undo. An aligner's or a tagger's work has none."""
    pairs: frozenset[int] = frozenset()
    """The ids of the pairs that are new, or that have other links, tags or remarks."""
    layers: frozenset[int] = frozenset()
    """The ids of the layers that have other links in those pairs."""
    whole_layers: frozenset[int] = frozenset()
    """The ids of the layers that came, went, or changed as a whole."""
    order: bool = False
    """Whether positions now mean other pairs."""
    text: bool = False
    gold: bool = False
    """Whether another annotation is the gold."""
    reopened: frozenset[int] = frozenset()
    """The ids of the adjudicated pairs that a person must decide again."""
    first_pair: int | None = None
    """A pair in which the change can be seen."""
    first_layer: int | None = None
    """A layer in which the change can be seen."""
    codes: bool = False
    """Whether a code, a column, a category or a saved query has changed."""
    first_coded: CodedWords | None = None
    replaced: tuple[int, ...] = ()
    """The ids of the pairs that have lost their places, or have got others."""

    def __bool__(self) -> bool:
        return self != Changes()

    @classmethod
    def to_everything(cls, project: Project) -> "Changes":
        return cls(whole_layers=frozenset(layer.id for layer in project.layers))

    @property
    def by_person(self) -> bool:
        return bool(self.label)

    @property
    def only_codes(self) -> bool:
        return self.codes and not (self.pairs or self.whole_layers or self.text)

    def is_within(self, pair: int) -> bool:
        return self.pairs == {pair} and not (self.whole_layers or self.text)

    @property
    def notice(self) -> str:
        """What the person must be told, if anything."""
        if not self.reopened:
            return ""
        pairs = counted(len(self.reopened), "adjudicated pair")
        return f"{pairs} must be decided again, because an annotator's links have changed."


def apply(project: Project, label: str, *edits: Edit) -> Changes:
    """The edits are one step of Undo. Those that would change nothing are left out."""
    if not (edits := tuple(edit for edit in edits if edit.before != edit.after)):
        return Changes()
    size = project.history.size(edits)
    return project.at_length(label, size, lambda writer, _: _apply(writer, label, edits))


def _apply(project: Project, label: str, edits: tuple[Edit, ...]) -> Changes:
    gesture = project.history.apply(Gesture(label, edits))
    return replace(_described(gesture, edits[0]), reopened=reopened_by(gesture.edits[len(edits) :]))


def reopened_by(following: Sequence[Edit]) -> frozenset[int]:
    """Given the edits by which an adjudication follows its annotators."""
    verdicts = (edit for edit in following if isinstance(edit, SetWork))
    return frozenset(edit.pair for edit in verdicts if is_reopened(edit.before, edit.after))


def undo(project: Project) -> Changes:
    def work(writer: Project, _: Report) -> Changes:
        gesture = writer.history.undo()
        return _described(gesture, gesture.edits[-1]) if gesture else Changes()

    return project.at_length("Undo", project.history.size_of_next("applied"), work)


def redo(project: Project) -> Changes:
    def work(writer: Project, _: Report) -> Changes:
        gesture = writer.history.redo()
        return _described(gesture, gesture.edits[0]) if gesture else Changes()

    return project.at_length("Redo", project.history.size_of_next("undone"), work)


def _described(gesture: Gesture, main: Edit) -> Changes:
    edits, swaps = gesture.edits, gesture.swaps
    on_layers = [edit for edit in edits if isinstance(edit, SetLayer)]
    pairs = {edit.pair for edit in edits if isinstance(edit, SetWork | SetTags | SetRemark)}
    arrivals = (edit.layer for edit in on_layers if edit.field == "deleted" and not edit.after)
    first_pair = main.pair if isinstance(main, SetWork | SetTags | SetRemark) else None
    if swaps:
        first_pair = next((swap.after[0] for swap in swaps if swap.after), None)
    return Changes(
        gesture.label,
        pairs=frozenset(chain(pairs, *(swap.after for swap in swaps))),
        layers=frozenset(edit.layer for edit in gesture.work),
        whole_layers=frozenset(edit.layer for edit in on_layers),
        order=any(len(swap.before) != 1 or len(swap.after) != 1 for swap in swaps),
        text=bool(swaps),
        replaced=sum((swap.before for swap in swaps), ()),
        gold=any(edit.field == "gold" for edit in on_layers),
        first_pair=first_pair,
        first_layer=main.layer if isinstance(main, SetWork) else next(arrivals, None),
        codes=any(isinstance(edit, SetCodes | SetDefinition) for edit in edits),
        first_coded=main.words[0] if isinstance(main, SetCodes) else None,
    )
