"""Subtitles, paired by time and text."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordweft import WordweftError, read
from wordweft.formats.tiers import clock


def srt(*cues):
    return "".join(
        f"{n}\n{clock(round(1000 * start))} --> {clock(round(1000 * end))}\n".replace(".", ",")
        + f"{text}\n\n"
        for n, (start, end, text) in enumerate(cues, 1)
    )


def texts(corpus):
    return [(pair.source.text, pair.target.text) for pair in corpus.pairs]


TELUGU = srt((1, 2, "రా."), (3, 4, "నలభై రెండు"))
SAME = {
    "A.SRT": srt((1, 2, '<i>Tom & Al,</i>\n{\\an8}<font color="red">come.</font>'), (3, 4, "42")),
    "tight.srt": "00:00:01,000 --> 00:00:02,000\nTom & Al, come.\n2\n0:0:3.0-->0:0:4.0 X1:5\n42",
    "a.vtt": "WEBVTT\nKind: captions\n\nintro\n00:01.000 --> 00:02.000 line:0\n<v Ana>Tom &amp; "
    "<00:00:01.200>Al, <00:00:01.500><c>come.</c>\n\nNOTE check\n\n"
    "last\n00:03.000 --> 00:04.000\n42",
    "a.sbv": "0:00:01.000,0:00:02.000\nTom & Al, come.\n\n0:00:03.000,0:00:04.000\n42\n",
    "a.ass": "[Script Info]\n[V4+ Styles]\n[Events]\n"
    "Comment: 0,0:00:01.00,0:00:02.00,a,,0,0,0,,No\n"
    "Dialogue: 0,0:00:03.00,0:00:04.00,a,,0,0,0,,42\n"
    "Dialogue: 0,0:00:01.00,0:00:02.00,a,,0,0,0,,{\\i1}Tom & Al,\\Ncome.\n",
}


@pytest.mark.parametrize("name", SAME)
@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\n")])
def test_every_kind_of_subtitles_gives_the_same_text(file, name, encoding, end):
    corpus = read(file(name, SAME[name].replace("\n", end), encoding), file("b.srt", TELUGU))
    assert texts(corpus) == [("Tom & Al, come.", "రా."), ("42", "నలభై రెండు")]
    assert corpus.pairs[1].label == "00:00:03.000"


def test_cues_that_are_cut_in_other_places_give_whole_sentences(file):
    ours = srt(
        (0, 1, "(music)"), (1, 3, "The river is"), (3, 5, "full today."), (5, 9, "Dr. Rao left.")
    )
    theirs = srt((1, 6, "Der Fluss ist heute voll. Dr. Rao"), (6, 9, "ging."), (20, 22, "Ende."))
    assert texts(read(file("a.srt", ours), file("b.srt", theirs))) == [
        ("(music)", ""),
        ("The river is full today.", "Der Fluss ist heute voll."),
        ("Dr. Rao left.", "Dr. Rao ging."),
        ("", "Ende."),
    ]


def test_cues_with_the_same_times_are_joined_only_where_both_go_on(file):
    ours = srt((0, 1, "Yes. Go."), (1, 2, "I saw"), (2, 3, "a goat"), (3, 4, "Good."))
    theirs = srt((0, 1, "हाँ। जाओ।"), (1, 2, "मैंने बकरी"), (2, 3, "देखी।"), (3, 4, "अच्छा।"))
    assert texts(read(file("a.srt", ours), file("b.srt", theirs))) == [
        *[("Yes. Go.", "हाँ। जाओ।"), ("I saw a goat", "मैंने बकरी देखी।"), ("Good.", "अच्छा।")]
    ]


@pytest.mark.parametrize(("rate", "delay"), [(1, 0), (1, 7.3), (1, -40), (25 / 23.976, 2)])
def test_another_release_of_the_film_is_fitted(file, rate, delay):
    random, start, cues = Random(0), 50, []
    for n in range(120):
        start += random.uniform(2, 6)
        cues.append((start, start + 1.8, f"Line {n}."))
    moved = [
        (a * rate + delay + random.uniform(-0.1, 0.1), b * rate + delay, t) for a, b, t in cues
    ]
    corpus = read(file("a.srt", srt(*cues)), file("b.srt", srt(*moved[:50], *moved[70:])))
    assert texts(corpus) == [(t, "" if 50 <= n < 70 else t) for n, (*_, t) in enumerate(cues)]
    assert any("its times were moved" in note for note in corpus.notes) == bool(delay)


CUES = st.lists(
    st.tuples(
        st.integers(0, 60), st.integers(0, 9), st.sampled_from(["{}", "{}.", "({})", "A. {}"])
    ),
    min_size=1,
    max_size=25,
)


@settings(max_examples=60)
@given(CUES, CUES)
def test_no_text_is_lost_or_put_out_of_order(tmp_path_factory, ours, theirs):
    paths, given = [tmp_path_factory.getbasetemp() / name for name in ("a.srt", "b.srt")], []
    for path, cues in zip(paths, (ours, theirs), strict=True):
        timed = [(a, a + b, form.format(f"W{n}")) for n, (a, b, form) in enumerate(sorted(cues))]
        path.write_text(srt(*timed))
        given.append(" ".join(text for *_, text in timed).split())
    assert [" ".join(side).split() for side in zip(*texts(read(*paths)), strict=True)] == given


def test_a_files_name_may_give_its_language(file):
    names = "It.2017.en-US.forced.srt", "Just.Do.It.srt"
    assert read(*(file(name, srt((1, 2, "Go."))) for name in names)).languages == ("en", "")


def test_too_many_cues_are_refused(file):
    with pytest.raises(WordweftError, match="has 20,001 cues, and the limit is 20,000"):
        read(file("a.srt", "0:00:01.000,0:00:02.000\na\n" * 20_001), "a.srt")


def test_one_file_or_damaged_times_are_refused(file):
    with pytest.raises(WordweftError, match="holds one language, as subtitles"):
        read(file("a.srt", TELUGU))
    with pytest.raises(WordweftError, match=r"b\.srt, line 6: these times are not like"):
        read("a.srt", file("b.srt", TELUGU.replace("03,000", "03")))


@pytest.mark.full
def test_the_real_samples(shared):
    found = texts(
        read(*(shared / f"data/formats/srt/pipeline.{code}.srt" for code in ("en", "fr")))
    )
    assert found[3] == ("- The pipeline function.", "La fonction pipeline.")
    assert all(ours.endswith("whooshes)") for ours, theirs in found if not (ours and theirs))
