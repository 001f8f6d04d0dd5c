"""Projects saved by released versions. Their files are never regenerated."""

import shutil
from pathlib import Path

from wordweft import Alignment, Counts
from wordweft.edits import Work
from wordweft.links import Side, Token
from wordweft.project.project import Project
from wordweft.project.results import CurvePoint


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
