from pathlib import Path

import pytest


@pytest.fixture
def align(command, file, tiny_model):
    def run(text, *options):
        chosen = "--aligner", "simalign-argmax", "--model", tiny_model
        return command("align", file("a.txt", text), *chosen, *options)

    return run


def test_each_pair_has_one_line_in_order_even_with_an_empty_side(align):
    outcome = align("a b ||| a b\n ||| c\n\nd |||\ne ||| e\n")
    assert outcome.out == "a b\ta b\t0-0 1-1\n\tc\t\n\t\t\nd\t\t\ne\te\t0-0\n"


def test_raw_text_is_tokenised_and_written_in_the_spelling_that_was_typed(align):
    one, other = "গা\u09dcি", "গা\u09a1\u09bcি"
    assert align(f"{one}।\t{other}।\n").out == f"{one} ।\t{other} ।\t0-0 1-1\n"


def test_settings_reach_the_aligner_and_links_alone_can_go_to_a_file(align):
    options = "--level", "word", "--layer", "2", "--exact", "--format", "pharaoh", "-o", "out"
    assert align("a b ||| a c\n", *options, "--threshold", "0.99").out == ""
    assert Path("out").read_text() == "0-0\n"


def test_weft_is_the_default_and_finds_the_folder_that_was_chosen(command, file, tiny_labse):
    command("models", "use", "labse", tiny_labse)
    outcome = command("align", file("a.txt", "ঘর ||| ଘର\n"))
    assert (outcome.code, outcome.out.split("\t")[:2]) == (0, ["ঘর", "ଘର"])


def test_a_pair_that_was_not_aligned_is_named(align):
    outcome = align(f"a ||| a\n{'a ' * 1001}||| a\n", "--format", "pharaoh")
    assert outcome.out == "0-0\n\n"
    assert outcome.err.startswith("Pair 2: Not aligned")


@pytest.mark.parametrize(
    ("text", "options", "ending"),
    [
        ("house ||| ଘର\n", [], "(100% of those words are unknown to it); try --model labse."),
        ("a ||| a\n", ["--layer", "9"], "so no layer 9."),
        ("a ||| a\n", ["--head", "a.txt"], "can't use what Weft has learned."),
    ],
)
def test_a_run_that_cant_start_exits_2_and_keeps_the_old_output(align, file, text, options, ending):
    outcome = align(text, *options, "-o", file("out", "old"))
    assert (outcome.code, outcome.err.count("\n"), Path("out").read_text()) == (2, 1, "old")
    assert outcome.err.endswith(f"{ending}\n")
