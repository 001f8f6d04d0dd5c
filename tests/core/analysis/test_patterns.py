"""Patterns: reading them, writing them back, and matching them."""

import re
from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from wordweft.analysis.lookup import Lookup, ParsedLookup, Relation
from wordweft.analysis.patterns import tree
from wordweft.analysis.patterns.criteria import (
    Comparator,
    Criterion,
    Joint,
    criteria_of,
    pattern_from,
)
from wordweft.analysis.patterns.notation import written
from wordweft.analysis.patterns.plain import exactly, pattern_of, simplest
from wordweft.analysis.patterns.tree import Attribute, PatternError
from wordweft.analysis.phrases import SearchPhrase
from wordweft.corpus import Morpheme, Sentence, Tags
from wordweft.links import Cut, Side

TAGS = "ADP DET ADJ ADJ NOUN PRON VERB PRON ADV ADP ADP PRON"
TAGGED = replace(
    Sentence.tokenized("With a big red café he took it right off with us"),
    tags=Tags(tuple(TAGS.split()), "", "file"),
)


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ('[word="with|by" & tag="ADP"]', [(10,)]),
        ('[word="with"%c]', [(0,), (10,)]),
        ("[ WORD = “with” ] within s;", [(10,)]),
        ('[pos="adp" & word!="[wW].*"]', [(9,)]),
        ("[!(tag='ADP' | tag='PRON') & word='.{4,}']", [(4,), (6,), (8,)]),
        ('[word="cafe"]', []),
        ('[word="CAFE"%cd]', [(4,)]),
        ('[word="cafe\u0301"]', [(4,)]),
        ('[word="."%l]', []),
        ('[tag="DET"]? [tag="ADJ"]* [tag="NOUN"]', [(1, 2, 3, 4)]),
        ('[tag="ADJ"]+', [(2, 3)]),
        ('[tag="ADP"]{2}', [(9, 10)]),
        ('"took" []{0,2} "off"', [(6, 9)]),
        ('"took" []{,1} "off"', []),
        ('"took" []* [tag="ADP"]', [(6, 9)]),
        ('"with" []', [(10, 11)]),
        ('("right" "off" | "a") [tag="AD."]', [(1, 2), (8, 9, 10)]),
        ('@[word="with"%c] [tag="PRON"]', [(10,)]),
        ('[tag="VERB"] @[]{2}', [(7, 8)]),
        ('[gloss=".+"]', []),
    ],
)
def test_the_notation_finds_what_it_says(pattern, expected):
    assert SearchPhrase(pattern).find(TAGGED) == expected


def test_morphemes_and_glosses_come_from_cuts_and_from_analyses():
    analysed = (Morpheme("illu", "house"), Morpheme("-ki", "DAT"))
    sentence = replace(
        Sentence.tokenized("ఇంటికి ఇంట్లో లో"),
        glosses=("", "house.OBL-LOC", "in"),
        analyses=(analysed, (), ()),
    )

    def words(test):
        found = SearchPhrase(f"[{test}]").find(sentence, {Cut(Side.SOURCE, 1, 4)})
        return [word for [word] in found]

    assert words('morph="ki"') == words('morph="-ki"') == words('gloss="DAT"') == [0]
    assert words('morph="లో"') == words('morph="lo"') == words('roman=".*lō"') == [1, 2]
    assert words('morph="-లో"') == words('gloss="OBL"') == words('gloss=".*-LOC"') == [1]
    assert words('gloss="house"') == words('morph="-.*"') == [0, 1]
    assert words('word="[a-z]+"') == words('roman="lo"') == []


@pytest.mark.parametrize(
    ("text", "cause", "rest"),
    [
        ('[word="with" & tga="ADP"]', "Expected word, tag", 'tga="ADP"]'),
        ('[word="with"', r"Expected &, \| or \]", ""),
        ('[word="with]', "not closed", '"with]'),
        ("[word=with]", "Expected a value", "with]"),
        ('[word "with"]', "Expected = or !=", '"with"]'),
        ('[word="*ing"]', r"Write \.\*", '*ing"]'),
        ('[word="a(b"]', r"missing \)", '"]'),
        ('[word="a"%x]', "Expected %c", "%x]"),
        ('[word="a"]{3,1}', "smaller count", "{3,1}"),
        ('[word="a"]{}', "Expected counts", "{}"),
        ('[word="a"]*', "needs no word", '[word="a"]*'),
        ('[word="a"] b', "Expected another word", "b"),
        ('[word="a"] linked to', "Expected a word", ""),
        ('([word="a"]{999}){999}', "too many repeats", "{999}"),
        ('[word="(a{9999}){9999}"]', "too many repeats", '{9999}){9999}"]'),
        ("(" * 30 + "[]", "too many brackets", "(" * 9 + "[]"),
    ],
)
def test_a_bad_pattern_is_refused_with_its_place(text, cause, rest):
    with pytest.raises(PatternError, match=cause) as caught:
        Lookup(text).parsed()
    assert text[caught.value.place :] == rest


@pytest.mark.parametrize(
    ("pattern", "sentence"),
    [('[word="(a|aa)+b?(?<!a)"]', "a" * 80), ('("a" | "a" "a" | [])+ "b" "b"', "b " + "a " * 90)],
)
def test_a_runaway_pattern_is_stopped(pattern, sentence):
    with pytest.raises(PatternError, match="was stopped"):
        SearchPhrase(pattern).find(Sentence.tokenized(sentence))


@pytest.mark.parametrize("text", ["[", "[sic]", '" I am', '"I am"', "a|b", '[word="a"]', "[ ]"])
def test_brackets_and_quotation_marks_of_a_text_stay_text(text):
    sentence = Sentence.tokenized(text)
    assert SearchPhrase(exactly(text)).find(sentence) == [tuple(range(len(sentence)))]


def test_a_quoted_word_before_the_word_beside_stays_text():
    sentence = Sentence.tokenized('"home" beside the road')
    assert SearchPhrase('"home" beside the').find(sentence) == [(0, 1, 2)]


def test_one_line_holds_the_side_and_the_translation():
    lookup = Lookup("took … of*", Side.TARGET, "*తో", Relation.UNLINKED)
    notation = 'target: [word="took"%c] []* [word="of.*"%c] not linked to [word=".*తో"%c]'
    assert lookup.parsed().notation == notation
    assert ParsedLookup.read(notation).lookup == lookup
    with pytest.raises(PatternError, match="give no translation"):
        Lookup(notation, translation="x").parsed()
    with pytest.raises(PatternError, match="other side"):
        Lookup(notation, Side.SOURCE).parsed()


@pytest.mark.parametrize("rest", ['beside "తో"', 'linked to "తో"', 'not linked to [tag="ADP"]'])
def test_a_value_alone_may_come_before_any_relation(rest):
    assert Lookup(f'"with" {rest}').parsed() == Lookup(f'[word="with"] {rest}').parsed()


def test_the_lines_of_the_form_say_the_same_as_the_notation():
    lines = [
        Criterion(value="with, by", match_case=True),
        Criterion(Joint.AND, Attribute.TAG, Comparator.IS_NOT, "ADV"),
        Criterion(Joint.OR, value=","),
        Criterion(attribute=None, times=(0, 3)),
        Criterion(comparator=Comparator.ENDS, value="s, 's", times=(1, None)),
    ]
    notation = '[(word="with|by" & tag!="ADV") | word=","%c] []{0,3} [word=".*s|.*\'s"%c]+'
    assert written(pattern_from([*lines, Criterion()])) == notation
    assert criteria_of(pattern_of(notation)) == lines
    assert criteria_of(pattern_of('("a" "b")+')) is None


def patterns(values):
    test = st.builds(tree.WordTest, st.just(Attribute.WORD), values, st.booleans())

    def several(inner):
        return st.lists(inner, min_size=2, max_size=3).map(tuple)

    def conditions(inner):
        kinds = (st.builds(kind, several(inner)) for kind in (tree.AllOf, tree.AnyOf))
        return st.one_of(st.builds(tree.Negation, inner), *kinds)

    def wholes(inner):
        repeat = st.builds(tree.Repeat, inner, st.integers(0, 2), st.sampled_from([2, 3, None]))
        kinds = (st.builds(kind, several(inner)) for kind in (tree.Series, tree.Either))
        return st.one_of(repeat, *kinds)

    slot = st.builds(tree.Slot, st.recursive(test, conditions, max_leaves=3))
    return st.recursive(slot, wholes, max_leaves=4).filter(lambda x: not tree.can_be_empty(x))


@settings(max_examples=80)
@given(patterns(st.text("aB*\"'\\.,[ …ఇ", min_size=1, max_size=4).map(tree.escaped)))
def test_every_way_of_writing_a_pattern_reads_back_the_same(pattern):
    assert pattern_of(written(pattern)) == pattern_of(simplest(pattern)) == pattern
    if lines := criteria_of(pattern):
        assert pattern_from(lines) == pattern


def passes(condition, word):
    match condition:
        case tree.WordTest(_, value, any_case):
            return bool(re.fullmatch(value, word, re.IGNORECASE if any_case else 0))
        case tree.Negation(part):
            return not passes(part, word)
    return (all if isinstance(condition, tree.AllOf) else any)(
        passes(part, word) for part in condition.parts
    )


def ends(pattern, words, at):
    """Where a match from here can end, the most wanted first."""
    match pattern:
        case tree.Slot(condition):
            if at < len(words) and passes(condition, words[at]):
                yield at + 1
        case tree.Either(parts):
            for part in parts:
                yield from ends(part, words, at)
        case tree.Series((first, *rest)):
            for end in ends(first, words, at):
                yield from ends(tree.in_series(rest), words, end)
        case tree.Repeat(part, least, most):
            for end in ends(part, words, at) if most != 0 else ():
                yield from ends(tree.Repeat(part, max(least - 1, 0), most and most - 1), words, end)
            if not least:
                yield at


def repeats_nothing(pattern):
    if isinstance(pattern, tree.Repeat):
        return tree.can_be_empty(pattern.part) or repeats_nothing(pattern.part)
    return any(map(repeats_nothing, getattr(pattern, "parts", ())))


@settings(max_examples=150)
@given(
    patterns(st.sampled_from(["a", "b", "a|c", "[ab]", ".*b"])),
    st.lists(st.sampled_from(["a", "A", "b", "c", "ab"]), max_size=8),
)
def test_matching_agrees_with_trying_every_way(pattern, words):
    assume(not repeats_nothing(pattern))
    expected, at = [], 0
    while at < len(words):
        end = next(ends(pattern, words, at), None)
        expected += [tuple(range(at, end))] if end else []
        at = end or at + 1
    assert SearchPhrase(written(pattern)).find(Sentence.tokenized(" ".join(words))) == expected


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*'[]()"=|&!{}*+?@%c1, \\', "word", "[word=", '"a"']), max_size=12))
def test_any_text_is_a_pattern_or_gets_a_message(pieces):
    try:
        SearchPhrase('[word="a"' + "".join(pieces)).find(TAGGED)
    except PatternError as error:
        assert str(error).endswith(".")  # noqa: PT017
