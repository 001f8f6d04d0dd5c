"""Which row of a table is its header, and which columns are the pairs."""

import pytest

from wordweft import WordweftError, read, write
from wordweft.formats.choices import ChoiceError
from wordweft.formats.wordlist import read_wordlist

ENGLISH = ["The well is dry.", "She sings well.", "Rain fell all night.", "I saw two goats."]
TELUGU = ["బావి ఎండింది.", "ఆమె బాగా పాడుతుంది.", "రాత్రంతా వాన పడింది.", "రెండు మేకలను చూశాను."]
ROMAN = ["baavi enDindi.", "aame baagaa paaDutundi.", "vaana paDindi.", "meekalanu cuuSaanu."]
NUMBERS = ["1", "2", "3", "4"]


def table(top, *columns):
    rows = ["\t".join(row) for row in zip(*columns, strict=True)]
    return "\n".join([top.replace(",", "\t"), *rows] if top else rows) + "\n"


def texts(corpus):
    return [(pair.source.text, pair.target.text) for pair in corpus.pairs]


def both(sources, targets):
    return list(zip(sources, targets, strict=True))


@pytest.mark.parametrize(
    ("top", "targets", "codes"),
    [
        ("ఆంగ్లం,తెలుగు", TELUGU, ("", "te")),
        ("ఇంగ్లీష్,తెలుగు", TELUGU, ("en", "te")),
        ("ఆంగ్ల వాక్యం,తెలుగు వాక్యం", TELUGU, ("", "te")),
        ("English sentence,తెలుగు వాక్యం", TELUGU, ("en", "te")),
        ("अंग्रेज़ी,तेलुगू", ROMAN, ("en", "te")),
        ("ஆங்கிலம்,தெலுங்கு", TELUGU, ("en", "te")),
        ("Anglais,Télougou", ROMAN, ("en", "te")),
        ("Kiingereza,Kiswahili", ROMAN, ("", "")),
        ("İngilizce,Türkçe", ROMAN, ("", "")),
        ("Satz,Übersetzung", ROMAN, ("", "")),
        ("What we asked,What she said", TELUGU, ("", "te")),
        ("English prompt,Godavari dialect sentence", ROMAN, ("en", "")),
        ("Sentence in English,Sentence in Kuvi", ROMAN, ("en", "kxv")),
        ("Elicited sentence,Konda sentence", ROMAN, ("", "")),
        ("English,Telugu (romanised)", ROMAN, ("en", "te")),
        ("English,Ancient Greek", ROMAN, ("en", "grc")),
        ("English,Vatlongos", ROMAN, ("en", "")),
        ("Transcription,Free translation", ROMAN, ("", "")),
        ("eng,tvk", ROMAN, ("en", "tvk")),
        ("en,gon", TELUGU, ("en", "gon")),
        ("Prompt,Response", ROMAN, ("", "")),
        ("Example,Gloss", ROMAN, ("", "")),
        ("Standard Telugu,Godavari Telugu", ROMAN, ("te", "te")),
        ("en_sent,te_sent", ROMAN, ("en", "te")),
        ("SL,TL", ROMAN, ("", "")),
        ("src,tgt", ROMAN, ("", "")),
        ("L1,L2", ROMAN, ("", "")),
        ("Text A,Text B", ROMAN, ("", "")),
        ("sentence1,sentence2", ROMAN, ("", "")),
        ("Column1,Column2", ROMAN, ("", "")),
        ("0,1", ROMAN, ("", "")),
    ],
)
def test_a_header_in_any_words_is_no_pair(file, top, targets, codes):
    corpus = read(file("a.tsv", table(top, ENGLISH, targets)))
    assert (texts(corpus), corpus.languages) == (both(ENGLISH, targets), codes)
    assert corpus.notes[0].startswith("a.tsv: line 1 is a header")


@pytest.mark.parametrize(
    "top", ["Lfd. Nr,Vorlage,Antwort", "క్రమ సంఖ్య,ప్రశ్న,జవాబు", "S.No.,Ours,Hers"]
)
def test_a_word_above_numbers_shows_a_header(file, top):
    corpus = read(file("a.tsv", table(top, NUMBERS, ENGLISH, ROMAN)))
    assert (texts(corpus), corpus.pairs[0].label) == (both(ENGLISH, ROMAN), "1")


@pytest.mark.parametrize(
    ("first", "targets"),
    [
        ("The clever crow,తెలివైన కాకి", TELUGU),
        ("Telugu proverbs,తెలుగు సామెతలు", TELUGU),
        ("English,ఇంగ్లీష్", TELUGU),
        ("Translation,అనువాదం", TELUGU),
        ("Chapter 1,అధ్యాయం 1", TELUGU),
        ("Television,TV", TELUGU),
        ("Wi-Fi,WiFi", TELUGU),
        ("The English patient,Le patient anglais", ROMAN),
        ("Original sin,Le péché original", ROMAN),
        ("French,Français", ROMAN),
        ("Good morning,Subhoodayam", ROMAN),
    ],
)
def test_a_first_pair_that_is_a_title_is_kept_and_pointed_out(file, first, targets):
    corpus = read(file("a.tsv", table(first, ENGLISH, targets)))
    assert texts(corpus)[0] == tuple(first.split(","))
    assert "line 1 was read as a pair; if it names the columns" in corpus.notes[0]


def test_a_first_sentence_about_languages_is_a_pair_like_any_other(file):
    corpus = read(file("a.tsv", table("I teach Tamil.,I teach Odia.", ENGLISH, TELUGU)))
    assert (len(corpus.pairs), corpus.notes) == (5, ())


@pytest.mark.parametrize("top", ["ఆంగ్లం,తెలుగు", "L1,L2"])
def test_a_word_list_may_have_such_a_header_too(file, tmp_path, top):
    file("a.tsv", table(top, ["well", "goat"], ["బావి", "మేక"]))
    assert [x.words for x in read_wordlist(tmp_path / "a.tsv")] == [("well", "బావి"), ("goat", "మేక")]


def test_a_declared_language_survives_a_spreadsheet(file):
    write("b.csv", read(file("a.tsv", table("tvk,eng", ROMAN, ENGLISH))))
    assert read("b.csv").languages == ("tvk", "en")


PAGES = ["Notebook 2 p. 4", "Notebook 2 p. 5", "Notebook 3 p. 1", "Notebook 3 p. 9"]
NAMES = ["Told by Sita", "My own", "Village song", "School reader"]


@pytest.mark.parametrize(
    ("top", "columns"),
    [
        ("Sentence,Translation,Source", (ROMAN, ENGLISH, PAGES)),
        ("Sentence,Translation,Source", (ROMAN, ENGLISH, NAMES)),
        ("Source,Sentence,Translation", (PAGES, ROMAN, ENGLISH)),
        ("Telugu,Source,Translation", (ROMAN, ["Sita"] * 4, ENGLISH)),
        ("Konda,English,Source", (ROMAN, ENGLISH, NAMES)),
        ("Telugu,English,SOURCE", (ROMAN, ENGLISH, NAMES)),
        ("Text,Target,Source", (ROMAN, ENGLISH, PAGES)),
        ("No,Speaker,Sentence,Translation,Source", (NUMBERS, NAMES, ROMAN, ENGLISH, NAMES)),
        ("Translation,Sentence", (ENGLISH, ROMAN)),
        ("Source,Translation,Village", (ROMAN, ENGLISH, NAMES)),
        ("Genre,Source,Target", (NAMES, ROMAN, ENGLISH)),
        ("Sentence,Source,Translation", (NUMBERS, ROMAN, ENGLISH)),
        ("Verse,Translation", (ROMAN, ENGLISH)),
    ],
)
def test_a_column_of_citations_is_never_the_source(file, top, columns):
    assert texts(read(file("a.tsv", table(top, *columns)))) == both(ROMAN, ENGLISH)


@pytest.mark.parametrize(
    ("top", "columns"),
    [
        ("Source,Konda,Translation", (NAMES, ROMAN, ENGLISH)),
        ("Sentence,Source", (ROMAN, PAGES)),
        ("Translation,Source", (ENGLISH, PAGES)),
    ],
)
def test_where_source_could_mean_either_the_user_chooses(file, top, columns):
    with pytest.raises(ChoiceError, match="source text or citations"):
        read(file("a.tsv", table(top, *columns)))
    assert len(read("a.tsv", columns="AB").pairs) == 4


def test_a_word_lists_citations_are_not_its_words(file, tmp_path):
    file("a.csv", "Telugu,Translation,Source\nబావి,well,Brown\n")
    assert read_wordlist(tmp_path / "a.csv")[0].words == ("బావి", "well")


LIKE_LINKS = {
    "Verse": ["1-1", "1-2", "2-1", "2-2"],
    "Page": ["1-2", "2-3", "", "3-4"],
    "Time": ["0:01", "0:05", "0:09", "1:12"],
    "Start": ["00:00:01", "00:00:05", "00:00:09", "00:01:12"],
    "Recorded": ["2-1-26", "2-1-26", "1-3-26", "2026-01-02"],
    "పద్యం": ["1:1", "1:2", "1:3-4", "2:1"],
    "Tape side": ["01-1", "01-2", "02-1", "02-2"],
}


@pytest.mark.parametrize("name", LIKE_LINKS)
@pytest.mark.parametrize("top", ["English,Telugu,{}", "L1,L2,{}", ""])
def test_verses_pages_times_and_dates_are_no_links(file, name, top):
    corpus = read(file("a.tsv", table(top.format(name), ENGLISH, TELUGU, LIKE_LINKS[name])))
    assert (texts(corpus), corpus.linked_pairs) == (both(ENGLISH, TELUGU), 0)
    assert corpus.pairs[0].source.tokens[-1] == "."


@pytest.mark.parametrize(
    ("top", "links"),
    [
        ("English,Telugu,Sita's", ["0-0 1-1", "1-1 2-2", "0-1 1-0", "2-0"]),
        ("English,Telugu,Links", ["0-1", "1-1", "1-2", "2-1"]),
        ("", ["0-0", "1-1", "1-2", "2-1"]),
    ],
)
def test_links_are_still_found_under_any_heading_or_none(file, top, links):
    assert read(file("a.tsv", table(top, ENGLISH, TELUGU, links))).linked_pairs == 4


def test_a_column_headed_link_may_hold_web_addresses(file):
    addresses = ["https://example.org/a"] * 4
    corpus = read(file("a.tsv", table("English,Telugu,Link", ENGLISH, TELUGU, addresses)))
    assert corpus.notes[-1] == "a.tsv: column C was left out."


def test_text_beside_ids_and_verse_numbers_alone_is_one_language(file):
    with pytest.raises(WordweftError, match="one column of text"):
        read(file("a.tsv", table("ID,English,Verse", NUMBERS, ENGLISH, LIKE_LINKS["Verse"])))


def test_citations_dont_stand_in_for_sentences_that_are_not_typed_yet(file):
    corpus = read(file("a.tsv", table("Sentence,Translation,Source", [""] * 4, ENGLISH, PAGES)))
    assert texts(corpus) == both([""] * 4, ENGLISH)


@pytest.mark.parametrize("top", ["English,Telugu", ""])
@pytest.mark.parametrize("mark", ["{}. ", "({}) ", "{})"])
def test_numbers_before_the_sentences_in_cells_are_ids(file, top, mark):
    numbered = [mark.format(n) + text for n, text in zip(NUMBERS, ENGLISH, strict=True)]
    corpus = read(file("a.tsv", table(top, numbered, TELUGU)))
    assert (texts(corpus), [p.label for p in corpus.pairs]) == (both(ENGLISH, TELUGU), NUMBERS)
    assert read("a.tsv", tokenized=True).pairs[0].source.text == numbered[0]
