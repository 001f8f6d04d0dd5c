import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from wordweft import Alignment, Corpus, Counts, Pair, WordweftError
from wordweft.edits import Gesture, SetLayer, SetWork, Work
from wordweft.links import Cut, Side, Token
from wordweft.predictions import Prediction
from wordweft.project.project import Project
from wordweft.project.results import Result
from wordweft.project.tally import Total
from wordweft.scoring.metrics import count

WORK = Work(Alignment(frozenset({(0, 0)})), done=True)


def first_edit(project, position, work=WORK):
    return SetWork(project.layers.annotations[0].id, project.pairs[position].id, None, work)


def test_undo_and_redo_survive_a_restart_with_every_kind_of_mark(project, run):
    marks = {(0, 0)}, {(1, 1)}, {Token(Side.TARGET, 2)}, {Cut(Side.TARGET, 1, 2)}
    edit = first_edit(project, 0, Work(Alignment(*map(frozenset, marks)), True, run.id))
    project.history.apply(gesture := Gesture("Link", (edit,)))
    with Project.open(project.path) as again:
        assert again.history.undo() == gesture.reversed()
        assert (again.layers.work(edit.layer, edit.pair), again.history.undo()) == (None, None)
    with Project.open(project.path) as again:
        assert (again.history.redo_label, again.history.redo()) == ("Link", gesture)
        assert again.layers.work(edit.layer, edit.pair) == edit.after


def test_a_gesture_on_a_pair_changed_in_another_window_is_refused_whole(project):
    edits = first_edit(project, 0), first_edit(project, 1)
    with Project.open(project.path) as other:
        other.history.apply(Gesture("Theirs", edits[1:]))
    with pytest.raises(WordweftError, match="another program"):
        project.history.apply(Gesture("Mine", edits))
    assert project.layers.done_pairs(edits[0].layer) == [edits[1].pair]
    assert project.history.undo_label == "Theirs"


def test_deleting_the_gold_leaves_no_scores_until_that_is_undone(project, run):
    before = project.tally.total(run.id)
    project.history.apply(Gesture("Delete", (SetLayer(project.layers.gold.id, "deleted", 0, 1),)))
    assert project.tally.total(run.id).counts == Counts()
    project.history.undo()
    assert project.tally.total(run.id) == before


PAIRS = 2
two = st.integers(0, 1)
cells = st.tuples(two, two)
alignments = st.builds(
    lambda sure, possible: Alignment(sure, possible - sure),
    *[st.frozensets(cells, max_size=3)] * 2,
)
scores = st.dictionaries(cells, st.sampled_from([0.25, 0.5, 0.75]), min_size=1)


class Editing(RuleBasedStateMachine):
    """Does anything to a project and to plain dictionaries, which must then agree."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        corpus = Corpus((Pair.tokenized("a b", "x y"),) * PAIRS, (WORK.alignment,) * PAIRS)
        self.project = Project.create(Path(self.folder.name, "a.weft"), corpus)
        self.pairs = [entry.id for entry in self.project.pairs]
        self.annotations = _, gold = [layer.id for layer in self.project.layers]
        add_run = self.project.results.add_run
        self.runs = [add_run("Run", "awesome", {"threshold": 0.4}, "") for _ in range(2)]
        self.scores, self.past, self.future = {}, [], []
        self.state = {(gold, "gold"): 1} | {(gold, pair): WORK for pair in self.pairs}
        """What undo restores: each layer's fields and work."""
        self.state |= {(run, "threshold"): 0.4 for run in self.runs}

    def teardown(self):
        self.project.close()
        self.folder.cleanup()

    def apply(self, changes):
        edits = (
            SetLayer(layer, key, self.state.get((layer, key), None if key == "base" else 0), value)
            if isinstance(key, str)
            else SetWork(layer, key, self.state.get((layer, key)), value)
            for (layer, key), value in changes.items()
        )
        self.project.history.apply(Gesture("Change", tuple(edits)))
        self.past, self.future = [*self.past, self.state], []
        self.state = self.state | changes

    def exists(self, layer):
        return not self.state.get((layer, "deleted"))

    def shown(self, layer, pair):
        if work := self.state.get((layer, pair)):
            return work.alignment
        run = self.state.get((layer, "base")) or layer
        if self.exists(run) and (run, pair) in self.scores:
            return Alignment.above(self.scores[run, pair], self.state[run, "threshold"])
        return None

    @rule(layer=two, pair=two, work=st.none() | st.builds(Work, alignments, st.booleans()))
    def edit(self, layer, pair, work):
        annotation = self.annotations[layer]
        work = work and replace(work, origin=self.state.get((annotation, "base")))
        self.apply({(annotation, self.pairs[pair]): work})

    @rule(layer=two)
    def choose_gold(self, layer):
        self.apply({(each, "gold"): int(n == layer) for n, each in enumerate(self.annotations)})

    @rule(layer=two, run=st.none() | two)
    def choose_base(self, layer, run):
        self.apply({(self.annotations[layer], "base"): None if run is None else self.runs[run]})

    @rule(layer=st.integers(0, 3))
    def delete_or_restore(self, layer):
        chosen = (self.annotations + self.runs)[layer]
        self.apply({(chosen, "deleted"): int(self.exists(chosen))})

    @rule(run=two, found=st.lists(scores, min_size=1, max_size=PAIRS))
    def store(self, run, found):
        new = {(self.runs[run], pair): own for pair, own in zip(self.pairs, found, strict=False)}
        self.project.results.store([Result(*at, 0, Prediction(own)) for at, own in new.items()])
        self.scores |= new

    @rule(run=two, threshold=st.sampled_from([0.1, 0.5]))
    def set_threshold(self, run, threshold):
        self.apply({(self.runs[run], "threshold"): threshold})

    @rule()
    def undo(self):
        assert bool(self.project.history.undo()) == bool(self.past)
        if self.past:
            self.future.append(self.state)
            self.state = self.past.pop()

    @rule()
    def redo(self):
        assert bool(self.project.history.redo()) == bool(self.future)
        if self.future:
            self.past.append(self.state)
            self.state = self.future.pop()

    @rule()
    def reopen_and_undo_and_redo_everything(self):
        self.project.close()
        self.project = Project.open(self.project.path)
        steps = len(self.past)
        for step in [self.undo] * steps + [self.redo] * steps:
            step()
            self.totals_equal_a_recount()

    @invariant()
    def totals_equal_a_recount(self):
        layers = list(self.project.layers)
        assert [x.id for x in layers] == list(filter(self.exists, self.annotations + self.runs))
        gold = next((x.id for x in layers if self.state.get((x.id, "gold"))), None)
        for layer in layers:
            counts, seeded = Counts(), 0
            for pair in self.pairs:
                shown, truth = self.shown(layer.id, pair), self.state.get((gold, pair))
                assert self.project.layers.alignment(layer, pair) == shown
                assert self.project.layers.work(layer.id, pair) == self.state.get((layer.id, pair))
                if shown and truth and truth.done and layer.id != gold:
                    counts += count(shown.links, truth.alignment)
                    seeded += truth.origin == layer.id
            assert self.project.tally.total(layer.id) == Total(counts, seeded)
        for layer in self.project.layers.annotations:
            assert layer.done == len(self.project.layers.done_pairs(layer.id))


TestAnySequenceOfChanges = Editing.TestCase
TestAnySequenceOfChanges.settings = settings(
    max_examples=30, stateful_step_count=25, phases=[Phase.generate]
)
