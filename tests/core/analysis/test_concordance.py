import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordweft import Alignment, Corpus, Pair
from wordweft.analysis import fixes
from wordweft.analysis.concordance import Lookup, Relation, concordance, search, write_occurrences
from wordweft.analysis.consistency import inconsistencies
from wordweft.analysis.fixes import Change, Fix, Skip, Verb
from wordweft.analysis.lookup import Grouping
from wordweft.analysis.phrases import SearchPhrase, exactly
from wordweft.analysis.word_index import WordIndex
from wordweft.corpus import Remark, Sentence, Tags
from wordweft.edits import Decisions, Gesture, SetLayer, SetPairs, SetRemark, SetWork, Work
from wordweft.links import Cut, Side, Token
from wordweft.operations import annotate
from wordweft.predictions import Prediction
from wordweft.project.project import Project
from wordweft.project.results import Result

ONE_LETTER, TWO_LETTERS = "বা\u09dcি", "বা\u09a1\u09bcি"


def links(text):
    """Such as "0-1 2?3"."""
    found = {kind: frozenset() for kind in "-?"}
    for source, kind, target in text.split():
        found[kind] |= {(int(source), int(target))}
    return Alignment(found["-"], found["?"])


class Case:
    """A project of "source | target | links" lines. Its links are done, or else suggested."""

    def __init__(self, path, lines, suggested=False):
        cells = [[cell.strip() for cell in line.split("|")] for line in lines]
        pairs = tuple(Pair.tokenized(source, target) for source, target, _ in cells)
        self.project = project = Project.create(path, Corpus(pairs, (None,) * len(pairs)))
        self.ids, alignments = project.pairs.ids(), [links(text) for *_, text in cells]
        if suggested:
            self.run = project.results.add_run("Run", "awesome", {"threshold": 0.5}, "")
            scores = (Prediction(dict.fromkeys(each.sure, 0.75)) for each in alignments)
            results = [Result(self.run, pair, 0, next(scores)) for pair in self.ids]
            project.results.store(results)
            project.results.suggest(self.layer.id, self.run)
        else:
            for position, alignment in enumerate(alignments):
                self.set(position, Work(alignment, done=True))

    @property
    def layer(self):
        return self.project.layers.annotations[0]

    def work(self, position=0):
        return self.project.layers.work(self.layer.id, self.ids[position])

    def set(self, position, work):
        edit = SetWork(self.layer.id, self.ids[position], self.work(position), work)
        self.project.history.apply(Gesture("Set", (edit,)))

    def find(self, *arguments, **options):
        return concordance(self.project, self.layer, Lookup(*arguments, **options))

    def positions(self, *arguments, **options):
        return [each.position for each in self.find(*arguments, **options).occurrences]

    def plan(self, text, fix):
        return list(fixes.plan(self.project, self.layer, fix, self.find(text).occurrences))

    def fix(self, text, *arguments, **options):
        steps = self.plan(text, fix := Fix(*arguments, **options))
        changes = [step for step in steps if isinstance(step, Change)]
        self.project.history.apply(fixes.gesture(self.layer, fix, changes))
        return steps


@pytest.fixture
def case(tmp_path):
    made = []

    def make(*lines, suggested=False):
        made.append(Case(tmp_path / f"{len(made)}.weft", lines, suggested))
        return made[-1]

    yield make
    for each in made:
        each.project.close()


@pytest.mark.parametrize(
    ("typed", "sentence", "expected"),
    [
        ("house", "House houses warehouse house", [(0,), (3,)]),
        ("hous*", "House houses warehouse", [(0,), (1,)]),
        ("*house", "House houses warehouse", [(0,), (2,)]),
        ("  red   house ", "red red house red", [(1, 2)]),
        ("a part", "apart", []),
        ("apart", "a part", []),
        ("a a", "a a a a a", [(0, 1), (2, 3)]),
        ("took … off", "off he took it off", [(2, 4)]),
        ("*", "a * b", [(1,)]),
        (exactly("a*"), "ab a*", [(1,)]),
        ("…", "a … b", [(1,)]),
        ("(a|b) [ \\input{x} 50%", "(a|b) [ \\input{x} 50%", [(0, 1, 2, 3)]),
        ("", "a b", []),
        ("a", "", []),
        ("a", "à a", [(1,)]),
        (ONE_LETTER, f"{TWO_LETTERS} {ONE_LETTER}", [(0,), (1,)]),
        ("ఫోన్లో", "ఫోన్\u200cలో", [(0,)]),
        ("b", "\u200b \u200c b", [(2,)]),
        ("devudu", "ఆ దేవుడు Devudu", [(1,), (2,)]),
        ("erra ill*", "ఎర్ర ఇల్లు", [(0, 1)]),
        ("kal", "கால் கல்", [(0,), (1,)]),
        ("kāl", "கால் கல்", [(0,)]),
    ],
)
def test_a_phrase_is_whole_words_in_any_spelling(typed, sentence, expected):
    assert SearchPhrase(typed).find(Sentence.tokenized(sentence)) == expected


def test_tokens_that_touch_are_found_as_typed_and_as_tokens():
    sentence = Sentence.tokenized("I do n't , no")
    assert SearchPhrase("don't").find(sentence) == SearchPhrase("do n't").find(sentence) == [(1, 2)]
    assert SearchPhrase("n't, no").find(sentence) == [(2, 3, 4)]


def test_words_that_were_joined_are_found_as_typed():
    sentence = Sentence("in New York , New York", ((0, 2), (3, 11), (12, 13), (14, 17), (18, 22)))
    assert SearchPhrase("new york").find(sentence) == [(1,), (3, 4)]
    assert SearchPhrase("in New Y*").find(sentence) == [(0, 1)]
    assert SearchPhrase("york").find(sentence) == [(4,)]


def test_translations_are_counted_as_one_however_they_are_spelled(case):
    made = case(
        f"the house | {ONE_LETTER} | 1-0",
        f"House | {TWO_LETTERS} | 0?0",
        "a house | ঘর এ টা | 1-0 1-2",
        "house | ঘর |",
        "houses | ঘর | 0-0",
    )
    found = made.find("house")
    assert found.translations() == [(ONE_LETTER, 2), ("ঘর … টা", 1), ("", 1)]
    assert [each.position for each in found.in_group(TWO_LETTERS)] == [0, 1]
    assert made.find(TWO_LETTERS).translations() == [("house", 2)]


def test_either_side_or_one_and_in_romanisation(case):
    made = case("Rama illu | x | 0-0", "x | ఇల్లు | 0-0", "illustrate | ఇల్లులో |")
    assert made.positions("illu") == [0]
    assert made.positions("illu", romanized=True) == [0, 1]
    assert made.positions("illu", Side.TARGET) == made.positions("ఇల్లు") == [1]
    assert made.positions("illulō") == [2]


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("indexed", [False, True])
def test_a_word_of_the_latin_side_finds_no_romanisation_unasked(case, turned, indexed):
    pairs = [
        ("with him", "అతని తో"),
        ("go To it", "దాని దగ్గరకు పో"),
        ("illustrate", "ఇల్లు"),
        ("a sign", "to అని బోర్డు"),
        ("it says తో here", "ఇక్కడ"),
    ]
    made = case(*(" | ".join(pair[::-1] if turned else pair) + " |" for pair in pairs))
    english, index = Side(turned), WordIndex(made.project)
    if indexed:
        list(index.fill())

    def positions(*arguments, **options):
        steps = search(made.project, made.layer, Lookup(*arguments, **options), index)
        return [each.position for _, found in steps for each in found]

    assert positions("to") == positions("to*") == [1, 3]
    assert positions("to", english) == [1]
    assert positions("to", english.other) == [0, 3]
    assert positions("to", romanized=True) == [0, 1, 3, 4]
    assert positions("tō") == positions("తో") == [0, 4]
    assert positions("atani to") == [0]
    assert positions("illu") == [2]


def test_with_no_latin_side_a_stray_latin_word_hides_no_romanisation(case):
    assert case("ఆ illu అది | அது வீடு |", "ఇల్లు | வீடு |").positions("illu") == [0, 1]


def test_a_translation_narrows_to_the_pairs_that_have_it(case):
    made = case("a a | x y | 0-0 1-1", "a | y x | 0-0", "a | y | 0-0")
    assert made.positions("a", translation="x") == [0, 0, 1]
    assert made.positions("a", translation="x", relation=Relation.LINKED) == [0]
    assert made.positions("a", translation="x", relation=Relation.UNLINKED) == [1]


def test_the_link_can_be_to_a_whole_pattern_or_to_nothing(case):
    made = case("a b a | x y z | 0-1 1-0", "a | z y | 0-0", "b | a |")
    assert made.positions('"a" linked to "x" "y"') == [0]
    assert made.positions('"a" linked to @"z" "y"') == [1]
    assert made.positions("a", translation='[word="y|z"]', relation=Relation.LINKED) == [0, 1]
    unlinked = made.find('"a" linked to nothing').occurrences
    assert [(x.position, x.side, x.words) for x in unlinked] == [(0, 0, (2,)), (2, 1, (0,))]
    assert made.positions("a", Side.SOURCE, relation=Relation.NOTHING) == [0]


def test_a_match_never_leaves_its_sentence(case):
    made = case("a | b a |", "| |", "b a x b | b |")
    assert [(x.position, x.words) for x in made.find("a … b").occurrences] == [(2, (1, 3))]


def test_the_index_follows_tags(case):
    made = case("a b | x |", "a b | x |")
    project, index = made.project, WordIndex(made.project)
    tags = Tags(("NOUN", 'a "b"'), "", "file"), Tags(("NOUN", ""), "", "file")
    project.pairs.store_tags(Side.SOURCE, list(zip(made.ids, tags, strict=True)))

    def places(text):
        return [(each.position, *each.words) for each in found_with(made, index, text)]

    assert places('[tag="NOUN"]') == [(0, 0), (1, 0)]
    assert places("""[tag='a "b"']""") == [(0, 1)]
    annotate.set_tag(project, project.pairs[1], Side.SOURCE, [1], "NOUN")
    assert places('[tag="NOUN"]') == [(0, 0), (1, 0), (1, 1)]


def groups(made, text, by):
    found = concordance(made.project, made.layer, Lookup(text, Side.SOURCE), by)
    for name, count, share in found.groups():
        assert len(found.in_group(name)) == count == round(share * len(found.occurrences))
    return {name: count for name, count, _ in found.groups()}


@pytest.mark.parametrize(
    ("stems", "inflected", "ending", "postposition"),
    [
        ("అతని రాజు కత్తి ఆమె", "అతనితో రాజుతో కత్తితో ఆమెతో", "-తో", "కలిసి"),
        ("அவர் மகன் அவள் நாய்", "அவருடன் மகனுடன் அவளுடன் நாயுடன்", "-உடன்", "கொண்டு"),
        ("ଘର ହାତ ପାଣି ଦେଶ", "ଘରରେ ହାତରେ ପାଣିରେ ଦେଶରେ", "-ରେ", "ସହିତ"),
        ("ঘর হাত দেশ মন", "ঘরে হাতে দেশে মনে", "-এ", "সঙ্গে"),
        ("göz dil el tren", "gözle dille elle trenle", "-le", "birlikte"),
    ],
)
def test_endings_tell_a_suffix_from_a_postposition(case, stems, inflected, ending, postposition):
    words = [*inflected.split(), *[postposition] * 3]
    made = case(f"with | {stems} |", *(f"with | {word} | 0-0" for word in words))
    assert groups(made, "with", Grouping.ENDING) == {ending: 4, postposition: 3, "": 1}
    expected = dict.fromkeys(stems.split(), 1) | {postposition: 3, "": 1}
    assert groups(made, "with", Grouping.STEM) == expected


def test_a_persons_cut_gives_the_ending_wherever_the_word_is(case):
    made = case("in house | ఇంట్లో |", "in | ఇంట్లో | 0-0", "in | లో | 0-0")
    cuts = frozenset({Cut(Side.TARGET, 0, 4)})
    made.set(0, Work(Alignment(frozenset({(0, 1), (1, 0)}), cuts=cuts)))
    assert groups(made, "in", Grouping.ENDING) == {"-లో": 2, "లో": 1}
    assert groups(made, "in", Grouping.STEM) == {"ఇంట్": 2, "లో": 1}
    assert groups(made, "in", Grouping.SHAPE) == {"One word of its own": 2, "Part of a cut word": 1}
    assert made.positions('[morph="-లో"]') == [0]


def test_links_are_grouped_by_shape_and_by_tag(case):
    kinds = "0-0", "0-0 1-0", "0-0 0-2", "0-0 0-1 1-1", "1-0"
    made = case(*(f"a b | x y z | {each}" for each in kinds))
    assert list(groups(made, "a", Grouping.SHAPE)) == [
        *("One word of its own", "One shared word"),
        *("Several words of its own", "Several words, some shared", ""),
    ]
    assert groups(made, "a b", Grouping.SHAPE)["One word of its own"] == 3
    tags = Tags(("N", "V", "V"), "", "file")
    made.project.pairs.store_tags(Side.TARGET, [(pair, tags) for pair in made.ids[1:]])
    expected = {"(no tag)": 1, "N": 1, "N … V": 1, "N V": 1, "": 1}
    assert groups(made, "a", Grouping.TAG) == expected


def test_suggestions_count_unless_only_done_pairs_are_asked_for(case):
    made = case("a | x y | 0-0", "a | x y | 0-0", "a | x y | 0-0", suggested=True)
    made.set(1, Work(links("0-1"), done=True))
    made.set(2, Work(links("0-1")))
    assert made.find("a").translations() == [("y", 2), ("x", 1)]
    assert made.positions("a", done_only=True) == [1]
    run = made.project.layers.get(made.run)
    assert concordance(made.project, run, Lookup("a")).translations() == [("x", 3)]


def test_a_search_in_steps_misses_no_pair(case):
    made = case(*(f"w{n % 7} | x |" for n in range(4100)), suggested=True)
    assert made.positions("w3") == list(range(3, 4100, 7))


def found_with(made, index, text):
    steps = search(made.project, made.layer, Lookup(text), index)
    return [each for _, found in steps for each in found]


def test_the_index_changes_no_result(case):
    made = case(
        f"The house , à a | {ONE_LETTER} ఇల్లు “ ఇల్లు | 1-0 1-1",
        f"| {TWO_LETTERS} |",
        "illu the house straße | |",
        "a \u200c * | கால் கல் । | 0-1",
    )
    list((index := WordIndex(made.project)).fill())
    texts = f"house|the hous*|a|à|,|“|*|.|illu|ఇల్లు|kal|kāl|strasse|the … a|{ONE_LETTER}"
    for text in texts.split("|"):
        assert found_with(made, index, text) == made.find(text).occurrences != [], text


def test_the_index_follows_excluded_and_replaced_pairs(case):
    made = case("a | x |", "a b | x |", "b | x |")
    project, ids = made.project, made.ids
    list((index := WordIndex(project)).fill())

    def positions(edit):
        project.history.apply(Gesture("Mend", (edit,)))
        return [each.position for each in found_with(made, index, "a")]

    assert positions(SetRemark(ids[0], Remark(), Remark(excluded=True))) == [1]
    new = project.pairs.add([Pair.tokenized("b", "x"), Pair.tokenized("b a", "x")])
    assert positions(SetPairs(1, (ids[1],), tuple(new))) == [2]


def test_the_table_has_each_occurrence_in_its_context(case, tmp_path):
    made = case("a red house here | ఎర్ర ఇల్లు | 1-0 2-1")
    write_occurrences(made.project, made.find("red house").occurrences, tmp_path / "a.tsv")
    with (tmp_path / "a.tsv").open(encoding="utf-8") as file:
        _, row = csv.reader(file, delimiter="\t")
    assert row == ["1", "source", "a", "red house", "here", "ఎర్ర ఇల్లు", "ఎర్ర ఇల్లు"]


@pytest.mark.parametrize(
    ("line", "text", "fix", "expected"),
    [
        ("a b | x y | 0-0 1-1", "a", Fix(Verb.LINK, "y"), "0-0 0-1 1-1"),
        ("a b | x y | 0-0 1-1", "a", Fix(Verb.RELINK, "y"), "0-1 1-1"),
        ("a b | x y | 0-0 1-1", "y", Fix(Verb.RELINK, "a", sure=False), "0-0 0?1"),
        ("a b | x y | 0-0 0?1 1-1", "a", Fix(Verb.UNLINK, "y"), "0-0 1-1"),
        ("a b | x y | 0-0 0?1 1-1", "a", Fix(Verb.UNLINK, ""), "1-1"),
        ("a | x | 0?0", "a", Fix(Verb.LINK, "x"), "0-0"),
        ("a | x y z |", "a", Fix(Verb.LINK, "x … z"), "0-0 0-2"),
        ("a b | x y z | 0-0 1-1 1-2", "a b", Fix(Verb.RELINK, "x y"), "0-0 1-1"),
        ("a b a | x y x |", "a", Fix(Verb.LINK, "x"), "0-0 2-2"),
        ("a b a | x y x | 0-2", "a", Fix(Verb.LINK, "x"), "0-2 2-0"),
        ("a b a | y y x |", "a", Fix(Verb.LINK, "x"), "2-2"),
        ("a b | x y x | 1-0", "a", Fix(Verb.LINK, "x"), "0-2 1-0"),
        ("a | ఇల్లు |", "a", Fix(Verb.LINK, "ill*"), "0-0"),
    ],
)
def test_a_fix_changes_just_what_it_says(case, line, text, fix, expected):
    made = case(line)
    made.fix(text, fix.verb, fix.translation, fix.sure)
    assert made.work() == Work(links(expected), done=True)


def test_a_fix_says_why_it_leaves_an_occurrence_alone(case):
    made = case("a | x | 0-0", "a | y | 0-0", "a a | x y | 0-0 1-1", "a | x x |")
    *skips, change = made.plan("a", Fix(Verb.RELINK, "x"))
    assert skips == [Skip.RIGHT, Skip.ABSENT, Skip.RIGHT, Skip.TAKEN]
    assert change.guessed
    assert set(made.plan("a", Fix(Verb.RELINK, " "))) == {Skip.ABSENT}


def test_an_untouched_pair_gets_its_suggestions_and_is_in_progress(case):
    made = case("a b | x y | 0-0 1-1", "a | y | 0-0", "a | x y | 0-0", suggested=True)
    made.set(2, done := Work(links("0-0"), done=True))
    made.fix("a", Verb.RELINK, "y")
    own = Decisions(links("0-0 0-1").sure)  # and 1-1 is still only suggested
    begun = Work(links("0-1 1-1"), origin=made.run, decisions=own)
    expected = [begun, None, Work(links("0-1"), done=True)]
    assert list(map(made.work, range(3))) == expected
    assert made.project.history.undo().label == "Relink 2 occurrences"
    assert list(map(made.work, range(3))) == [None, None, done]


def test_a_link_to_one_morpheme_stays_as_it_is(case):
    made = case("in house now | ఇంట్లో ఇప్పుడు |")
    cuts = frozenset({Cut(Side.TARGET, 0, 2)})
    made.set(0, Work(Alignment(frozenset({(0, 1), (1, 0), (1, 2)}), cuts=cuts)))
    assert made.find("house").translations() == [("ఇంట్లో ఇప్పుడు", 1)]
    made.fix("house", Verb.RELINK, "ఇంట్లో")
    made.fix("now", Verb.LINK, "ఇప్పుడు")
    assert made.work().alignment == Alignment(frozenset({(0, 1), (1, 0), (2, 2)}), cuts=cuts)


def test_a_plan_holds_only_while_its_pairs_are_as_they_were(case):
    made = case("a | x y | 0-0", "b | x |", suggested=True)
    changes = made.plan("a", Fix(Verb.LINK, "y"))

    def holds():
        return fixes.still_hold(made.project, made.layer, changes)

    made.set(1, Work(links("0-0")))
    assert holds()
    made.set(0, Work(links("0-0"), done=True))
    assert not holds()
    made.project.history.undo()
    assert holds()
    made.project.history.apply(Gesture("Threshold", (SetLayer(made.run, "threshold", 0.5, 0.9),)))
    assert not holds()
    assert not fixes.perform(made.project, made.layer, Fix(Verb.LINK, "y"), changes)
    assert made.work() is None
    made.project.history.undo()
    done = fixes.perform(made.project, made.layer, Fix(Verb.LINK, "y"), changes)
    assert (done.label, made.work().alignment) == ("Link 1 occurrence", links("0-0 0-1"))


def test_an_occurrence_in_an_older_text_is_left_alone(case):
    made = case("a | x |")
    [found] = made.find("a").occurrences
    for stale in (found._replace(pair=0), found._replace(position=9)):
        steps = fixes.plan(made.project, made.layer, Fix(Verb.LINK, "x"), [stale])
        assert list(steps) == [Skip.EDITED]


PARTS = st.frozensets(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=8)


def test_any_fix_keeps_cuts_and_other_links_and_is_then_complete(case):
    made = case("aa bb aa cc | xx yy xx zz |")

    @settings(max_examples=60)
    @given(PARTS, PARTS, st.integers(0, 3), st.integers(0, 3), st.sampled_from(Verb), st.booleans())
    def check(sure, possible, source, target, verb, as_sure):
        cuts = frozenset({Cut(Side.SOURCE, source, 1), Cut(Side.TARGET, target, 1)})
        marked = frozenset({Token(Side.TARGET, 4)})
        before = Alignment(unaligned=marked, cuts=cuts).linked(possible, sure=False).linked(sure)
        made.set(0, Work(before, done=True))
        made.fix("aa", verb, "xx", as_sure)
        after = made.work().alignment
        own = {part for word in (0, 2) for part in before.places(Side.SOURCE, word)}
        changed = before.sure ^ after.sure | before.possible ^ after.possible
        assert {source for source, _ in changed} <= own
        assert (after.cuts, after.unaligned) == (cuts, before.unaligned)
        assert not any(
            isinstance(step, Change) for step in made.plan("aa", Fix(verb, "xx", as_sure))
        )
        made.project.history.undo()
        assert made.work() == Work(before, done=True)

    check()


def test_the_check_lists_word_pairs_that_are_linked_only_some_of_the_time(case):
    made = case(
        f"house red | {ONE_LETTER} লাল | 0-0 1-1",
        f"House red | {TWO_LETTERS} লাল | 0?0 1-1",
        f"house house | {TWO_LETTERS} | 1-0",
        f"house red | {ONE_LETTER} লাল | 0-1 1-1",
        "house | ঘর | 0-0",
        "red | লাল |",
    )
    made.set(5, Work(links("")))
    found = inconsistencies(made.project, made.layer)
    assert found == [("house", ONE_LETTER, 3, 1), ("house", "লাল", 1, 2)]
    assert made.positions("house", Side.SOURCE, ONE_LETTER, Relation.UNLINKED, True) == [3]
