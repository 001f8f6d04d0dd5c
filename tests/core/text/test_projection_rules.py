import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordweft.text.labelled_spans import LabelledSpan, over, spans_in
from wordweft.text.projection_rules import SPAN_RULES, Crossing, Tie


@pytest.mark.parametrize(
    ("rule", "tags"),
    [
        ("content", "NOUN VERB"),
        ("strongest", "ADP AUX"),
        ("first", "ADP PRON"),
        ("last", "NOUN VERB"),
        ("agreed", " "),
    ],
)
def test_each_rule_for_a_word_with_several_partners(rule, tags):
    ties = [Tie(3, 0, True, 0.9), Tie(4, 0, True, 0.5), Tie(5, 0, True, 0.8), Tie(6, 0, True, 1)]
    ties += [Tie(0, 1, True, 0.6), Tie(1, 1, True, 0.9), Tie(2, 1, True, 0.7), Tie(5, 3)]
    crossing = Crossing.of(
        ["he", "has", "gone", "to", "the", "house", "."], ["intiki", "vellaadu", "ga", "."], ties
    )
    given = ["PRON", "AUX", "VERB", "ADP", "DET", "NOUN", "PUNCT"]
    assert crossing.tags(given, "UPOS", rule) == (*tags.split(" "), "", "PUNCT")


def test_other_tagsets_and_possible_links():
    crossing = Crossing.of("abc", "xy", [Tie(0, 0), Tie(1, 0), Tie(1, 1, False), Tie(2, 1)])
    assert crossing.tags(["NNS", "IN", "DT"], "Penn", "content") == ("NNS", "DT")
    assert crossing.tags(["PSP", "V_VM_VF", "RP_RPD"], "BIS", "content") == ("V_VM_VF", "RP_RPD")


@pytest.mark.parametrize(
    ("rule", "span"), [("compact", (0, 4)), ("outer", (0, 8)), ("unbroken", (2, 4))]
)
def test_each_rule_for_a_span_with_gaps(rule, span):
    ties = [Tie(0, place) for place in (0, 2, 3, 7)] + [Tie(1, place) for place in (4, 5, 6)]
    crossing = Crossing.of("ab", "abcdefgh", ties)
    assert crossing.spans([LabelledSpan(0, 1, "X")], rule) == [(*span, "X")]


def test_a_shared_word_goes_with_its_strongest_link():
    crossing = Crossing.of("ab", "x", [Tie(0, 0, True, 0.5), Tie(1, 0, True, 0.6)])
    assert crossing.labels(["B-A", "B-B"], "compact") == ("B-B",)


LABELS = st.lists(st.sampled_from(["", "O", "B-A", "I-A", "B-B"]), min_size=6, max_size=6)
PLACES = st.integers(0, 5)


@given(LABELS, st.sets(st.tuples(PLACES, PLACES)), st.sampled_from([*SPAN_RULES]))
def test_spans_never_overlap_and_end_on_their_own_words(labels, links, rule):
    crossing, spans = Crossing.of("abcdef", "uvwxyz", [Tie(*x) for x in links]), spans_in(labels)
    made = crossing.spans(spans, rule)
    assert spans_in(crossing.labels(labels, rule)) == sorted(filter(None, made))
    for old, new in zip(spans, made, strict=True):
        assert not new or {new.start, new.end - 1} <= {j for i, j in links if i in old.places}


@given(LABELS, LABELS)
def test_a_span_that_stands_over_others_is_never_changed_by_them(upper, lower):
    upper = over([""] * 6, upper)  # so that each span begins with B
    shown = spans_in(over(upper, lower))
    assert set(spans_in(upper)) <= set(shown) <= {*spans_in(upper), *spans_in(lower)}
