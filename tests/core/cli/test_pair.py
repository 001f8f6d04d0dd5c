import json
import textwrap
from pathlib import Path

import pytest

import wordweft
from wordweft.errors import WordweftError

ENGLISH = (
    "Dr. Rao went to Madurai in 1998. He stayed there for 12 long years, and taught many children. "
    "Why did he leave? Nobody knows. Nobody asked.",
    "In 2010 he came home to Guntur, where his mother and his 3 sisters still lived.",
)
TELUGU = (
    "డా. రావు 1998లో మదురై వెళ్ళాడు. అతను అక్కడ 12 ఏళ్ళ పాటు ఉండి చాలా మంది పిల్లలకు చదువు చెప్పాడు. "
    "అతను ఎందుకు వెళ్ళాడు? ఎవరికీ తెలియదు, ఎవరూ అడగలేదు.",
    "2010లో అతను తన తల్లి, 3 అక్కలు ఇంకా ఉంటున్న గుంటూరుకు తిరిగి వచ్చాడు.",
)
GROUPS = "[0]:[0]\n[1]:[1]\n[2]:[2]\n[3, 4]:[3]\n[5]:[4]\n"


@pytest.fixture
def texts(file):
    wrapped = "\n\n".join(textwrap.fill(paragraph, 50) for paragraph in ENGLISH)
    return file("en.txt", wrapped), file("te.txt", "\r\n".join(TELUGU), "utf-16")


def test_running_text_is_split_and_paired(command, texts):
    outcome = command("pair", *texts, "--format", "groups", "--no-model")
    assert (outcome.code, outcome.out) == (0, GROUPS)
    assert outcome.err.startswith("The sentences make 5 pairs: 0 with no translation")


def test_word_files_give_the_same(command, word_file, tmp_path):
    files = word_file("en.docx", *ENGLISH), word_file("te.docx", *TELUGU)
    command("pair", *files, "--format", "groups", "--no-model", "-o", tmp_path / "groups.txt")
    assert (tmp_path / "groups.txt").read_text() == GROUPS


def test_the_pairs_come_out_as_convert_writes_them(command, texts):
    lines = command("pair", *texts, "--no-model").out.splitlines()
    assert lines[3] == "Nobody knows . Nobody asked .\tఎవరికీ తెలియదు , ఎవరూ అడగలేదు .\t"
    command("pair", *texts, "--no-model", "--languages", "English,te", "-o", "out.jsonl")
    corpus = wordweft.read("out.jsonl")
    assert corpus.languages == ("en", "te")
    assert [pair.paragraph for pair in corpus.pairs] == ["1", "1", "1", "1", "2"]
    assert " ".join(pair.source.text for pair in corpus.pairs) == " ".join(ENGLISH)


def test_lines_keep_their_numbers_and_an_untranslated_one_is_kept(command, file, story):
    source, target = ([*side] for side in zip(*story[:12], strict=True))
    source[3:3], target[0:0] = [" "], [""]
    del target[8]
    files = file("a.txt", "\n".join(source)), file("b.txt", "\n".join(target))
    out = command("pair", *files, "--split", "lines", "--format", "groups", "--no-model").out
    groups = [[*map(json.loads, line.split(":"))] for line in out.splitlines()]
    assert groups[:6] == [[[], [0]], [[0], [1]], [[1], [2]], [[2], [3]], [[3], []], [[4], [4]]]
    assert groups[9:] == [[[8], []], *([[n], [n - 1]] for n in range(9, 13))]
    corpus = wordweft.pair(*files, split="lines", use_model=False).corpus
    assert [pair.source.text for pair in corpus.pairs] == [source for source, _ in story[:12]]


def test_without_the_model_it_pairs_all_the_same_and_says_so(texts, no_model):
    pairing = wordweft.pair(*texts)
    assert "".join(f"{group}\n" for group in pairing.groups) == GROUPS
    assert pairing.source[3:5] == ("Nobody knows.", "Nobody asked.")
    assert pairing.corpus.notes[0].startswith("LaBSE is not on this computer")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(" \n\n", "holds no text"), (b"%PDF-1.7\n\0\0", "PDF"), ("0-0 1-1\n0-1\n", "holds links")],
)
def test_a_file_with_no_text_to_pair_is_refused(command, file, texts, content, cause):
    outcome = command("pair", texts[0], file("bad.txt", content), "--no-model", "-o", "out.tsv")
    assert outcome.code == 2
    assert cause in outcome.err
    assert not Path("out.tsv").exists()


def test_the_output_never_replaces_an_input(command, texts):
    assert command("pair", *texts, "--no-model", "--format", "groups", "-o", texts[1]).code == 2


def test_an_unknown_way_to_split_is_refused(texts):
    with pytest.raises(WordweftError, match="say sentences or lines"):
        wordweft.pair(*texts, split="words")
