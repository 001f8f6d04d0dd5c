"""Projected tags and spans in a project: corrected, projected again, mended and merged."""

from pathlib import Path

import pytest

import wordweft
from wordweft import WordweftError
from wordweft.corpus import Tags
from wordweft.links import Side
from wordweft.operations import annotate, changes, label, mend, projection
from wordweft.operations.projection import Cargo
from wordweft.project.project import Project

SOURCE, TARGET = Side
NAMES = "the B-CAT\ncat I-CAT\nsaw O\nthe B-CAT\ncat I-CAT\n\na O\ndog B-DOG\n"
TAGS = "DET NOUN VERB DET NOUN", "DET NOUN", "NOUN"


def marked(tags):
    return tags and " ".join(
        f"~{x}" if n in tags.projected else x for n, x in enumerate(tags.values)
    )


def shown(person, position=0, side=TARGET):
    sentence = person.project.pairs[position].pair.side(side)
    return marked(sentence.tags), marked(sentence.labels)


def again(person, **choices):
    person.project.close()
    try:
        return wordweft.project_tags(person.project.path, **choices)
    finally:
        person.project = Project.open(person.project.path)


def set_span(person, words, name, position=0):
    label.set_span(person.project, person.project.pairs[position], TARGET, words, name)


@pytest.fixture
def a(a, file):
    tags = [Tags(tuple(text.split()), "UPOS", "builtin") for text in TAGS]
    a.project.pairs.store_tags(SOURCE, list(zip(a.project.pairs.ids(), tags, strict=True)))
    a.project.pairs.store_tags(TARGET, [(a.project.pairs[0].id, Tags(("X",) * 3, "", "builtin"))])
    a.link(0, "0-0 1-0 2-2 4-1")
    a.link(1, "1-1")
    a.outcome = again(a, tags=True, spans=file("names.bio", NAMES))
    yield a
    a.project.close()


def test_tags_and_spans_cross_the_links_and_are_marked(a):
    assert shown(a) == ("~NOUN ~NOUN ~VERB", "~B-CAT ~B-CAT ~O")
    assert (shown(a, 1), shown(a, 2)) == ((" ~NOUN", "~O ~B-DOG"), (None, None))
    assert shown(a, 1, SOURCE) == ("DET NOUN", "O B-DOG")
    assert a.outcome.notes == [
        "names.bio: 3 spans read, for 2 of 3 sentences.",
        "4 of 5 words got a tag (80%), in 2 pairs. 1 pair had no links yet.",
        "3 of 3 spans were projected (100%), in 2 pairs. 1 pair had not been labelled.",
    ]


def test_corrections_are_undoable_and_outlast_a_new_projection(a):
    annotate.set_tag(a.project, a.project.pairs[0], TARGET, [0], "PROPN")
    set_span(a, [0], "")
    set_span(a, [2], "new label")
    assert shown(a) == ("PROPN ~NOUN ~VERB", "O ~B-CAT B-new_label")
    a.link(0, "1-0 1-1 4-2")
    again(a)
    assert shown(a) == ("PROPN ~NOUN ~NOUN", "O ~O B-new_label")
    for _ in range(4):
        changes.undo(a.project)
    projection.follow(a.project, [a.project.pairs[0].id])
    assert shown(a) == ("~NOUN ~NOUN ~VERB", "~B-CAT ~B-CAT ~O")


def test_a_new_span_replaces_all_that_it_touches(a):
    set_span(a, [0, 2], "ALL")
    set_span(a, [1], "ONE")
    assert shown(a)[1] == "O B-ONE O"
    label.reset_spans(a.project, a.project.pairs[0], TARGET)
    assert shown(a)[1] == "~B-CAT ~B-CAT ~O"


def test_removing_shows_the_taggers_again_and_keeps_corrections(a):
    set_span(a, [2], "V")
    for cargo in Cargo:
        projection.remove(a.project, cargo)
    assert shown(a) == ("X X X", "  B-V")
    assert not projection.follow(a.project, a.project.pairs.ids())


def test_the_other_direction_replaces_the_first_and_leaves_a_files_tags(a):
    ids = a.project.pairs.ids()
    tags = [(ids[1], Tags(("NUM", "ADJ"), "UPOS", "file")), (ids[2], Tags(("X",), "", "file"))]
    a.project.pairs.store_tags(TARGET, tags)
    assert again(a, tags=True).tags.kept == 2
    assert shown(a, 1)[0] == "NUM ADJ"
    again(a, tags=True, from_side="target")
    assert (shown(a)[0], shown(a, 0, SOURCE)[0]) == ("X X X", "~X ~X ~X  ~X")
    assert shown(a)[1] == "~B-CAT ~B-CAT ~O"


def test_spans_follow_mends(a):
    def do(plan, *arguments):
        mend.carry_out(a.project, plan(a.project.pairs[0], *arguments))
        return shown(a)[1]

    set_span(a, [2], "V")
    assert do(mend.retype, TARGET, 0, "pil li") == "~B-CAT ~I-CAT ~B-CAT B-V"
    assert do(mend.retype, TARGET, 0, "") == "~B-CAT ~B-CAT B-V"
    assert do(mend.retype, TARGET, 2, "chu sindi") == "~B-CAT ~B-CAT B-V I-V"
    assert do(mend.split, (4, 3)) == "~B-CAT ~B-CAT B-V"
    assert (shown(a, 1), shown(a, 1, SOURCE)[1]) == (("~VERB", "B-V"), "B-CAT")
    changes.undo(a.project)
    assert do(mend.join_words, TARGET, 0, 1) == "~B-CAT B-V I-V"


def test_a_colleagues_spans_come_in_where_we_have_not_decided(a, b):
    mend.carry_out(b.project, mend.retype(b.project.pairs[0], TARGET, 2, "chu sindi"))
    set_span(b, [2, 3], "V")
    set_span(b, [0], "THEIRS")
    set_span(a, [0], "OURS")
    set_span(b, [1], "", position=1)
    a.merge(b)
    assert (shown(a)[1], shown(a, 1)[1]) == ("B-OURS ~B-CAT B-V", "~O O")
    assert (0, "labelled pilli as THEIRS") in a.conflicts
    changes.undo(a.project)
    assert shown(a)[1] == "B-OURS ~B-CAT ~O"


def test_a_report_says_that_its_tags_are_projected(a):
    assert wordweft.report(a.project.path).caution.startswith("The target tags are projected")
    projection.remove(a.project, Cargo.TAGS)
    assert not wordweft.report(a.project.path).caution


def test_a_merge_by_command_projects_the_spans_that_it_brings(a, tmp_path):
    a.project.close()
    wordweft.send(ours := a.project.path, copy := tmp_path / "copy.weft")
    a.project = Project.open(copy)
    label.set_span(a.project, a.project.pairs[1], SOURCE, range(1, 2), "PET")
    a.project.close()
    wordweft.merge(ours, copy, name="Second")
    a.project = Project.open(ours)
    assert shown(a, 1)[1] == "~O ~B-PET"


def test_what_only_the_colleague_projected_comes_in_as_projected(a, b):
    projection.remove(a.project, Cargo.SPANS)
    a.merge(b)
    assert shown(a)[1] == "~B-CAT ~B-CAT ~O"


@pytest.mark.parametrize("name", ["out.conllu", "out.jsonl"])
def test_a_project_made_from_an_export_knows_what_is_projected(a, name):
    annotate.set_tag(a.project, a.project.pairs[0], TARGET, [0], "PROPN")
    set_span(a, [2], "V")
    wordweft.export(a.project.path, name)
    Project.create(Path("new.weft"), wordweft.read(name)).close()
    wordweft.project_tags("new.weft", spans=True, span_rule="outer")
    target = wordweft.read("new.weft").pairs[0].target
    assert (marked(target.tags), marked(target.labels)) == shown(a)


def test_the_command_projects_a_file_as_it_does_a_project(a, command):
    assert command("project", a.project.path, "--tag-rule", "first", "-o", "one.conllu").code == 0
    assert "NER=B-CAT|Projected=NER,POS" in Path("one.conllu").read_text()
    assert shown(a)[0] == "~DET ~NOUN ~VERB"
    Path("in.tsv").write_text("pilli pilli chusindi\tthe cat saw the cat\t0-0 0-1 2-2 1-4\n")
    done = command("project", "in.tsv", "--from", "target", "--spans", "names.bio", "-o", "x.bio")
    assert "1 left out" in done.err
    assert Path("x.bio").read_text() == (
        "pilli\tprojected\tB-CAT\npilli\tprojected\tB-CAT\nchusindi\tprojected\tO\n\n"
    )


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"spans": "names.bio", "from_side": "target"}, "has the sentences of the source"),
        ({"spans": "other.bio"}, "has no sentence of the source. It begins “Who”"),
        ({"tag_rule": "best"}, "no rule “best” for tags; choose from content"),
        ({"layer": "None"}, "has no layer"),
    ],
)
def test_a_refusal_changes_nothing(a, file, choices, cause):
    file("other.bio", "Who B-X\n")
    before = list(a.project.pairs)
    with pytest.raises(WordweftError, match=cause):
        again(a, **choices)
    assert list(a.project.pairs) == before


@pytest.mark.full
def test_untagged_text_is_tagged_first(real_models, file):
    file("a.tsv", "I drank water\tనేను నీళ్ళు తాగాను\t0-0 1-2 2-1\n")
    Project.create(Path("a.weft"), wordweft.read("a.tsv")).close()
    wordweft.project_tags("a.weft")
    for corpus in (wordweft.read("a.weft"), wordweft.project_tags("a.tsv").corpus):
        assert marked(corpus.pairs[0].target.tags) == "~PRON ~NOUN ~VERB"
