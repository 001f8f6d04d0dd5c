import random

import pytest

from wordweft import read
from wordweft.errors import UnevenFilesError, WordweftError

ENGLISH = ["The dog slept.", "Rain fell.", "3 cows came.", "We ate rice.", "He sang.", "I ran."]
TELUGU = ["కుక్క పడుకుంది.", "వాన పడింది.", "3 ఆవులు వచ్చాయి.", "అన్నం తిన్నాం.", "పాడాడు.", "పరుగెత్తాను."]
PAIRS = list(zip(ENGLISH, TELUGU, strict=True))
NATIVE = str.maketrans("0123456789", "౦౧౨౩౪౫౬౭౮౯")


@pytest.fixture
def two(file):
    def two(sources, targets):
        return read(
            file("a.en", "\n".join(sources) + "\n"), file("a.te", "\n".join(targets) + "\n")
        )

    return two


def texts(corpus):
    return [(pair.source.text, pair.target.text) for pair in corpus.pairs]


def labels(corpus):
    return [pair.label for pair in corpus.pairs]


def numbered(lines, style="{}. ", numbers="123456"):
    return [style.format(n) + line for n, line in zip(numbers, lines, strict=True)]


def with_blanks(lines, *places):
    lines = list(lines)
    for place in places:
        lines.insert(place - 1, "")
    return lines


@pytest.mark.parametrize(
    "style",
    ["{}. ", "{}) ", "({}) ", "[{}] ", " {}.  ", "{}: ", "{} - ", "{}। ", "{} ", "{}.\t", "({})\t"],
)
def test_the_numbers_of_sentences_are_their_ids(two, style):
    corpus = two(numbered(ENGLISH, style), numbered(TELUGU, style, "123456".translate(NATIVE)))
    assert (texts(corpus), labels(corpus)) == (PAIRS, list("123456"))
    assert len(corpus.notes) <= 2
    assert "ids" in corpus.notes[0]


@pytest.mark.parametrize(
    "numbers",
    [
        "4 9 17 30 31 58",
        "8 3 11 2 40 5",
        "1 2 3 1 2 3",
        "1.1 1.2 1.10 2.1 2.2 3.1",
        "1a 1b 2 3a 3b 4",
    ],
)
def test_numbers_may_have_gaps_and_parts(two, numbers):
    corpus = two(*(numbered(side, "{}. ", numbers.split()) for side in (ENGLISH, TELUGU)))
    assert (texts(corpus), labels(corpus)) == (PAIRS, numbers.split())


@pytest.mark.parametrize("books", [("Luke ", "Luke "), ("1 John ", "1 యోహాను "), ("", "")])
@pytest.mark.parametrize("verses", ["2:14 2:15 2:16 2:17 2:18 2:19", "2:52 3:1 3:2 3:3 3:4 4:1"])
def test_verse_labels_may_start_in_the_middle_of_a_chapter(two, books, verses):
    sides = zip((ENGLISH, TELUGU), books, strict=True)
    corpus = two(*(numbered(side, book + "{} ", verses.split()) for side, book in sides))
    assert texts(corpus) == PAIRS
    assert labels(corpus) == [books[0] + verse for verse in verses.split()]


def test_two_verses_are_enough_if_they_name_their_book(two):
    corpus = two(numbered(ENGLISH[:2], "Luke 2:1{} ", "45"), TELUGU[:2])
    assert (texts(corpus), labels(corpus)) == (PAIRS[:2], ["Luke 2:14", "Luke 2:15"])


def test_verses_that_part_are_refused_whatever_their_book_is_called(two):
    with pytest.raises(UnevenFilesError, match="sentence 2:13 meets sentence 2:14 of"):
        two(numbered(ENGLISH, "Luke 2:1{} ", "123567"), numbered(TELUGU, "లూకా 2:1{} ", "124567"))


def test_one_file_alone_may_be_numbered(two):
    corpus = two(ENGLISH, numbered(TELUGU, "{})", "124567".translate(NATIVE)))
    assert (texts(corpus), labels(corpus)) == (PAIRS, list("124567"))


@pytest.mark.parametrize("style", ["{}. ", "{} "])
def test_a_line_without_a_number_keeps_its_year(two, style):
    year = "1947 Was Hot", "1947 వేడి"
    corpus = two([*numbered(ENGLISH, style), year[0]], [*numbered(TELUGU, style), year[1]])
    assert (texts(corpus), labels(corpus)) == ([*PAIRS, year], [*"123456", None])


@pytest.mark.parametrize(
    ("sources", "targets"),
    [
        ([f"{n} apples" for n in range(1, 9)], [f"{n} పండ్లు" for n in range(1, 9)]),
        ([f"{n} সালে" for n in range(1990, 1999)], [f"{n} లో" for n in range(1990, 1999)]),
        (["1.5 litres", "2.5 litres", "3.5 litres"], ["1.5 లీ", "2.5 లీ", "3.5 లీ"]),
        (["1. Mai", "3. Oktober", "25. Dezember"], ["మే 1", "అక్టోబర్ 3", "డిసెంబర్ 25"]),
        (["10:30 is late", "11:30 is later"], ["10:30 ఆలస్యం", "11:30 ఇంకా"]),
        (["1. Boil it.", "2. Eat it.", *ENGLISH], ["1. మరిగించు.", "2. తిను.", *TELUGU]),
        (["1.", "2.", "3."], ["మొదటి", "రెండవ", "మూడవ"]),
    ],
)
def test_a_sentence_that_starts_with_a_number_keeps_it(two, sources, targets):
    corpus = two(sources, targets)
    assert texts(corpus) == list(zip(sources, targets, strict=True))
    assert not any(labels(corpus))


def test_numbers_that_part_are_refused(two):
    with pytest.raises(UnevenFilesError, match="line 3: sentence 3 meets sentence 4 of"):
        two(numbered(ENGLISH, numbers="123567"), numbered(TELUGU, numbers="124567"))


def test_numbers_say_where_blank_lines_are_stray(two):
    sources, targets = numbered(ENGLISH), numbered(TELUGU)
    assert texts(two(with_blanks(sources, 3), with_blanks(targets, 7))) == PAIRS
    assert texts(two(with_blanks(sources, 2, 4, 6), targets)) == PAIRS
    sources[1], targets[4] = "", "5."
    assert texts(two(sources, targets))[1::3] == [("", TELUGU[1]), (ENGLISH[4], "")]


@pytest.mark.parametrize(
    ("ours", "theirs", "named"),
    [
        ([3], [7], "a.en, line 3"),
        ([6], [2], "a.te, line 2"),
        ([1], [7], "a.en, line 1"),
        ([3], [4], "a.en, line 3"),
        ([2, 3], [5, 8], "a.en, line [23]"),
    ],
)
def test_blank_lines_in_different_places_are_refused_side_by_side(two, ours, theirs, named):
    sides = with_blanks(ENGLISH, *ours), with_blanks(TELUGU, *theirs)
    with pytest.raises(UnevenFilesError, match=f"{named}: this line is blank") as caught:
        two(*sides)
    assert (caught.value.source, caught.value.target) == sides


@pytest.mark.parametrize(
    "pairs",
    [
        [PAIRS[0], (ENGLISH[1], ""), *PAIRS[2:5], (ENGLISH[5], "")],
        [PAIRS[0], ("", TELUGU[1]), ("", ""), (ENGLISH[2], ""), *PAIRS[3:]],
        [*PAIRS[:2], ("", ""), *PAIRS[2:]],
    ],
)
def test_a_line_without_a_translation_has_an_empty_side(two, pairs):
    assert texts(two(*zip(*pairs, strict=True))) == pairs


@pytest.mark.parametrize("seed", range(10))
def test_lengths_tell_missing_translations_from_stray_blank_lines(two, seed):
    chance = random.Random(seed)
    sizes = [chance.randint(2, 30) for _ in range(200)]
    sources = [" ".join(["word"] * size) for size in sizes]
    targets = [" ".join(["మాట"] * round(size * chance.uniform(0.8, 1.2))) for size in sizes]
    for n, place in enumerate(chance.sample(range(100), 8)):
        (sources, targets)[n % 2][place] = ""
    assert texts(two(sources, targets)) == list(zip(sources, targets, strict=True))
    with pytest.raises(UnevenFilesError, match=r"a\.en, line 120: "):
        two(with_blanks(sources, 120), with_blanks(targets, 170))


def test_links_beside_numbered_sentences_need_to_be_told_what_they_count(file):
    paths = [
        file(name, "\n".join(numbered(side))) for name, side in (("en", ENGLISH), ("te", TELUGU))
    ]
    links = file("links", "0-0 1-1\n" * 6)
    with pytest.raises(WordweftError, match="may count the numbers as words"):
        read(*paths, links=links)
    assert read(*paths, links=links, tokenized=True).pairs[1].source.tokens[:2] == ("2.", "Rain")


def test_a_table_may_number_its_sentences_too(file):
    rows = map("\t".join, zip(numbered(ENGLISH), numbered(TELUGU), strict=True))
    corpus = read(file("a.tsv", "\n".join(rows)))
    assert (texts(corpus), labels(corpus)) == (PAIRS, list("123456"))


@pytest.mark.parametrize(
    ("style", "numbers"),
    [
        ("({}) ", "i,ii,iii,iv,v,vi"),
        ("{}) ", "a,b,c,d,e,f"),
        ("{}. ", "Q1,Q2,Q3,Q4,Q5,Q6"),
        ("#{} ", "1,2,3,4,5,6"),
        ("{} ", "MAT 1:1,MAT 1:2,MAT 1:3,MAT 1:4,MAT 2:1,MAT 2:2"),
    ],
)
def test_letters_numerals_and_verses_number_sentences_too(two, style, numbers):
    corpus = two(*(numbered(side, style, numbers.split(",")) for side in (ENGLISH, TELUGU)))
    assert (texts(corpus), labels(corpus)) == (PAIRS, numbers.split(","))


def test_a_time_at_the_start_of_each_sentence_is_no_verse(two):
    sources = [f"At {hour}:00 Ravi ate." for hour in range(1, 7)]
    assert texts(two(sources, TELUGU)) == list(zip(sources, TELUGU, strict=True))


def test_links_beside_a_numbered_table_may_count_the_numbers(file):
    rows = map("\t".join, zip(numbered(ENGLISH), numbered(TELUGU), strict=True))
    with pytest.raises(WordweftError, match="may count the numbers as words"):
        read(file("a.tsv", "\n".join(rows)), links=file("a.links", "0-0 1-1\n" * 6))


@pytest.mark.parametrize("top", [("English", "Telugu"), ("Source", "Target"), ("English", "తెలుగు")])
def test_columns_that_are_saved_apart_may_keep_their_headings(two, top):
    assert texts(two([top[0], *ENGLISH], [top[1], *TELUGU])) == PAIRS
    assert texts(read("a.en", "a.te", header=0)) == [top, *PAIRS]


@pytest.mark.parametrize("top", [("Telugu", "తెలుగు"), ("It", "Es"), ("English", "Words")])
def test_a_first_pair_of_two_files_may_name_a_language(two, top):
    assert texts(two([top[0], *ENGLISH], [top[1], *TELUGU])) == [top, *PAIRS]
