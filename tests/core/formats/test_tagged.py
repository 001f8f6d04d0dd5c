from pathlib import Path

import pytest

from wordweft.corpus import Tags
from wordweft.formats import parallel, reader, tagged
from wordweft.formats.rows import RawPair
from wordweft.formats.text import TextFile

BANGLA = r"কৃষক\N_NN ধান\N_NN কাটে\V_VM_VF ।\RD_PUNC"
ODIA = r"କୃଷକ\N_NN ଧାନ\N_NN କାଟେ\V_VM_VF ।\RD_PUNC"
BIS = Tags(("N_NN", "N_NN", "V_VM_VF", "RD_PUNC"), "BIS", "file")


def sentence(text):
    return tagged.notation([text]).sentence(text)


def test_tags_are_set_apart_from_their_words():
    found = sentence(BANGLA)
    assert (found.text, len(found), found.tags) == ("কৃষক ধান কাটে ।", 4, BIS)


@pytest.mark.parametrize(
    ("text", "tagset"),
    [
        ("Dogs/NOUN bark/VERB ./PUNCT", "UPOS"),
        ("I/PRP see/VBP it/PRP ,/, too/RB ./.", "Penn"),
        ("இது/PRP தவறு/NN என/UT கருதினால்/VM", "ILMT"),
        (r"থেকে\PSP বড়\JJ গ্রাম\N-NN", "BIS"),
        ("der/ART Hund/SUBST bellt/VVFIN " * 4, ""),
    ],
)
def test_the_tagset_is_recognised(text, tagset):
    assert sentence(text).tags.tagset == tagset


def test_a_word_keeps_its_own_slashes_and_may_lack_a_tag():
    found = sentence(r"and/or/CC 1\/2/CD //SYM km/h ran/VBD")
    assert found.tokens == ("and/or", "1/2", "/", "km/h", "ran")
    assert found.tags.values == ("CC", "CD", "SYM", "", "VBD")


@pytest.mark.parametrize(
    "text",
    [
        "and/or km/h his/her",
        "TCP/IP",
        "TCP/IP AC/DC I/O " * 10,
        "DVD/CD MP3/CD",
        "Play the DVD/CD or the radio/CD",
        "12/05/2027 1/2 2027/28",
        r"C:\WINDOWS D:\DATA",
        "http://a.org/EN http://a.org/FR",
        "Hyderabad/TS Chennai/TN Mumbai/MH",
        r"<s> <b>bold</b> &amp; NULL =SUM(A1) a_b \input{x} </s>",
        "",
    ],
)
def test_ordinary_text_is_not_taken_for_tagged(text):
    assert tagged.notation([text]) is None


def file(*lines):
    return TextFile(Path("a.txt"), "".join(f"{line}\n" for line in lines).encode())


def test_an_id_column_gives_labels_with_or_without_a_header():
    found = parallel.read(file("ID\tValue", f"agd1\t{BANGLA}", ""), file(f"agd1\t{ODIA}"))
    assert found.rows == [RawPair(2, BANGLA, ODIA, label="agd1")]
    assert not any("paired" in note for note in found.notes)


def test_ids_that_disagree_are_noted():
    found = parallel.read(file(f"agd1\t{BANGLA}"), file("agd2\tplain words"))
    assert found.rows[0].target == "plain words"
    assert "“agd1” is paired with “agd2”" in found.notes[-1]


@pytest.mark.parametrize("text", ["1990, he came", "1,000 came", "1990,/NUM came/VERB"])
def test_a_number_that_starts_a_sentence_is_no_id(text):
    assert parallel.read(file(text), file(ODIA)).rows == [RawPair(1, text, ODIA)]


def test_files_without_tags_may_have_ids_too():
    found = parallel.read(file("1\tand/or"), file("1\tkm/h"))
    assert found.rows == [RawPair(1, "and/or", "km/h", label="1")]


@pytest.fixture
def read(tmp_path):
    def written(*texts):
        paths = [tmp_path / f"{n}.txt" for n in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(f"{text}\n", encoding="utf-8")
        return reader.read(*paths)

    return written


@pytest.mark.parametrize(
    ("texts", "label"),
    [
        ([BANGLA, ODIA], None),
        ([f"{BANGLA} ||| {ODIA}"], None),
        ([f"{BANGLA}\t{ODIA}\t0-0 3-3"], None),
        ([f"agd1\t{BANGLA}\t{ODIA}"], "agd1"),
        ([f'"ID"\t"Value"\n"agd1"\t"{BANGLA}"', f"ID;Value\nagd1;{ODIA}"], "agd1"),
        ([f"ID\tValue\nagd1\t{BANGLA}", f"ID\tValue\nagd1\t{ODIA}"], "agd1"),
    ],
)
def test_the_reader_finds_tags_in_every_layout(read, texts, label):
    corpus = read(*texts)
    (pair,) = corpus.pairs
    assert (pair.words, pair.label) == (("কৃষক ধান কাটে ।", "କୃଷକ ଧାନ କାଟେ ।"), label)
    assert pair.source.tags == pair.target.tags == BIS
    assert sum(r"read as word\TAG, with BIS tags" in note for note in corpus.notes) == 2


def test_only_the_untagged_side_is_tokenised(read):
    (pair,) = read("U.S./PROPN can't/AUX", "చేయలేదు, సరే").pairs
    assert pair.words == ("U.S. can't", "చేయలేదు , సరే")
    assert pair.target.tags is None


def test_a_token_without_a_tag_is_noted(read):
    corpus = read(f"{BANGLA}\n{BANGLA} আর", f"{ODIA}\n{ODIA}")
    assert "0.txt, line 2: a source token lacks a tag, and was kept whole." in corpus.notes


@pytest.mark.full
def test_the_hard_cases(shared):
    cases = shared / "hard-cases"
    (pair,) = reader.read(cases / "tagged.bn", cases / "tagged.or").pairs
    assert (pair.shape, pair.source.tags, pair.target.tags) == ((4, 4), BIS, BIS)
    assert reader.read(cases / "markup.txt").pairs[0].source.tags is None
