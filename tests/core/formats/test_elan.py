"""ELAN files, with tiers arranged and named as different projects have them."""

import pytest

from wordweft import WordweftError, read
from wordweft.corpus import segmented


def eaf(*tiers):
    """A tier is its name, its parent's, its annotations, and any attributes.

    An annotation is its id, its times in seconds or its parent's id, and its text.
    """
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{n}" TIME_VALUE="{n}000"/>' for n in range(20))
    body = ""
    for name, parent, annotations, *more in tiers:
        above = f'PARENT_REF="{parent}"' if parent else ""
        body += f'<TIER TIER_ID="{name}" LINGUISTIC_TYPE_REF="default-lt" {above} {" ".join(more)}>'
        for key, place, text, *before in annotations:
            if isinstance(place, tuple):
                kind, where = (
                    "ALIGNABLE",
                    'TIME_SLOT_REF1="t{}" TIME_SLOT_REF2="t{}"'.format(*place),
                )
            else:
                kind, where = "REF", f'ANNOTATION_REF="a{place}"'
            where += "".join(f' PREVIOUS_ANNOTATION="a{key}"' for key in before)
            body += f'<ANNOTATION><{kind}_ANNOTATION ANNOTATION_ID="a{key}" {where}>\n'
            body += f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></{kind}_ANNOTATION></ANNOTATION>"
        body += "</TIER>"
    times = f"<TIME_ORDER>{slots}</TIME_ORDER>"
    return f"<ANNOTATION_DOCUMENT><LICENSE>CC0</LICENSE>{times}{body}</ANNOTATION_DOCUMENT>"


def texts(corpus):
    return [(pair.source.text, pair.target.text) for pair in corpus.pairs]


def talk(ours, our_translation, theirs, their_translation, *participants):
    first, second = [[f'PARTICIPANT="{name}"'] for name in participants] or [[], []]
    return eaf(
        (ours, None, [(1, (0, 3), "ek do"), (2, (5, 6), "pānc"), (7, (8, 9), "")], *first),
        (our_translation, ours, [(3, 2, "five"), (4, 1, "one two")]),
        (theirs, None, [(5, (2, 4), "tīn cār")], *second),
        (their_translation, theirs, [(6, 5, "three four")]),
    )


TALK = [("ek do", "one two"), ("tīn cār", "three four"), ("pānc", "five")]


@pytest.mark.parametrize(
    ("names", "speaker"),
    [
        (("tx@Ana", "ft@Ana", "tx@Bo", "ft@Bo"), "Bo"),
        (("Ana", "Ana-English", "Bo", "Bo-English"), "Bo"),
        (("Ana", "Ana translation", "Bo", "Bo translation", "Ana", "Bo"), "Bo"),
        (("A_phrase-txt-hi", "A_phrase-gls-en", "B_phrase-txt-hi", "B_phrase-gls-en"), "B"),
        (("A_phrase-segnum-en", "A_phrase-gls-id", "B_phrase-segnum-en", "B_phrase-gls-id"), "B"),
        (("Transcription 1", "Translation 1", "Transcription 2", "Translation 2"), "2"),
        (("Speaker A", "Free translation A", "Speaker B", "Free translation B"), "Speaker B"),
        (("trs_SP1", "eng_SP1", "trs_SP2", "eng_SP2", "Ana Rao", "Bo Das"), "Bo Das"),
        (("Kui", "Odia", "Kui-cp", "Odia-cp", "Ana", "Bo"), "Bo"),
        (("Ana", "English", "Bo", "Translation", "Ana", "Bo"), "Bo"),
    ],
)
def test_all_speakers_come_in_order_of_time(file, names, speaker):
    corpus = read(file("A.EAF", talk(*names), "utf-16"))
    assert texts(corpus) == TALK
    assert corpus.pairs[1].remark.note == f"Speaker: {speaker}\nTime: 00:00:02.000–00:00:04.000"
    assert corpus.pairs[1].label == f"{speaker} 00:00:02.000"


def test_a_name_stands_for_every_speakers_tier_and_a_whole_name_for_one(file):
    file("a.eaf", talk("tx@Ana", "ft@Ana", "tx@Bo", "ft@Bo"))
    assert texts(read("a.eaf", tiers=("ft", "tx"))) == [pair[::-1] for pair in TALK]
    assert texts(read("a.eaf", tiers=("tx@Bo", "ft@Bo"))) == TALK[1:2]


def test_tiers_that_do_not_depend_on_each_other_are_paired_by_time(file):
    spoken = [(1, (0, 2), "ek"), (2, (2, 4), "do"), (3, (5, 9), "tīn cār"), (4, (10, 11), "pānc")]
    said = [(5, (0, 4), "one two"), (6, (5, 7), "three"), (7, (7, 9), "four"), (8, (12, 13), "six")]
    corpus = read(file("a.eaf", eaf(("English", None, said), ("Gondi", None, spoken))))
    assert texts(corpus) == [*TALK[:1], ("tīn cār", "three four"), ("pānc", ""), ("", "six")]


def test_a_text_that_came_from_toolbox_has_its_words_joined_and_glossed(file):
    text = eaf(
        ("ref@A", None, [(1, (0, 2), "S.001")]),
        ("tx@A", "ref@A", [(3, 1, "bark.", 2), (2, 1, "Dogs")]),
        ("mb@A", "tx@A", [(4, 2, "dog"), (5, 2, "-s", 4), (6, 3, "bark")]),
        ("ge@A", "mb@A", [(7, 4, "Hund"), (8, 5, "-PL"), (9, 6, "bellen")]),
        ("ps@A", "mb@A", [(10, 4, "n"), (11, 6, "v")]),
        ("ft@A", "ref@A", [(12, 1, "Hunde bellen.")]),
        ("nt@A", "ref@A", [(13, 1, "Loud")]),
        ("gesture@A", None, [(14, (0, 1), "points")]),
    )
    corpus = read(file("a.eaf", text))
    (pair,) = corpus.pairs
    assert (pair.label, pair.source.text) == ("S.001", "Dogs bark.")
    assert pair.source.glosses == ("Hund-PL", "bellen", "")
    assert pair.source.tags.values == ("n", "v", "")
    assert segmented(pair.source.analyses[0]) == "dog-s"
    assert pair.remark.note.endswith("\nLoud")
    assert corpus.notes[1:] == ("a.eaf: these tiers were left out: gesture.",)


def test_a_text_from_fieldworks_lies_within_its_title(file):
    text = eaf(
        ("interlinear-text-title-en", None, [(1, (0, 9), "Story")]),
        ("A_phrase-segnum-en", "interlinear-text-title-en", [(2, (0, 2), "1"), (3, (2, 4), "2")]),
        ("A_phrase-gls-en", "A_phrase-segnum-en", [(4, 2, "one two"), (5, 3, "three")]),
        ("A_word-txt-hi", "A_phrase-segnum-en", [(6, 2, "ek"), (7, 2, "do", 6), (8, 3, "tīn")]),
        ("A_word-gls-en", "A_word-txt-hi", [(9, 7, "two")]),
    )
    corpus = read(file("a.eaf", text))
    assert texts(corpus) == [("ek do", "one two"), ("tīn", "three")]
    assert (corpus.pairs[0].source.glosses, corpus.pairs[1].label) == (("", "two"), "2")
    assert corpus.languages == ("hi", "en")


def test_a_tier_that_only_surrounds_the_others_does_not_join_their_sentences(file):
    text = eaf(
        ("scene", None, [(1, (0, 9), "At the well")]),
        ("tx@A", "scene", [(2, (0, 2), "ek do"), (3, (5, 6), "pānc")]),
        ("ft@A", "scene", [(4, (0, 2), "one two"), (5, (5, 6), "five")]),
        ("tx@B", "scene", [(6, (1, 3), "tīn"), (7, (3, 4), "cār")]),
    )
    assert texts(read(file("a.eaf", text))) == [TALK[0], ("tīn", ""), ("cār", ""), TALK[2]]


@pytest.mark.parametrize(
    "tiers",
    [
        [("tx", None, [(1, (0, 99), "a")])],
        [("tx", None, [(1, (0, 1), "a")]), ("ft", "tx", [(2, 9, "b")])],
        [("tx", "ft", [(1, 2, "a")]), ("ft", "tx", [(2, 1, "b")])],
    ],
)
def test_a_damaged_file_is_refused(file, tiers):
    with pytest.raises(WordweftError, match=r"a\.eaf is a damaged ELAN file"):
        read(file("a.eaf", eaf(*tiers)))


@pytest.mark.full
def test_the_real_samples(shared):
    komi = read(shared / "data/formats/elan/komi.eaf", tiers=("orth", "ft-rus")).pairs
    times = [pair.remark.note.splitlines()[1] for pair in komi]
    assert (len(komi), times) == (23, sorted(times))
    assert ("Мм.", "Мм .") in [(pair.source.text, pair.target.text) for pair in komi]
    edolo = read(shared / "data/formats/elan/edolo.eaf")
    assert texts(edolo) == [("oh my", "one day we were going fishing")]
