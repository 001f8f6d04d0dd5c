import pytest

import wordweft
from wordweft import Corpus, Pair
from wordweft.corpus import Morpheme, Sentence
from wordweft.links import Alignment, Side, Token
from wordweft.operations import annotate, changes, mend, morphemes
from wordweft.project.project import Project
from wordweft.syllables import cut_places
from wordweft.text.precedents import Precedents

TEXT = [
    ("he is in the house", "அவன் வீட்டில் இருக்கிறான்"),
    ("in the house", "வீட்டில்"),
    ("a tiger in a forest", "காட்டில் புலி"),
]
HOUSE = Token(Side.TARGET, 1)


@pytest.fixture
def project(tmp_path):
    corpus = Corpus.of([Pair.tokenized(*pair) for pair in TEXT])
    with Project.create(tmp_path / "a.weft", corpus) as made:
        link(made, 0, {(0, 0), (2, 1), (3, 1), (4, 1), (1, 2)})
        yield made


def link(project, position, links):
    pair = project.pairs[position].id
    annotate.set_links(project, project.own, pair, "Link", Alignment(frozenset(links)))


def work(project, position):
    return project.layers.work(project.own.id, project.pairs[position].id)


def cut_and_gloss(project):
    morphemes.cut(project, project.own, project.pairs[0], HOUSE, [5])
    for place, gloss in ((1, "house"), (2, "LOC")):
        links, part = work(project, 0).alignment, Token(Side.TARGET, place)
        annotate.set_gloss(project, project.pairs[0], links, part, gloss)
        annotate.set_links(project, project.own, project.pairs[0].id, "Accept", links, [part])


def proposals(project, position):
    known = Precedents()
    for _ in morphemes.reading(project, project.own.id, known):
        pass
    links = project.layers.alignment(project.own, project.pairs[position].id) or Alignment()
    return known, known.proposals(project.pairs[position].pair, links)


def test_each_part_is_offered_its_own_links_and_the_words_keep_theirs(project):
    before = work(project, 0).alignment
    morphemes.cut(project, project.own, project.pairs[0], HOUSE, [5])
    after = work(project, 0)
    assert after.alignment.sure == {(0, 0), (2, 2), (3, 1), (4, 1), (1, 3)}
    assert after.decisions.offered == {HOUSE, Token(Side.TARGET, 2)}
    assert after.alignment.on_words() == before


def test_a_word_is_offered_its_cut_and_gloss_again_and_nothing_is_stored_until_accepted(project):
    cut_and_gloss(project)
    known, (proposal,) = proposals(project, 1)
    assert (proposal.parts, proposal.gloss) == (("வீட்ட்", "இல்"), "house-LOC")
    assert (work(project, 1), project.pairs[1].pair.target.glosses) == (None, ())
    morphemes.accept(project, project.own, project.pairs[1], [proposal], known)
    assert project.pairs[1].pair.target.glosses == ("house-LOC",)
    assert proposals(project, 1)[1] == []
    changes.undo(project)
    assert (work(project, 1), project.pairs[1].pair.target.glosses) == (None, ())


@pytest.mark.parametrize(("done", "links"), [(False, {(4, 0), (2, 1)}), (True, {(4, 0)})])
def test_a_known_suffix_is_offered_on_a_new_stem_with_a_new_link_unless_done(project, done, links):
    cut_and_gloss(project)
    link(project, 2, {(4, 0)})
    if done:
        annotate.mark_done(project, project.own, project.pairs[2])
    known, (proposal,) = proposals(project, 2)
    assert (proposal.parts, proposal.gloss, proposal.guessed) == (("காட்ட்", "இல்"), "-LOC", True)
    morphemes.accept(project, project.own, project.pairs[2], [proposal], known)
    assert work(project, 2).alignment.sure == links


def test_a_gloss_that_a_person_gave_is_not_replaced(project):
    cut_and_gloss(project)
    annotate.set_gloss(project, project.pairs[1], Alignment(), Token(Side.TARGET, 0), "home")
    assert [each.gloss for each in proposals(project, 1)[1]] == ["home-LOC"]


def test_a_files_analyses_are_precedents_even_if_they_do_not_spell_the_word():
    def analysed(word, *parts):
        analysis = tuple(Morpheme(*part) for part in parts)
        gloss = "-".join(each.gloss.strip("-") for each in analysis)
        return Pair(
            Sentence(word, ((0, len(word)),), None, (gloss,), (analysis,)), Sentence("", ())
        )

    known = Precedents()
    known.note(1, analysed("evlerde", ("ev", "house"), ("-ler", "PL"), ("-de", "-LOC")), None)
    known.note(2, analysed("kitabı", ("kitap", "book"), ("-I", "ACC")), None)
    found = known.proposals(Pair.tokenized("Kitabı köylerde evde", "x"), Alignment())
    assert [(each.parts, each.gloss) for each in found] == [
        (("Kitabı",), "book-ACC"),
        (("köy", "ler", "de"), "-PL-LOC"),
        (("ev", "de"), "house-LOC"),
    ]
    known.forget(1)
    assert len(known.proposals(Pair.tokenized("Kitabı köylerde evde", "x"), Alignment())) == 1


def test_every_cut_survives_a_mend_of_its_pair_and_an_export(project, tmp_path):
    for word, text in enumerate(project.pairs[0].pair.target.tokens):
        morphemes.cut(
            project, project.own, project.pairs[0], Token(Side.TARGET, word), cut_places(text)
        )
    annotate.mark_done(project, project.own, project.pairs[0])
    links = work(project, 0).alignment
    mend.carry_out(project, mend.retype(project.pairs[0], Side.SOURCE, 0, "He"))
    assert work(project, 0).alignment == links
    whole, parts = (wordweft.read(project.path, morphemes=choice) for choice in (False, True))
    assert whole.pairs[0].target.text == TEXT[0][1]
    assert "இ" in parts.pairs[0].target.tokens
    for corpus, name in ((whole, "a.jsonl"), (parts, "b.jsonl"), (parts, "b.tsv")):
        wordweft.write(tmp_path / name, corpus)
        again = wordweft.read(tmp_path / name)
        assert again.pairs[0].words == corpus.pairs[0].words
        assert again.alignments[0] == corpus.alignments[0]
    wordweft.write(tmp_path / "b.tmx", parts)
    assert TEXT[0][1] in (tmp_path / "b.tmx").read_text(encoding="utf-8")
