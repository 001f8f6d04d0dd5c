from pathlib import Path

import pytest

from wordweft import Alignment, Corpus, Pair, read
from wordweft.links import Cut, Side
from wordweft.project.project import Project


def test_raw_text_comes_out_tokenised_one_line_a_pair(command, file):
    outcome = command("convert", file("a.en", "I came.\n\nGo!\n"), file("a.hi", "आया।\n\nजा!\n"))
    assert outcome.out == "I came .\tआया ।\t\n\t\t\nGo !\tजा !\t\n"


def test_results_go_to_the_file_and_notes_to_standard_error(command, file):
    text, links = file("a.txt", "a b ||| x y\n"), file("a.links", "1-1 2p2\n")
    outcome = command("convert", text, "--links", links, "--format", "Pharaoh", "-o", "out")
    assert (outcome.code, outcome.out, Path("out").read_text()) == (0, "", "0-0 1?1\n")
    assert outcome.err == "a.links: the links are one-based, and were read as such.\n"


def test_a_project_gives_its_gold_or_the_layer_that_is_named(command, file):
    Project.create(Path("a.weft"), read(file("a.tsv", "a\tx\t0-0\nb\ty\n"))).close()
    outcome = command("convert", "a.weft")
    assert outcome.out == "a\tx\t0-0\nb\ty\n"
    assert outcome.err == "a.weft: 1 of 2 pairs are done in “Gold”.\n"
    assert command("convert", "a.weft", "--layer", "my links").out == "a\tx\t\nb\ty\t\n"
    assert "only “My links”, “Gold”" in command("convert", "a.weft", "--layer", "x").err
    assert "can't be read with a.tsv" in command("convert", "a.weft", "--links", "a.tsv").err


@pytest.mark.parametrize("output", ["a.tsv", "a.links", "work.weft"])
def test_the_output_never_replaces_an_input_or_a_project(command, file, output):
    file("work.weft", "someone's work")
    text, links = file("a.tsv", "a\tx\n"), file("a.links", "0-0\n")
    before = Path(output).read_bytes()
    assert command("convert", text, "--links", links, "-o", output).code == 2
    assert Path(output).read_bytes() == before


def test_a_table_is_read_as_the_options_say(command, file):
    table = file("a.csv", "Notes,x\nkey,one,two,three\nk,a,b,c\n")
    outcome = command(
        "convert", table, "--header", 2, "--columns", "three,B,id=key", "--swap-sides"
    )
    assert outcome.out == "a\tc\t\n"
    assert outcome.err.endswith("TSV can't hold ids; JSON Lines can.\n")


def test_the_format_follows_the_outputs_ending_and_its_losses_are_said(command, file):
    outcome = command("convert", file("a.tsv", "a\tx\t0?0\n"), "-o", "out.A3")
    assert "GIZA++ can't hold possible links" in outcome.err
    assert Path("out.A3").read_text().endswith("x\nNULL ({ }) a ({ 1 }) \n")
    assert "name a file with -o" in command("convert", "a.tsv", "--format", "xlsx").err


@pytest.mark.parametrize(("name", "format"), [("out.BIO", "bio"), ("out.snt", "naacl")])
def test_an_ending_that_leaves_the_side_open_is_refused(command, file, name, format):
    source = file("a.tsv", "a\tx\t0-0\n")
    for words in (["convert", source], ["align", source], ["pair", source, source]):
        outcome = command(*words, "-o", name)
        assert (outcome.code, Path(name).exists()) == (2, False)
        assert outcome.err.endswith(f"choose the format {format}-source or {format}-target.\n")
    assert command("convert", source, "-o", name, "--format", f"{format}-target").code == 0
    assert "x" in Path(name).read_text()


def test_a_project_gives_morphemes_on_request(command, file):
    cut = Alignment(frozenset({(0, 1)}), cuts=frozenset({Cut(Side.TARGET, 0, 2)}))
    Project.create(Path("a.weft"), Corpus((Pair.tokenized("to", "xyz"),), (cut,))).close()
    assert command("convert", "a.weft").out == "to\txyz\t0-0\n"
    assert command("convert", "a.weft", "--morphemes").out == "to\txy z\t0-1\n"
