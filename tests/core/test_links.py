from hypothesis import given
from hypothesis import strategies as st

from wordweft import Counts, Pair, score, write
from wordweft.links import Alignment, Cut, Side, Token, ends

SOURCE, TARGET = Side


def made(sure=(), possible=(), unaligned=(), cuts=()):
    return Alignment(*map(frozenset, (sure, possible, unaligned, cuts)))


def test_a_token_links_to_the_other_side_with_the_source_first():
    assert Token(SOURCE, 1).link_to(4) == (1, 4)
    assert Token(TARGET, 1).link_to(4) == (4, 1)


def test_a_score_equal_to_the_threshold_is_no_link():
    assert Alignment.above({(0, 0): 0.5, (1, 1): 0.51}, 0.5) == made([(1, 1)])


def test_linking_as_possible_takes_the_link_out_of_the_sure_ones():
    assert made([(0, 0), (1, 1)]).linked([(0, 0)], sure=False) == made([(1, 1)], [(0, 0)])


def test_linking_a_token_lifts_its_unaligned_mark():
    marked = made(unaligned=[Token(SOURCE, 0), Token(TARGET, 0)])
    assert marked.linked([(0, 1)]) == made([(0, 1)], unaligned=[Token(TARGET, 0)])


def test_toggling_a_phrase_completes_it_and_then_removes_it():
    phrase = [(0, 0), (0, 1)]
    completed = made([(0, 0)]).toggled(phrase)
    assert completed == made(phrase)
    assert completed.toggled(phrase) == made()


def test_clearing_a_token_leaves_the_same_place_on_the_other_side():
    assert made([(0, 1), (1, 0)], [(0, 2)]).cleared([Token(SOURCE, 0)]) == made([(1, 0)])


def test_marking_a_token_unaligned_removes_its_links_and_a_second_time_the_mark():
    token = Token(TARGET, 1)
    marked = made([(0, 0), (1, 1)]).toggled_unaligned([token])
    assert marked == made([(0, 0)], unaligned=[token])
    assert marked.toggled_unaligned([token]) == made([(0, 0)])


def test_links_between_parts_project_onto_words_where_sure_wins():
    cuts = [Cut(TARGET, 0, 2), Cut(TARGET, 0, 4), Cut(TARGET, 2, 1)]
    parts = made([(0, 0), (2, 3), (3, 5)], [(0, 1), (1, 2)], [Token(TARGET, 4)], cuts)
    assert parts.on_words() == made([(0, 0), (2, 1), (3, 2)], [(1, 0)])


places = st.integers(0, 2)
links = st.lists(st.tuples(places, places), max_size=3)
tokens = st.lists(st.builds(Token, st.sampled_from(Side), places), max_size=2)


@given(st.lists(st.tuples(links, st.booleans(), tokens), max_size=8))
def test_no_gesture_leaves_a_link_of_both_kinds_or_a_linked_token_unaligned(steps):
    alignment = made()
    for chosen, sure, marked in steps:
        alignment = alignment.toggled_unaligned(marked).toggled(chosen, sure=sure)
        assert not alignment.sure & alignment.possible
        assert not alignment.unaligned & {end for link in alignment.links for end in ends(link)}


def test_possible_links_that_include_the_sure_ones_count_once(tmp_path):
    """As they do in Och and Ney's definition."""
    links = made([(0, 0)], [(0, 0), (1, 1)])
    assert score([links], [links]) == Counts(2, 1, 1, 2, 1)
    write(tmp_path / "a.pharaoh", [Pair.tokenized("a b", "c d")], [links])
    assert (tmp_path / "a.pharaoh").read_text() == "0-0 1?1\n"
