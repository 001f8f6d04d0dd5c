"""Projects saved by released versions. Their files are never regenerated."""

import shutil
from pathlib import Path

import wordweft
from wordweft import Alignment, Counts
from wordweft.analysis.lookup import Grouping, Lookup
from wordweft.analysis.sampling import RandomSample
from wordweft.analysis.saved_queries import SavedQuery
from wordweft.corpus import Remark
from wordweft.edits import Work
from wordweft.links import Cut, Side, Token
from wordweft.operations import adjudication, projection
from wordweft.project.project import Project
from wordweft.project.results import CurvePoint
from wordweft.scoring.verdicts import undecided
from wordweft.sets import members
from wordweft.text.traces import Passage


def test_a_project_of_format_version_1_opens_whole(tmp_path):
    path = shutil.copy(Path(__file__).with_name("version-1.weft"), tmp_path)
    with Project.open(Path(path), upgrade=True) as project:
        first, second = project.pairs
        own, gold, run = project.layers
        assert project.languages == ("en", "te")
        assert (first.pair.label, first.pair.target.text) == ("s1", "ఎర్ర ఇల్లు.")
        assert first.pair.source.tokens == ("A", "red", "house", ".")
        assert first.pair.source.tags.values == ("DET", "ADJ", "PROPN", "PUNCT")
        assert second.pair.target.tokens == ("ఒక", "చెట్టు")
        assert project.layers.alignment(gold, first.id) == Alignment({(1, 0), (2, 1)}, {(0, 1)})
        mine = Alignment({(1, 0)}, unaligned={Token(Side.SOURCE, 0)})
        assert project.layers.work(own.id, first.id) == Work(mine, True, run.id)
        found = project.layers.prediction(run.id, first.id, heatmap=True)
        assert (found.scores, found.warning) == ({(1, 0): 0.75, (2, 1): 0.25}, "A warning.")
        assert found.heatmap.levels[1].tolist() == [191, 0, 0]
        assert project.tally.total(run.id).counts == Counts(1, 2, 1, 1, 1)
        assert project.results.curve(own.id) == [CurvePoint(10, 0.25, 0.125, True)]

        project.history.redo()
        assert project.layers.runs[0].name == "First try"
        undone = [project.history.undo().label for _ in range(3)]
        assert undone == ["Rename layer", "Set tag", "Mark done"]
        assert project.pairs[0].pair.source.tags.values[2] == "NOUN"


def test_an_older_project_is_read_without_being_changed(tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("version-1.weft"), tmp_path))
    before = path.read_bytes()
    with Project.open(path) as project:
        assert [layer.done for layer in project.layers.annotations] == [1, 1]
        assert project.containing("illu") == [0]
    assert path.read_bytes() == before


def test_a_project_of_format_version_2_opens_whole(tmp_path):
    path = shutil.copy(Path(__file__).with_name("version-2.weft"), tmp_path)
    with Project.open(Path(path), upgrade=True) as project:
        first, second = project.pairs
        own, gold, run = project.layers
        assert (project.languages, project.setting("guidelines")) == (("en", "te"), "Link stems.")
        assert first.pair.source.tokens == ("A", "red", "house", ".")
        assert first.pair.source.tags.values == ("DET", "ADJ", "NOUN", "PUNCT")
        assert first.pair.target.glosses == ("red", "", "")
        assert second.pair.remark == Remark("Check this.", flagged=True, excluded=True)
        assert project.containing("check") == [1]
        assert project.layers.alignment(gold, first.id) == Alignment({(1, 0), (2, 1)}, {(0, 1)})
        mine = Alignment({(2, 1)}, unaligned={Token(Side.SOURCE, 0)}, cuts={Cut(Side.TARGET, 1, 1)})
        assert project.layers.work(own.id, first.id) == Work(mine, True, run.id)
        assert (run.threshold, run.aligned, project.results.head(run.id)) == (0.25, 2, b"a head")
        assert project.tally.total(run.id).counts == Counts(2, 2, 2, 2, 1)
        assert project.results.curve(own.id) == [CurvePoint(10, 0.25, 0.125, True)]

        project.history.redo()
        assert project.layers.runs[0].name == "First try"
        undone = [project.history.undo().label for _ in range(6)]
        assert undone == ["Rename", "Edit word", "Threshold", "Remark", "Gloss", "Mark done"]
        (typo, _) = project.pairs
        assert (typo.pair.label, typo.pair.source.text) == ("s1", "A red hous.")
        assert project.pairs.parents() == {first.id: [typo.id]}
        found = project.layers.prediction(run.id, typo.id, heatmap=True)
        assert (found.scores, found.warning) == ({(1, 0): 0.75, (2, 1): 0.375}, "A warning.")
        assert found.heatmap.levels[1].tolist() == [191, 0, 0]


def test_a_teams_project_of_format_2_keeps_its_decisions_and_its_gold_catches_up(tmp_path):
    """The colleague's last copy withdrew a link of the first pair. A person decided the second."""
    path = shutil.copy(Path(__file__).with_name("version-2-team.weft"), tmp_path)
    with Project.open(Path(path), upgrade=True) as project:
        own, colleague, gold = project.layers
        both, one = Alignment({(0, 0), (1, 1)}), Alignment({(1, 1)}, {(0, 0)})

        def verdicts():
            works = project.layers.all_works(gold.id)
            return [(works[pair].alignment, works[pair].done) for pair in project.pairs.ids(0, 3)]

        assert verdicts() == [(both, True), (both, True), (one, False)]
        assert adjudication.layer_of(project, own, colleague) == gold
        adjudication.adjudicate(project, own, colleague)
        assert verdicts() == [(one, False), (both, True), (one, False)]
        assert list(adjudication.queue(project, gold).values()) == [0, 2]


def test_an_adjudication_of_format_2_can_be_undone_and_redone(tmp_path):
    path = shutil.copy(Path(__file__).with_name("version-2-team.weft"), tmp_path)
    with Project.open(Path(path), upgrade=True) as project:
        own, colleague, gold = project.layers
        second, history = project.pairs[1].id, project.history
        adjudication.adjudicate(project, own, colleague)
        before = {pair: work.alignment for pair, work in project.layers.all_works(gold.id).items()}
        while history.undo().label != "Keep a link":
            pass
        assert undecided(project.layers.work(gold.id, second)) == [(0, 0)]
        while history.undo():
            pass
        assert list(project.layers) == [project.own]
        while history.redo():
            pass
        assert {p: x.alignment for p, x in project.layers.all_works(gold.id).items()} == before


def test_the_mends_of_format_2_are_traced_by_their_texts(tmp_path):
    """A pair was split and then retyped, two were joined, and two were shifted."""
    path = shutil.copy(Path(__file__).with_name("version-2-team.weft"), tmp_path)
    with Project.open(Path(path), upgrade=True) as project:
        pairs, parents = project.pairs, project.pairs.parents()

        def heirs(pair, side):
            both = zip(parents[pair], pairs.traces(pair), strict=True)
            new = pairs.with_id(pair).pair
            return [Passage(pairs.with_id(old).pair, new, t).heirs(side) for old, t in both]

        first, retyped, joined, _, shifted, _ = pairs.ids(3)
        assert heirs(first, Side.SOURCE) == [[[0], [1], [], []]]
        assert heirs(parents[retyped][0], Side.SOURCE) == [[[], [], [0], [1]]]
        assert heirs(retyped, Side.SOURCE) == [[[0], [2]]]
        assert heirs(joined, Side.TARGET) == [[[0]], [[1]]]
        assert heirs(shifted, Side.TARGET) == [[[], []], [[0]]]


def test_a_project_of_format_version_3_opens_whole(tmp_path):
    path = shutil.copy(Path(__file__).with_name("version-3.weft"), tmp_path)
    with Project.open(Path(path), upgrade=True) as project:
        own, _, run, colleague, adjudicated = project.layers
        first = project.pairs[0]
        assert (colleague.name, colleague.edition) == ("B", "3e0a5d7f9ea61e6b")
        assert adjudicated.sources == (colleague.id, own.id)
        verdict = project.layers.work(adjudicated.id, first.id)
        assert verdict.alignment.possible == {(1, 0), (2, 1), (3, 3)}
        assert (undecided(verdict), verdict.origin) == ([(2, 1), (3, 3)], run.id)
        assert verdict.basis.first == project.layers.work(colleague.id, first.id)
        assert project.pairs.traces(first.id)[0][Side.SOURCE][0] == ((0, 6), (0, 6))
        undone = [project.history.undo().label for _ in range(3)]
        assert undone == ["Leave a link possible", "Start adjudicating", "Merge “B”"]
        assert [layer.name for layer in project.layers] == ["My links", "Gold", "Weft"]


def test_a_project_of_format_version_4_opens_whole(tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("version-4.weft"), tmp_path))
    assert wordweft.crosstab(path, saved="With", rows="Kind").count("suffix", None) == 2
    with Project.open(path, upgrade=True) as project:
        own, _, run = project.layers
        first, second, *shifted = project.pairs
        assert project.tally.total(run.id).counts == Counts(3, 4, 3, 3, 1)
        assert project.layers.work(own.id, second.id).decisions.links == {(2, 0)}
        assert SavedQuery.named(project, "With") == SavedQuery(
            Lookup("with", Side.SOURCE), Grouping.ENDING, RandomSample(2, 7)
        )
        assert [(each.name, each.path) for each in members.others(project)] == [
            ("Tamil", tmp_path / "tamil.weft")
        ]
        ways = [(way.cargo.value, way.layer, way.rule) for way in projection.remembered(project)]
        assert ways == [("tags", own.id, "content"), ("spans", own.id, "compact")]
        target = first.pair.target
        assert (target.tags.values, target.tags.projected) == (
            ("PROPN", "PROPN", "VERB"),
            (0, 1, 2),
        )
        assert target.labels.values == ("B-PER", "B-PER", "O")
        assert second.pair.target.labels.values[0] == "B-TOOL"
        assert [entry.pair.target.text for entry in shifted] == ["", "ఒకటి", "రెండు", "మూడు"]
        while project.history.undo():
            pass
        assert [entry.pair.target.text for entry in project.pairs][2:] == ["ఒకటి", "రెండు", "మూడు"]
        assert not project.codebook.columns
        assert not project.codebook.queries
        assert not project.pairs[1].pair.target.labels
