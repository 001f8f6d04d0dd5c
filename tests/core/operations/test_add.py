from wordweft import Alignment, Corpus, Pair
from wordweft.operations import add, changes

MORE = Corpus.of([Pair.tokenized("a tree", "oka chettu")] * 3)


def carried_out(addition):
    for start in range(0, addition.size, 2):
        addition.store(slice(start, start + 2))
    return addition.finish()


def test_pairs_come_in_as_one_step_and_their_word_characters_are_kept(a):
    done = carried_out(add.pairs(a.project, MORE, [], (":", "")))
    assert (len(done.pairs), len(a.project.pairs)) == (3, 6)
    assert add.word_characters(a.project) == (":", "")
    changes.undo(a.project)
    assert len(a.project.pairs) == 3


def test_an_addition_that_is_stopped_leaves_the_pairs_and_the_word_characters(a):
    add.pairs(a.project, MORE, [], (":", "")).store(slice(0, 2))
    assert (len(a.project.pairs), add.word_characters(a.project)) == (3, ("", ""))


def test_links_with_no_name_become_imported_links_and_their_file_is_an_input(a, tmp_path):
    links, file = [Alignment(frozenset({(1, 0)})), None, None], tmp_path / "b.links"
    carried_out(add.annotation(a.project, " ", links, [file]))
    assert a.shown("Imported links") == {0: "1-0"}
    assert [path.resolve() for path in a.project.inputs] == [file.resolve()]


def test_only_a_language_that_is_known_to_differ_gets_a_warning(a):
    a.project.remember(source_language="en", target_language="te")
    assert add.language_warnings(a.project, ("", "ta")) == [
        "Check the sides: this target looks like Tamil, but the project's is Telugu."
    ]
