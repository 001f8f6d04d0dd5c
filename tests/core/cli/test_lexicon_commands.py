import io
from pathlib import Path

import openpyxl
import pytest

import wordweft
from wordweft.formats.wordlist import read_wordlist
from wordweft.project.project import Project

TEXT = 'red house\tఎర్ర ఇల్లు\t0-0 1-1\n" a house "\t" ఇల్లు "\t0-0 1-1 2-1 3-2\nred\tఎర్ర\t0-0\n'
HEADER = "source\ttarget\tcount\tp_target_given_source\tp_source_given_target\n"


def rows(outcome):
    assert outcome.code == 0
    return [line.split("\t") for line in outcome.out.splitlines()[1:]]


def test_the_lexicon_is_tsv_with_a_header(file, command):
    assert command("lexicon", file("a.tsv", TEXT)).out == HEADER + (
        '"\t"\t2\t1.0\t1.0\nred\tఎర్ర\t2\t1.0\t1.0\n'
        "a house\tఇల్లు\t1\t1.0\t0.5\nhouse\tఇల్లు\t1\t1.0\t0.5\n"
    )


@pytest.mark.parametrize(
    ("options", "sources"),
    [
        ("--table links --search ఇల్లు", ["house", "a"]),
        ("--table phrases --longest 2 --search red", ["red", "red house"]),
        ("--min-count 2 --no-punctuation", ["red"]),
        ("--swap-sides --search red", ["ఎర్ర"]),
        ("--word-list", ["red", "a house", "house"]),
    ],
)
def test_options_choose_the_entries(file, command, options, sources):
    found = rows(command("lexicon", file("a.tsv", TEXT), *options.split()))
    assert [row[0] for row in found] == sources


def test_a_project_gives_the_lexicon_of_its_layer(file, command, tmp_path):
    Project.create(tmp_path / "a.weft", wordweft.read(file("a.tsv", TEXT))).close()
    assert command("lexicon", "a.weft").out == command("lexicon", "a.tsv").out
    assert "gives no links" in command("lexicon", "a.weft", "--layer", "My links").err


def test_the_output_is_a_word_list_as_it_is(file, command):
    file("list.tsv", command("lexicon", file("a.tsv", TEXT)).out)
    options = "--aligner", "dictionary", "--wordlist", "list.tsv", "--format", "pharaoh"
    assert command("align", file("b.txt", "house red ||| ఎర్ర ఇల్లు\n"), *options).out == "0-1 1-0\n"


@pytest.mark.parametrize("name", ["list.csv", "list.tsv", "list.xlsx"])
def test_an_exported_word_list_reads_back_the_same(file, command, name):
    words = ["=SUM(A1)", "-లో", "'-a", "+1", "@x", "either/or", "yes,", 'a"b', "source", "_x0041_"]
    text = "".join(f"{word}\t{word}\t0-0\n" for word in words)
    assert command("lexicon", file("a.tsv", text), "--word-list", "-o", name).code == 0
    entries = [(pair.source.text, pair.target.text) for pair in read_wordlist(Path(name))]
    assert sorted(entries) == sorted(zip(words, words, strict=True))


def test_markup_stays_text_in_a_workbook(file, command):
    command("lexicon", file("a.tsv", "<s> NULL\t=SUM(A1) @x\t0-0 1-1\n"), "-o", "out.xlsx")
    cell = openpyxl.load_workbook("out.xlsx").active["B2"]
    assert (cell.value, cell.data_type) == ("=SUM(A1)", "s")


def test_em_needs_no_links(file, command):
    text = file("a.txt", "a ||| x\na b ||| x y\n")
    found = rows(command("lexicon", text, "--em", 1, "--iterations", 1))
    assert [row[:5] for row in found] == [
        ["0", "a", "x", "0.5", "0.5"],
        ["0", "", "x", "0.5", "0.5"],
        ["1", "a", "x", "0.714286", "0.5"],
        ["1", "", "x", "0.714286", "0.5"],
    ]


def test_translate_shows_both_drafts_and_their_entries(file, command):
    lines = command("translate", file("a.tsv", TEXT), "--text", "red cat").out.splitlines()
    assert lines[:5] == [
        "red cat",
        "Word by word: ఎర్ర cat",
        "\tred\tఎర్ర\tcount 2, P(source|target) 1.00",
        "\tcat\tcat\tno entry: copied",
        "Phrase-based: ఎర్ర cat",
    ]


def test_one_draft_keeps_the_lines_of_its_input(file, command, monkeypatch):
    sentences, only = "red house\n\nred\n", ("translate", file("a.tsv", TEXT), "--only", "phrases")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(sentences.encode())))
    assert command(*only).out == "ఎర్ర ఇల్లు\n\nఎర్ర\n"
    assert command(*only, "--sentences", file("new.txt", sentences)).out == "ఎర్ర ఇల్లు\n\nఎర్ర\n"


def test_the_check_scores_both_drafts(file, command):
    text = "".join(
        f"a b{n % 5} c{n // 5 % 2} {n}\tx y{n % 5} z{n // 5 % 2} {n}\t0-0 1-1 2-2 3-3\n"
        for n in range(50)
    )
    outcome = command("translate", file("a.tsv", text), "--check")
    assert rows(outcome) == [[title, *["100.0"] * 5] for title in ("Word by word", "Phrase-based")]
    assert "Pairs counted: 35. Other pairs drafted: 15." in outcome.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("lexicon bare.txt", "bare.txt gives no links"),
        ("lexicon a.tsv -o a.tsv", "one of the inputs"),
        ("lexicon a.tsv -o b.weft", "a project's name"),
        ("lexicon a.tsv -o b.doc", "end it in"),
        ("lexicon a.tsv --longest 0", "1 to 20 words"),
        ("lexicon a.tsv --em 0", "no pair 0"),
        ("translate a.tsv --sentences absent.txt", "absent.txt"),
        ("translate a.tsv --check", "too few"),
        ("translate a.tsv --check --test-share 30", "between 0 and 1"),
    ],
)
def test_bad_input_gets_one_sentence(file, command, arguments, message):
    file("a.tsv", TEXT)
    file("bare.txt", "a ||| b\n")
    outcome = command(*arguments.split())
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err
