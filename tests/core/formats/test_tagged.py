from pathlib import Path

import pytest

from wordweft.corpus import Sentence, Tags
from wordweft.formats import tagged
from wordweft.formats.text import Row, TextFile

BANGLA = r"কৃষক\N_NN ধান\N_NN কাটে\V_VM_VF ।\RD_PUNC"
ODIA = r"କୃଷକ\N_NN ଧାନ\N_NN କାଟେ\V_VM_VF ।\RD_PUNC"
BIS = Tags(("N_NN", "N_NN", "V_VM_VF", "RD_PUNC"), "BIS", "file")


def sentence(text):
    return tagged.notation([text]).sentence(Sentence.tokenized(text))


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
    return TextFile(Path("a.txt"), list(lines), "utf-8")


def test_an_id_column_gives_labels_with_or_without_a_header():
    found = tagged.read(file("ID\tValue", f"agd1\t{BANGLA}", ""), file(f"agd1\t{ODIA}"))
    assert found.rows == [Row(2, BANGLA, ODIA, label="agd1")]
    assert not any("paired" in note for note in found.notes)


def test_ids_that_disagree_are_noted():
    found = tagged.read(file(f"agd1\t{BANGLA}"), file("agd2\tplain words"))
    assert found.rows[0].target == "plain words"
    assert "“agd1” is paired with “agd2”" in found.notes[-1]


def test_files_without_tags_are_left_to_other_readers():
    assert tagged.read(file("1\tand/or"), file("1\tkm/h")) is None
