import subprocess
import sys
from dataclasses import replace

import pytest

from wordweft.aligners.dictionary.aligner import fit
from wordweft.aligners.dictionary.settings import DictionarySettings
from wordweft.corpus import Pair, Tags
from wordweft.limits import MOST_TOKENS
from wordweft.predictions import Prediction
from wordweft.tokenize import tokenize


def fitted(entries=(), progress=lambda _: None, **settings):
    pairs = [Pair(*map(tokenize, entry.split("="))) for entry in entries]
    return fit(DictionarySettings(**settings), pairs, progress)


def links(source, target, *entries, **settings):
    """The links as in a file, with the neighbours left out unless they are asked for."""
    align = fitted(entries, **{"neighbours": False} | settings)
    return written(align(Pair.tokenized(source, target)))


def written(prediction):
    return " ".join(f"{row}-{column}" for row, column in sorted(prediction.scores))


def test_entries_link_their_words_in_any_order():
    assert links("dog saw cat", "పిల్లి కుక్క", "dog=కుక్క", "cat=పిల్లి") == "0-1 2-0"


def test_a_list_works_with_its_columns_the_other_way_round():
    assert links("dog saw cat", "పిల్లి కుక్క", "కుక్క=dog", "పిల్లి=cat") == "0-1 2-0"


def test_an_entry_of_several_words_wins_over_the_entries_for_its_parts():
    entries = "prime minister=ప్రధాన మంత్రి", "minister=మంత్రి"
    assert links("prime minister", "ప్రధాన మంత్రి", *entries) == "0-0 0-1 1-0 1-1"
    assert links("minister prime", "ప్రధాన మంత్రి", *entries) == "0-1"


def test_case_joiners_and_the_spelling_of_a_nukta_do_not_matter():
    align = fitted(["house=বা\u09dcি"], inflections=False)
    assert align(Pair.tokenized("HOUSE", "বা\u09a1\u09bcি\u200c")).scores == {(0, 0): 1}


def test_an_entry_is_found_however_the_text_was_tokenised():
    assert links("don't", "వద్దు", "don't=వద్దు") == "0-0"
    assert links("do n't", "వద్దు", "don't=వద్దు") == "0-0 1-0"


def test_inflected_forms_match_more_weakly_and_only_when_asked():
    pair = Pair.tokenized("books", "పుస్తకాలను")
    assert 0.5 < fitted(["book=పుస్తకం"])(pair).scores[0, 0] < 1
    assert not fitted(["book=పుస్తకం"], inflections=False)(pair).scores


def test_a_common_english_word_is_no_stem():
    assert links("theme", "ఆ", "the=ఆ") == ""


def test_the_exact_form_wins_a_word_from_an_inflected_one():
    assert links("carpet car", "வண்டி", "car=வண்டி") == "1-0"


def test_a_repeated_word_goes_with_its_neighbours():
    entries = "dog=కుక్క", "big=పెద్ద", "small=చిన్న"
    found = links("big dog x y small dog", "చిన్న కుక్క ఒక అదో పెద్ద కుక్క", *entries)
    assert found == "0-4 1-5 4-0 5-1"


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("London", "లండన్"),
        ("Jerusalem", "యెరూషలేములో"),
        ("Australia", "ஆஸ்திரேலியா"),
        ("হায়দরাবাদ", "ହାଇଦ୍ରାବାଦ"),
        ("অক্টোবর", "ଅକ୍ଟୋବର"),
        ("America", "अमेरिका"),
        ("London", "Лондон"),
    ],
)
def test_names_are_found_by_their_sound(source, target):
    assert links(f"yellow {source}", f"{target} గుర్రం") == "1-0"
    assert links(source, target, transliteration=False) == ""


def test_short_words_that_sound_alike_by_chance_are_left():
    assert links("and not from", "అన్నాడు నుండి ప్రేమ") == ""


@pytest.mark.parametrize(
    ("source", "target"),
    [("২৫", "୨୫"), ("25th", "২৫শে"), ("2027", "2027లో"), ("100,000", "१,००,०००"), ("3.5", "3,5")],
)
def test_equal_numbers_are_linked_across_scripts(source, target):
    assert links(f"7 {source}", f"{target} 8") == "1-0"


@pytest.mark.parametrize(("source", "target"), [("3.5", "35"), ("20271", "20272"), ("0.5", "5")])
def test_other_numbers_are_not(source, target):
    assert links(source, target) == ""


def test_punctuation_is_linked_across_scripts():
    assert links("“ a , ” .", '" ক " , ।') == "0-0 2-3 3-2 4-4"


def test_a_postposition_joins_its_noun():
    assert links("অক্টোবর থেকে", "ଅକ୍ଟୋବରରୁ") == "0-0 1-0"
    assert links("অক্টোবর থেকে", "ଅକ୍ଟୋବରରୁ", groups=False) == "0-0"


def test_adpositions_of_linked_nouns_are_linked_to_each_other():
    assert links("in the house", "घर में", "house=घर") == "0-1 2-0"


def test_auxiliaries_join_their_verb_but_not_across_punctuation():
    assert links("eats", "खा रहा है", "eat=खा") == "0-0 0-1 0-2"
    assert links("eats", "खा , है", "eat=खा") == "0-0"


def test_tags_overrule_the_lists():
    def tagged(text, *tags):
        pair = Pair.tokenized(text, "ଅକ୍ଟୋବରରୁ")
        pair = replace(pair, source=replace(pair.source, tags=Tags(tags, "BIS", "file")))
        return written(fitted(neighbours=False)(pair))

    assert tagged("অক্টোবর নাগাদ", "N_NNP", "PSP") == "0-0 1-0"
    assert tagged("অক্টোবর থেকে", "N_NNP", "V_VM_VNF") == "0-0"


def test_a_word_between_linked_neighbours_is_linked_to_its_counterpart():
    assert links("1 cat 2", "1 పిల్లి 2", neighbours=True) == "0-0 1-1 2-2"
    assert links("1 cat 2", "1 ఒక పిల్లి 2", neighbours=True) == "0-0 2-3"
    assert links("cat", "పిల్లి", neighbours=True) == ""


def test_scores_rank_the_clues_and_show_in_the_heatmap():
    pair = Pair.tokenized("dog 5 cat London", "కుక్క ౫ పిల్లి లండన్ లో")
    prediction = fitted(["dog=కుక్క"])(pair)
    ranked = sorted(prediction.scores, key=prediction.scores.get, reverse=True)
    assert ranked == [(0, 0), (1, 1), (3, 3), (3, 4), (2, 2)]
    for link, score in prediction.scores.items():
        assert prediction.heatmap[link] == pytest.approx(score, abs=0.01)
    assert prediction.heatmap[0, 1] == 0


def test_empty_sides_and_invisible_tokens_are_harmless():
    assert fitted()(Pair.tokenized("", "word")) == Prediction()
    assert links("\u200b dog", "\u200b \u200d chien", "dog=chien", "\u200b=", "=") == "1-2"


def test_a_long_pair_of_repeated_words_is_aligned_to_its_end():
    found = links("dog cat " * 300 + "2027", "కుక్క పిల్లి " * 300 + "౨౦౨౭", "dog=కుక్క", "cat=పిల్లి")
    assert found == " ".join(f"{n}-{n}" for n in range(601))


def test_a_pair_over_the_limit_gets_a_warning():
    prediction = fitted()(Pair.tokenized("1 " * (MOST_TOKENS + 1), "1"))
    assert not prediction.scores
    assert "1,000 tokens" in prediction.warning


def test_progress_counts_the_entries():
    reports = []
    fitted(["a=b"] * 1500, lambda p: reports.append((p.done, p.total)))
    assert reports == [(1000, 1500), (1500, 1500)]


def test_it_needs_no_torch():
    code = "import sys, wordweft.aligners.dictionary.aligner; print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
