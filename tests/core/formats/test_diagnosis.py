"""How a file's links are counted, and what a pair without links means."""

import pytest

from wordweft import Alignment, WordweftError, read
from wordweft.errors import AmbiguousLinksError, SwappedLinksError
from wordweft.formats import pharaoh


def links(corpus):
    return [alignment and pharaoh.dump(alignment) for alignment in corpus.alignments]


def test_possible_links_have_two_spellings_and_sure_wins_over_a_repeat(file):
    corpus = read(file("a.tsv", "a b c\tx y z\t2p2  0-0 1?1 0?0\n"))
    assert corpus.alignments == (Alignment(frozenset({(0, 0)}), frozenset({(1, 1), (2, 2)})),)


def test_one_based_links_are_recognised_and_mentioned(file):
    corpus = read(file("a.tsv", "big tree\tపెద్ద చెట్టు\t1-1 2?2\n"))
    assert links(corpus) == ["0-0 1?1"]
    assert corpus.notes == ("a.tsv: the links are one-based, and were read as such.",)


def test_links_that_fit_from_zero_and_from_one_need_the_users_word(file):
    path = file("a.tsv", "a b c\tx y z\t1-1 2-2\n")
    with pytest.raises(AmbiguousLinksError, match=r"a\.tsv, line 1"):
        read(path)
    assert links(read(path, links_from=0)) == ["1-1 2-2"]
    assert links(read(path, links_from=1)) == ["0-0 1-1"]


def test_links_that_fit_only_target_first_are_swapped_on_request(file):
    path = file("a.tsv", "a b c d\tx y\t0-0 1-3\n")
    with pytest.raises(SwappedLinksError, match="line 1: the links fit only with the sides"):
        read(path)
    corpus = read(path, swap_links=True)
    assert links(corpus) == ["0-0 3-1"]
    assert corpus.notes == ("a.tsv: the links were read target first.",)


def test_a_link_outside_its_pair_is_named(file):
    with pytest.raises(WordweftError, match="line 2: the link 1-7 is outside the pair's 2 and 2"):
        read(file("a.tsv", "a\tx\t0-0\na b\tx y\t0-0 1-7\n"))


def test_one_stray_link_in_a_large_gold_is_left_out_and_mentioned(file):
    corpus = read(file("a.tsv", "a\tx\t0-0\n" * 99 + "a\tx\t0-0 5-0\n"))
    assert links(corpus) == ["0-0"] * 100
    assert corpus.notes == (
        "a.tsv, line 100: the link 5-0 is outside the pair's 1 and 1 tokens, and was left out.",
    )


def test_a_missing_cell_is_no_gold_and_an_empty_one_is_gold_with_no_links(file):
    corpus = read(file("a.tsv", "a\tx\t0-0\nb\ty\t\nc\tz\n"))
    assert links(corpus) == ["0-0", "", None]
    assert corpus.notes == (
        "a.tsv, line 2: there are no links, which is taken to mean that no words correspond.",
    )


def test_many_empty_cells_are_pairs_that_nobody_has_linked_yet(file):
    corpus = read(file("a.csv", "source,target,links\na,x,0-0\n" + "b,y,\n" * 5))
    assert links(corpus) == ["0-0", *[None] * 5]
    assert "line 3 and 4 more: there are no links, which is taken as not linked" in corpus.notes[1]


def test_a_file_of_links_must_have_a_line_for_each_pair(file):
    text = file("a.txt", "a ||| x\nb ||| y\n")
    assert links(read(text, links=file("a.links", "0-0\n0?0\n\n\n"))) == ["0-0", "0?0"]
    with pytest.raises(WordweftError, match=r"b\.links has 1 lines of links for 2 pairs"):
        read(text, links=file("b.links", "0-0\n"))


@pytest.mark.full
def test_the_published_one_based_gold_equals_the_zero_based_copy(shared):
    folder = shared / "data/formats/one-based-pharaoh"
    published = read(folder / "enfr.src-tgt", links=folder / "enfr.gold")
    assert len(published.alignments) == 447
    assert published.alignments == read(shared / "data/gold/en-fr.tsv").alignments
