"""Which files are paired by sentence when they are read, and which line for line."""

import textwrap

import pytest

from wordweft import WordweftError, read
from wordweft.formats.documents import WrittenText
from wordweft.pairing import inputs

pytestmark = pytest.mark.usefixtures("no_model")


def texts(corpus):
    return [(pair.source.text, pair.target.text) for pair in corpus.pairs]


def paragraphs(story, side, size=4):
    return [" ".join(pair[side] for pair in story[n : n + size]) for n in range(0, 40, size)]


@pytest.mark.parametrize(
    "laid_out",
    [
        "\n".join,
        "\n\n".join,
        lambda each: "\n\n".join(textwrap.fill(text, 70) for text in each),
    ],
)
def test_running_text_is_paired_by_sentence(file, story, laid_out):
    sides = paragraphs(story, 0), paragraphs(story, 1, 5)
    corpus = read(*(file(f"{n}.txt", laid_out(side)) for n, side in enumerate(sides)))
    assert texts(corpus) == story
    assert corpus.notes[0].startswith("0.txt and 1.txt hold running text.")
    assert corpus.languages[1] == "te"


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_text_files_with_equally_many_paragraphs_keep_their_lines(file, story, gap):
    sides = [paragraphs(story, side) for side in (0, 1)]
    corpus = read(*(file(f"{n}.txt", gap.join(side)) for n, side in enumerate(sides)))
    assert [pair for pair in texts(corpus) if any(pair)] == list(zip(*sides, strict=True))
    assert "wordweft pair" in corpus.notes[-1]


def test_two_word_documents_are_paired_whatever_their_paragraphs(word_file, story, command):
    source = word_file("a.docx", *paragraphs(story, 0))
    target = word_file("b.docx", *paragraphs(story, 1, 5))
    assert texts(read(source, target, swap_sides=True)) == [pair[::-1] for pair in story]
    done = command("convert", source, target, "--format", "tsv")
    assert (done.code, len(done.out.splitlines())) == (0, 40)


def test_so_is_a_word_table_of_paragraphs(word_file, story):
    rows = list(zip(paragraphs(story, 0), paragraphs(story, 1), strict=True))
    assert texts(read(word_file("a.docx", rows))) == story
    assert texts(read(word_file("a.docx", rows), tokenized=True)) == rows


def test_matching_lines_stay_whole_though_each_has_two_sentences(file, story):
    sides = [paragraphs(story, side, 2) for side in (0, 1)]
    corpus = read(*(file(f"{n}.txt", "\n".join(side)) for n, side in enumerate(sides)))
    assert texts(corpus) == list(zip(*sides, strict=True))


def test_so_do_paragraphs_that_come_with_links_or_are_said_to_be_tokenised(file, story):
    files = [file(f"{side}.txt", "\n".join(paragraphs(story, side))) for side in (0, 1)]
    assert len(read(*files, links=file("links", "0-0\n" * 10)).pairs) == 10
    assert len(read(*files, tokenized=True).pairs) == 10


@pytest.mark.parametrize("size", [1, 2])
def test_uneven_lines_are_refused_with_the_command_that_pairs_them(file, story, size):
    sources, targets = (paragraphs(story, side, size) for side in (0, 1))
    with pytest.raises(WordweftError, match=r"has \d+ lines.*wordweft pair --split lines"):
        read(file("a.txt", "\n".join(sources)), file("b.txt", "\n".join(targets[1:])))


def test_one_sentence_and_its_translation_are_a_pair_however_unlike():
    review = inputs.review((WrittenText(["No."]), WrittenText(["కాదు " * 60])), "sentences")
    assert (list(map(str, review.groups)), review.notes) == (["[0]:[0]"], ())
