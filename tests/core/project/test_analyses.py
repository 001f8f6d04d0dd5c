"""A word's morphemes, as a linguist wrote them, stay with the word wherever it goes."""

import shutil
from dataclasses import replace

import pytest

import wordweft
from wordweft import Corpus, Pair, Sentence
from wordweft.corpus import Morpheme, segmented
from wordweft.links import Cut, Side
from wordweft.operations import mend, merge
from wordweft.project.project import Project

ROPED = Morpheme("m-", "?", "pfx"), Morpheme("fou", "to rope", "v"), Morpheme("-ne", 'a\n"b"')
WE = (Morpheme("ta", "we", "Pr"),)
ANALYSED = Pair(
    replace(Sentence.tokenized("ta mofone ."), analyses=(WE, ROPED, ())),
    Sentence.tokenized("we roped it"),
)
PLAIN = Pair.tokenized("a iio", "I go")


def analyses(project):
    return [entry.pair.source.analyses for entry in project.pairs]


@pytest.mark.parametrize(
    ("forms", "text"),
    [("m- fou -ne", "m-fou-ne"), ("a b", "a-b"), ("a- -b =c", "a-b=c"), ("-a", "-a"), ("", "")],
)
def test_morphemes_are_written_with_one_mark_between_them(forms, text):
    assert segmented(tuple(map(Morpheme, forms.split()))) == text


def test_the_parts_of_a_cut_word_share_its_morphemes_only_if_they_are_as_many():
    cuts = [Cut(Side.SOURCE, 1, 2), Cut(Side.SOURCE, 1, 4)]
    assert ANALYSED.cut(cuts).source.analyses == (WE, *[(each,) for each in ROPED], ())
    assert ANALYSED.cut(cuts[:1]).source.analyses == (WE, ROPED, (), ())


def test_they_survive_json_lines(tmp_path):
    wordweft.write(tmp_path / "a.jsonl", [ANALYSED])
    assert wordweft.read(tmp_path / "a.jsonl").pairs == (ANALYSED,)


def test_they_are_stored_and_follow_their_words_through_mends(tmp_path):
    with Project.create(tmp_path / "a.weft", Corpus.of([PLAIN, ANALYSED])) as project:
        assert project.pairs[1].pair == ANALYSED
        assert len(project.pairs.untagged(Side.SOURCE)) == 2
        mend.carry_out(project, mend.join(project, project.pairs[0]))
        assert analyses(project) == [((), (), WE, ROPED, ())]
        mend.carry_out(project, mend.retype(project.pairs[0], Side.SOURCE, 3, "mofoune"))
        mend.carry_out(project, mend.join_words(project.pairs[0], Side.SOURCE, 2, 3))
        mend.carry_out(project, mend.split(project.pairs[0], (2, 2)))
        assert analyses(project)[1] == (WE + ROPED, ())


def test_they_come_with_a_colleagues_new_pairs(tmp_path):
    ours, theirs = tmp_path / "a.weft", tmp_path / "b.weft"
    Project.create(ours, Corpus.of([PLAIN])).close()
    shutil.copy(ours, theirs)
    with Project.open(theirs) as project:
        project.pairs.add([ANALYSED], start=1)
    planned = merge.plan(ours, theirs)
    with Project.open(ours) as project:
        merge.carry_out(project, planned, planned.offers)
        assert project.pairs[1].pair == ANALYSED
