"""Files as tools write them, and as people save or type them."""

import json
import lzma
from pathlib import Path

import pytest

from wordweft import WordweftError, read
from wordweft.errors import UnevenFilesError
from wordweft.formats import pharaoh, reader

PAIRS = [("Yes , I came .", "అవును , వచ్చాను ."), ("red house", "ఎర్ర ఇల్లు")]
ONE, TWO = "Yes, I came.", "red house"
ONE_TE, TWO_TE = "అవును, వచ్చాను.", "ఎర్ర ఇల్లు"
TSV = f"{ONE}\t{ONE_TE}\n{TWO}\t{TWO_TE}\n"
CSV = f'"{ONE}","{ONE_TE}"\n{TWO},{TWO_TE}\n'
SEMICOLONS = TSV.replace("\t", ";")


def tokens(corpus):
    return [(" ".join(pair.source.tokens), " ".join(pair.target.tokens)) for pair in corpus.pairs]


SAME = {
    "plain.tsv": TSV,
    "tabs.txt": TSV,
    "UPPER.CSV": CSV,
    "windows.tsv": "\ufeff" + TSV.replace("\n", "\r\n"),
    "doubled-returns.tsv": TSV.replace("\n", "\r\r\n"),
    "old-mac.tsv": TSV.replace("\n", "\r"),
    "unended.tsv": TSV.rstrip(),
    "padded.tsv": TSV.replace("\t", " \t ").replace("\n", " \t\n"),
    "numbered.tsv": f"s1\t{ONE}\t{ONE_TE}\ns2\t{TWO}\t{TWO_TE}\n",
    "all-quoted.tsv": f'"{ONE}"\t"{ONE_TE}"\n"{TWO}"\t"{TWO_TE}"\n',
    "excel-quotes-commas.txt": f'"{ONE}"\t"{ONE_TE}"\n{TWO}\t{TWO_TE}\n',
    "semicolons.csv": SEMICOLONS,
    "declared.csv": "sep=;\n" + SEMICOLONS,
    "spaced.csv": CSV.replace('","', '", "'),
    "line-break-in-cell.csv": CSV.replace("I came", "I\ncame"),
    "empty-rows.csv": CSV.replace("\n", "\n,\n\n"),
    "title.tsv": "Field notes\t\n\t\n" + TSV,
    "typed-title.tsv": "Field notes\n" + TSV,
    "flat.jsonl": "".join(
        json.dumps({"translation": {"en": a, "te": b}}) + "\n"
        for a, b in ((ONE, ONE_TE), (TWO, TWO_TE))
    ),
    "array.json": json.dumps(
        [{"target": ONE_TE, "source": ONE}, {"source": TWO, "target": TWO_TE}], indent=1
    ),
    "title.csv": "Field notes,\n,\n" + CSV,
    "header.csv": "source,target\n" + CSV,
    "long-names.csv": "Source (English),Telugu translation\n" + CSV,
    "locales.tsv": "en-US\ttel_Telu\n" + TSV,
    "unknown-language.tsv": "English\tGondi\n" + TSV,
    "title-and-header.tsv": "Field notes\n\nEnglish\tTelugu\n" + TSV + "\t\n",
    "details-and-header.csv": "Exported,2026-01-02\n,\nEnglish,Telugu\n" + CSV,
    "repeated-header.tsv": f"en\tte\n{ONE}\t{ONE_TE}\nen\tte\n{TWO}\t{TWO_TE}\n",
    "target-first.tsv": f"target\tsource\n{ONE_TE}\t{ONE}\n{TWO_TE}\t{TWO}\n",
    "more-columns.tsv": f"Speaker\ten\tte\tNotes\nA\t{ONE}\t{ONE_TE}\tsee\nB\t{TWO}\t{TWO_TE}\t\n",
    "bars.txt": "".join(f"{source} ||| {target}\n" for source, target in PAIRS),
    "tight-bars.txt": "".join(f"{source}|||{target}\n" for source, target in PAIRS),
}


@pytest.mark.parametrize("name", SAME)
def test_the_same_pairs_are_read_however_the_file_was_saved(file, name):
    corpus = read(file(name, SAME[name]))
    assert (tokens(corpus), corpus.alignments) == (PAIRS, (None, None))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_any_unicode_encoding_is_read_without_remark(file, encoding):
    corpus = read(file("a.tsv", TSV, encoding))
    assert (tokens(corpus), corpus.notes) == (PAIRS, ())


def test_an_older_encoding_is_read_and_named(file):
    corpus = read(file("a.tsv", "Le café est très cher\tThe coffee is dear\n", "cp1252"))
    assert corpus.pairs[0].source.text == "Le café est très cher"
    assert corpus.notes[0].startswith("a.tsv is not UTF-8 and was read as ")


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("text", [TSV, "café\tcoffee\nthé\ttea\n"])
def test_one_damaged_byte_is_refused_with_its_line(file, mark, text):
    with pytest.raises(WordweftError, match=r"a\.tsv, line 3: a letter is damaged"):
        read(file("a.tsv", mark + text.encode() + b"a\t" + "ఇ".encode()[:2] + b"\n"))


def test_an_encoding_can_be_given(file):
    corpus = read(file("a.tsv", "řeč\tspeech\n", "cp1250"), encoding="cp1250")
    assert (tokens(corpus), corpus.notes) == ([("řeč", "speech")], ())
    with pytest.raises(WordweftError, match="“klingon” is not an encoding"):
        read("a.tsv", encoding="klingon")


def test_swapping_the_sides_turns_links_and_languages_too(file):
    corpus = read(file("a.tsv", "a red house\tఎర్ర ఇల్లు\t1-0 2?1\n"), swap_sides=True)
    assert (tokens(corpus), corpus.languages) == ([("ఎర్ర ఇల్లు", "a red house")], ("te", ""))
    assert pharaoh.dump(corpus.alignments[0]) == "0-1 1?2"


def test_ascii_that_looks_like_an_escape_is_left_alone(file):
    assert tokens(read(file("a.txt", "~{abcd~} ||| x\n"))) == [("~{abcd~}", "x")]


def test_a_letter_far_into_a_long_ascii_file_is_read_as_utf8(file):
    corpus = read(file("a.txt", f"{'a' * 500} ||| b\n" * 500 + "house ||| ఇల్లు\n"))
    assert tokens(corpus)[-1] == ("house", "ఇల్లు")


def test_a_header_gives_languages_and_ids_and_is_mentioned(file):
    corpus = read(file("a.csv", "ID;English;Hindi\nA7;house;घर\n"))
    assert (corpus.languages, corpus.pairs[0].label) == (("en", "hi"), "A7")
    assert corpus.notes == ("a.csv: line 1 is a header (ID, English, Hindi).",)


def test_a_column_that_is_not_translated_yet_is_still_the_target(file):
    assert tokens(read(file("a.csv", "Notes,English,Telugu\nsee,house,\n"))) == [("house", "")]


@pytest.mark.parametrize("first", ["No\tNon", "Hi\tSalut", "English\tఆంగ్లం", "it\tఅది"])
def test_a_short_first_pair_is_not_taken_for_a_header(file, first):
    assert len(read(file("a.tsv", f"{first}\n{TSV}")).pairs) == 3


def test_quotation_marks_in_a_tools_tsv_are_tokens(file):
    assert tokens(read(file("a.tsv", '" Come "\t" రా "\n'))) == [('" Come "', '" రా "')]
    unclosed = read(file("b.tsv", '" a\tb\t0-0\nc "\td\t0-0\n'))
    assert tokens(unclosed) == [('" a', "b"), ('c "', "d")]


def test_quotation_marks_that_a_spreadsheet_doubled_are_single_again(file):
    corpus = read(file("a.tsv", '""" Come """\tరా\t1-0\nhouse\tఇల్లు\t0-0\n'))
    assert tokens(corpus) == [('" Come "', "రా"), ("house", "ఇల్లు")]
    assert corpus.notes == ("a.tsv: quotation marks around cells were left out.",)


def test_raw_text_is_kept_as_typed_and_its_language_told_from_the_script(file):
    corpus = read(file("a.bn", 'সে বলল,  "এসো।"\n'), file("a.or", 'ସେ କହିଲା, "ଆସ।"\n'))
    assert corpus.pairs[0].source.text == 'সে বলল,  "এসো।"'
    assert tokens(corpus) == [('সে বলল , " এসো । "', 'ସେ କହିଲା , " ଆସ । "')]
    assert corpus.languages == ("bn", "or")


def test_text_with_bars_or_links_or_the_option_is_not_tokenised_again(file):
    corpora = (
        read(file("a.txt", "can't. ||| no.\n")),
        read(file("b.tsv", "can't.\tno.\t0-0\n")),
        read(file("c.tsv", "can't.\tno.\n"), links=file("c.links", "0-0\n")),
        read("c.tsv", tokenized=True),
    )
    assert [tokens(corpus) for corpus in corpora] == [[("can't.", "no.")]] * 4


def test_only_a_space_parts_tokens_and_only_a_line_end_parts_pairs(file):
    corpus = read(file("a.txt", "5\xa0km away ||| a\u2028b c\x85d\x0ce\nx ||| y\n"))
    assert [pair.shape for pair in corpus.pairs] == [(2, 2), (1, 1)]


def test_blank_lines_and_empty_sides_keep_their_place(file):
    corpus = read(file("a.txt", "a ||| b\n ||| c\n\nd |||\ne ||| f\n"))
    assert tokens(corpus) == [("a", "b"), ("", "c"), ("", ""), ("d", ""), ("e", "f")]
    assert corpus.notes == (
        "a.txt, line 2 and 1 more: one side is empty.",
        "a.txt, line 3: there is no text, so the pair is empty.",
    )


def test_a_first_row_that_may_be_a_title_keeps_its_place_unless_it_is_made_the_header(file):
    corpus = read(file("a.tsv", "Field notes\t\n" + TSV))
    assert (len(corpus.pairs), "if it is a title" in corpus.notes[0]) == (3, True)
    assert tokens(read("a.tsv", header=1)) == PAIRS


def test_two_spellings_of_a_nukta_are_one_word_and_each_is_kept(file):
    one, other = read(file("a.txt", "গা\u09dcি ||| car\nগা\u09a1\u09bcি ||| car\n")).pairs
    assert one.words == other.words
    assert (one.source.text, other.source.text) == ("গা\u09dcি", "গা\u09a1\u09bcি")


def test_two_files_of_different_lengths_are_refused_with_both_counts(file):
    with pytest.raises(UnevenFilesError, match=r"a\.en has 3 lines but a\.te has 2") as caught:
        read(file("a.en", "a\nb\nc\n"), file("a.te", "x\ny\n"))
    assert (caught.value.source, caught.value.target) == (["a", "b", "c"], ["x", "y"])


def test_blank_lines_after_the_end_of_one_file_are_no_difference(file):
    assert tokens(read(file("a.en", "a\n\n \n"), file("a.te", "x"))) == [("a", "x")]


@pytest.mark.parametrize(
    ("target", "cause"),
    [("0-0\n0-0 1-1\n", "holds links"), ("p\tx\nq\ty\n", "several columns")],
)
def test_a_second_file_that_is_not_sentences_is_refused(file, target, cause):
    with pytest.raises(WordweftError, match=f"b.txt .*{cause}"):
        read(file("a.txt", "a\nb c\n"), file("b.txt", target))


REFUSED = {
    "empty.tsv": ("\n \n", "holds no text"),
    "header-only.csv": ("id,source,target\n", "holds no text"),
    "one-side.txt": ("a house\na tree\n", "line 1: there is no tab or"),
    "links.txt": ("0-0\n0-0 1-1\n", "holds links but no text"),
    "no-bars.txt": ("a ||| b\nc d\n", r"line 2: there is no \|\|\|"),
    "more-bars.txt": ("a ||| b\nc ||| d ||| e\n", r"line 2: \|\|\| occurs more than once"),
    "danda-on-bars.txt": ("ଆସ|||| come\n", r"line 1: a \| touches"),
    "tab-in-tokens.txt": ("a ||| b\nc\td ||| e\n", "line 2: tokenised text has a tab"),
    "no-tab.tsv": ("a\tb\nc d\n", "line 2: there is only one column"),
    "stray-tab.tsv": ("a\tb\t0-0\nc\td\te\t0-0\n", "line 2: there are more than two columns"),
    "stray-comma.csv": ("source,target\nYes, I came,సరే\n", "line 2: there are more cells"),
    "open-quote.csv": ('a,b\n"c,d\ne,f\n', "line 2: the quotation marks don't pair up"),
    "three-languages.csv": ("en,te,ta\na,b,c\n", "more than two columns"),
    "text-and-links.tsv": ("a b\t0-0\nc\t0-0 1-1\n", "one column of text"),
    "ids-and-text.tsv": ("1\ta house\n2\ta tree\n", "one column of text"),
    "commas-in-links.tsv": ("a b\tc d\t0-0, 1-1\n", "line 1: “0-0,” is not a link"),
    "dashes-in-links.txt": ("a ||| b ||| 0–0\n", "line 1: “0–0” is not a link"),
    "ids-and-headed-text.tsv": ("ID\tValue\ns1\ta house\ns2\ta tree\n", "one column of text"),
    "edited.jsonl": (
        '{"source": {"text": "my tree", "tokens": ["tree"], "spans": [[0, 4]]}}',
        "line 1: .*its tokens are not what its spans mark",
    ),
    "a.xz": (lzma.compress(TSV.encode()), "not a text file; unpack it"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_cant_be_read_for_sure_is_refused_with_the_cause(file, name):
    content, cause = REFUSED[name]
    with pytest.raises(WordweftError, match=f"^{name}.*{cause}"):
        read(file(name, content))


FOREIGN = {
    "XML or HTML": '<?xml version="1.0"?>\n<xliff>\n',
    "RTF": "{\\rtf1 a\tb}\n",
    "gettext": '# Telugu\nmsgid "house"\nmsgstr "ఇల్లు"\n',
}


@pytest.mark.parametrize("name", FOREIGN)
def test_another_format_is_named_and_refused_in_any_place(file, name):
    other, text = file("other.txt", FOREIGN[name]), file("a.tsv", TSV)
    for files, links in (([other], None), ([other, other], None), ([text], other)):
        with pytest.raises(WordweftError) as caught:
            read(*files, links=links)
        assert f"other.txt is in a format that Wordweft doesn't read ({name})" in str(caught.value)


def test_files_given_together_are_told_apart(file):
    links, source, target = map(Path, (file("x", "0-0\n"), file("y", "a\n"), file("z", "\n")))
    assert reader.sort_files([links, source, target]) == (source, target, links)
    assert reader.sort_files([source]) == (source, None, None)
    with pytest.raises(WordweftError, match="one or two files of text"):
        reader.sort_files([source, source, target])


@pytest.mark.full
def test_the_hard_cases_give_their_right_results(shared):
    def case(*names):
        return read(*(shared / "hard-cases" / name for name in names))

    assert [pair.shape for pair in case("not-line-ends.txt").pairs] == [(2, 2), (2, 2)]
    assert tokens(case("raw.bn", "raw.or"))[0][1] == 'ମୁଁ ଭାତ ଖାଏ । ସେ କହିଲା , " ଘରକୁ ଯାଅ । "'
    assert case("raw.bn", "raw.or").pairs[1].shape == (3, 3)
    assert pharaoh.dump(case("one-based.tsv").alignments[0]) == "0-0 1-1"
    assert case("markup.txt").pairs[0].shape == (5, 6)
    assert tokens(case("sheet.csv")) == tokens(case("sheet-unicode.txt"))
    assert (len(case("sheet.csv").pairs), case("sheet.csv").languages) == (2, ("te", "ta"))
    for names, cause in (
        (["separators.txt"], "line 2"),
        (["swapped.tsv"], "sides swapped"),
        (["uneven.en", "uneven.te"], "3 lines but .* 2"),
    ):
        with pytest.raises(WordweftError, match=cause):
            case(*names)
