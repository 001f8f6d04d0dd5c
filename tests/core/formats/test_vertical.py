"""Tagged text with a word to a line."""

import pytest

from wordweft import WordweftError, read

PLAIN = "The red house.\nIt fell.\n"
SAME = {
    "tabs": "ఎర్ర\tJJ\nఇల్లు\tNN\n\n\nపడింది\tVM\n",
    "header": "word\ttag\nఎర్ర\tJJ\nఇల్లు\tNN\n\nపడింది\tVM\n",
    "marked": "<s> START\nఎర్ర JJ\nఇల్లు NN\n</s> END\n<s> START\nపడింది VM\n</s> END\n",
    "numbered, with chunks": "1\tఎర్ర\tJJ\tB-NP\n2\tఇల్లు\tNN\tI-NP\n\n1\tపడింది\tVM\tB-VG\n",
    "ssf": "<Sentence id=1>\n1\tఎర్ర\tJJ\n2\tఇల్లు\tNN\n</Sentence>\n"
    "<Sentence id=2>\n1\tపడింది\tVM\n</Sentence>\n",
    "ssf treebank": '<document id="7">\n<head>\nA title\n</head>\n<tb number="1">\n'
    "<Sentence id='1'>\n1\t((\tNP\t<fs name='NP'>\n1.1\tఎర్ర\tJJ\t<fs af='ఎర్ర,adj'>\n"
    "1.2\tఇల్లు\tNN\n\t))\n2\t((\tNULL__VGF\n2.1\tNULL\tVM\t<fs mtype='gap'>\n\t))\n</Sentence>\n\n"
    '<Sentence id="2">\n1\tపడింది\tVM\n</Sentence>\n</tb>\n</document>\n',
}


@pytest.mark.parametrize("name", SAME)
def test_words_and_tags_are_read_beside_plain_sentences(file, name):
    pairs = read(file("a.te", SAME[name]), file("a.en", PLAIN)).pairs
    assert [(pair.source.text, pair.source.tags.values) for pair in pairs] == [
        ("ఎర్ర ఇల్లు", ("JJ", "NN")),
        ("పడింది", ("VM",)),
    ]
    assert (pairs[0].source.tags.tagset, pairs[0].shape) == ("ILMT", (2, 4))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SAME["tabs"] + "అది\n", "line 6: this is not a word and its tag"),
        (SAME["ssf"].replace("2\t", ""), "line 3: this is not an SSF line"),
        (SAME["ssf"].removesuffix("</Sentence>\n"), "line 5: this <Sentence> never ends"),
        (SAME["ssf"].replace("<Sentence id=2>\n", ""), "line 5: this word lies outside"),
    ],
)
def test_a_bad_line_is_named(file, content, cause):
    with pytest.raises(WordweftError, match=cause):
        read(file("a.te", content), file("a.en", PLAIN))


def test_short_sentences_are_not_taken_for_tagged_words(file):
    lines = file("a.en", "Press OK\nWatch TV\nHello .\nThanks .\nGo .\nStop .\n")
    assert len(read(lines, lines).pairs) == 6
