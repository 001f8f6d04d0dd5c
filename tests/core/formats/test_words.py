"""Which text is cut into tokens, and how links reach the right words when tokens differ."""

import lzma
from pathlib import Path

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from wordweft import Alignment, Pair, WordweftError, read
from wordweft.formats import link_transfer, pharaoh, unspaced
from wordweft.formats.choices import Choices
from wordweft.formats.counted_tokens import UnclearTokensError
from wordweft.operations.derived_runs import outside_links
from wordweft.project.project import Project
from wordweft.tokenize import tokenize


def tokens(corpus):
    return ["\t".join(" ".join(s.tokens) for s in (p.source, p.target)) for p in corpus.pairs]


def links(corpus):
    return [pharaoh.dump(alignment) for alignment in corpus.alignments]


@pytest.mark.parametrize(
    "text",
    [
        "I can't pay 5% .\tl' avv. ne paie pas .",
        "( approx. $5 )\tca. 5 kr. pr. dag",
        "Who's there ?\tवहाँ कौन है ?",
        "Consumers' rights\tdroits , etc",
        "In 1972, it's open .\tDet åbnede 1. maj .",
        "It &apos;s here\tC&apos; est ici",
        "`` Yes , '' he said .\t« Oui » , dit -il .\nDon't\tNon",
    ],
)
def test_tokenised_text_is_left_as_it_is(file, text):
    corpus = read(file("a.tsv", text))
    assert tokens(corpus) == text.split("\n")
    assert "a.tsv: the source is tokenised already, and was left as it is." in corpus.notes


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I can't .\tNon, merci.", "I can't .\tNon , merci ."),
        ("I can't.\tl' avv. rit .", "I ca n't .\tl' avv. rit ."),
        ("Yes, why ?\tହଁ, ମୁଁ ଖାଏ ।", "Yes , why ?\tହଁ , ମୁଁ ଖାଏ ।"),
        ("I can't\tନା ।", "I ca n't\tନା ।"),
        ("Wait . . . it's me\tMoi\xa0?", "Wait . . . it 's me\tMoi ?"),
    ],
)
def test_each_side_is_judged_by_itself(file, text, expected):
    assert tokens(read(file("a.tsv", text))) == [expected]


def test_a_few_slips_dont_change_how_a_side_is_read(file):
    assert tokens(read(file("a.tsv", "it's\tx\n" * 50 + "so , no\tx\n")))[0] == "it 's\tx"
    corpus = read(file("b.tsv", "it's so .\tx\n" * 50 + "It is.\tx\n"))
    assert tokens(corpus)[-2:] == ["it's so .\tx", "It is.\tx"]
    assert "b.tsv, line 51: a mark touches a source word, and stays part of it." in corpus.notes


def test_a_line_break_in_a_tokenised_cell_parts_words(file):
    assert tokens(read(file("a.csv", 'source,target\n"can\'t\ngo .",x .\n'))) == ["can't go .\tx ."]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"raw": True}, "ca n't .\tta : no ."),
        ({"tokenized": True}, "can't .\tta: no."),
        ({"tokenized": "target", "raw": True}, "ca n't .\tta: no."),
        ({"word_characters": ("", ":")}, "can't .\tta: no ."),
        ({"word_characters": (":", ""), "swap_sides": True}, "ta: no .\tcan't ."),
    ],
)
def test_the_user_can_say_how_each_side_is_cut(file, options, expected):
    assert tokens(read(file("a.tsv", "can't .\tta: no.\n"), **options)) == [expected]


def test_raw_cuts_text_with_bars_or_links_and_the_links_follow(file):
    corpus = read(file("a.txt", "No, I can't. ||| Non, impossible. ||| 0-0 2-1\n"), raw=True)
    assert (tokens(corpus), links(corpus)) == (
        ["No , I ca n't .\tNon , impossible ."],
        ["0-0 3-2 4-2"],
    )


UNSPACED = {
    "Chinese": ("我们用iPhone学习汉语。", "我们 用 iPhone 学习 汉语 。"),
    "Chinese with its marks apart": ("我喜欢音乐 。", "我 喜欢 音乐 。"),
    "traditional Chinese": ("這個問題在2020年解決", "這個 問題 在 2020 年 解決"),
    "Japanese": ("「コーヒー」を図書館で飲む。", "「 コーヒー 」 を 図書館 で 飲む 。"),
    "a rare character": ("𩸽と図書館の写真", "𩸽 と 図書館 の 写真"),
    "Thai": ("ฉันไปตลาด เขากินน้ำที่บ้าน", "ฉัน ไป ตลาด เขา กิน น้ำ ที่ บ้าน"),
    "Lao": ("ຂ້ອຍໄປຕະຫຼາດ", "ຂ້ອຍ ໄປ ຕະຫຼາດ"),
    "Khmer": ("ខ្ញុំទៅផ្សារ។", "ខ្ញុំ ទៅ ផ្សារ ។"),
    "Khmer with marked words": ("ខ្ញុំ\u200bទៅផ្សារ\u200bហើយ។", "ខ្ញុំ\u200b ទៅផ្សារ\u200b ហើយ ។"),
    "Burmese": ("ကျွန်တော်စာအုပ်ဖတ်တယ်။", "ကျွန်တော် စာအုပ် ဖတ် တယ် ။"),
    "Burmese phrases": ("ကျွန်တော်က စာအုပ်ကို ဖတ်တယ်။", "ကျွန်တော် က စာအုပ် ကို ဖတ် တယ် ။"),
    "Shan, by syllable": ("ၵႂၢမ်းတႆးပဵၼ်ၵႂၢမ်း", "ၵႂၢမ်း တႆး ပဵၼ် ၵႂၢမ်း"),
    "Tibetan, by syllable": ("ང་ཁྲོམ་ལ་འགྲོ།", "ང་ ཁྲོམ་ ལ་ འགྲོ །"),
}


@pytest.mark.parametrize(("text", "expected"), UNSPACED.values(), ids=UNSPACED)
def test_a_sentence_without_spaces_is_cut_into_words(file, text, expected):
    corpus = read(file("a.tsv", f"I go.\t{text}\n"))
    assert tokens(corpus) == [f"I go .\t{expected}"]
    assert "the target has no spaces between its words" in corpus.notes[-1]


@pytest.mark.parametrize(
    "text",
    ["我 喜欢 看 书。", "私 は コンピューター を 使う", "ฉัน ชอบ อ่าน หนังสือ", "in old 北京 town"],
)
def test_text_that_is_spaced_into_words_keeps_them(file, text):
    corpus = read(file("a.tsv", f"I go.\t{text}\n"))
    assert (tokens(corpus), corpus.notes) == ([f"I go .\t{text.replace('。', ' 。')}"], ())


@settings(derandomize=True, max_examples=300)
@given(st.text("我们学习𠮷図書館のをっーゃ々ฉันไปตลาดๆ้ຂ້ອຍໄខ្ញុំទៅကျွန်တော်ၵངོ་ᨣᩤa1。 \u200b\ufe00"))
def test_cutting_loses_nothing_and_parts_no_letter_from_its_signs(text):
    whole = tokenize(text)
    words = unspaced.cut(whole)
    assert "".join(words.tokens) == "".join(whole.tokens)
    assert all(words.tokens)
    for start in {start for start, _ in words.spans} - {start for start, _ in whole.spans}:
        assert text[start - 1] == "\u200b" or not regex.match(r"\p{L}\p{M}", text[start - 1 :])


def test_links_keep_a_text_without_spaces_as_it_is(file):
    corpus = read(file("a.tsv", "I like music\t我喜欢音乐\t0-0 2-0\n"))
    assert (tokens(corpus), links(corpus)) == (["I like music\t我喜欢音乐"], ["0-0 2-0"])


def test_a_sentence_that_stays_one_token_is_named(file):
    said = read(file("a.txt", "I read ||| 我喜欢看书\n"), tokenized=True).notes[0]
    assert "a phrase may be one token" in said
    corpus = read(file("b.tsv", "I go.\t我 喜欢 看 书\n" * 9 + "I go.\t她每天早上都去市场买菜\n"))
    assert corpus.notes[0].startswith("b.tsv, line 10: the target has no spaces")


RAW = "No, I can't go.\tNon, je reste.\n"  # No , I ca n't go . and Non , je reste .


@pytest.fixture
def imported(file):
    def carry(text, content, **choices):
        with Project.create(Path("a.weft"), read(file("a.tsv", text))) as project:
            return outside_links(project, Path(file("given.txt", content)), Choices(**choices))

    return carry


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("No, I can't go.\tNon, je reste.\t0-0 1-1 2?2 3-2\n", "0-0 2-2 3?3 4?3 5-3"),
        ("no , i can &apos;t go . ||| non , je reste . ||| 0-0 1-1 4-3 6-4\n", "0-0 1-1 4-3 6-4"),
        ("No I can't go\tNon je reste\t0-0 3-2\n", "0-0 5-3"),
        ("0-0 1-1 2-1 3-2\n", "0-0 2-2 3-2 4-2 5-3"),
        ("0-0 1-1 2-2 5-3 6-4\n", "0-0 1-1 2-2 5-3 6-4"),
    ],
)
def test_imported_links_reach_their_words(imported, content, expected):
    assert links(imported(RAW, content)) == [expected]


def test_the_link_of_a_mark_that_joins_a_word_is_reported_and_not_given_to_the_word(imported):
    corpus = imported(
        "I ate rice. ||| నేను అన్నం తిన్నాను.\n", "I ate rice .\tనేను అన్నం తిన్నాను .\t0-0 2-1 3-3\n"
    )
    assert links(corpus) == ["0-0 2-1"]
    assert "pair 1: a link was left out" in corpus.notes[-1]


def test_links_for_other_words_are_refused(imported):
    with pytest.raises(WordweftError, match="pair 1: the tokens differ"):
        imported(RAW, "No, I can go.\tNon, je reste.\t0-0\n")


UNCLEAR = "I can't go home today\tje reste ici ce soir\n", "0-0 2-1\n"


def test_links_alone_that_fit_two_readings_are_refused(imported):
    with pytest.raises(UnclearTokensError, match="pair 1: the links could count the tokens"):
        imported(*UNCLEAR)


@pytest.mark.parametrize(("at_spaces", "expected"), [(True, "0-0 3-1"), (False, "0-0 2-1")])
def test_the_user_can_say_what_links_alone_count(imported, at_spaces, expected):
    assert links(imported(*UNCLEAR, links_at_spaces=at_spaces)) == [expected]


@pytest.mark.parametrize(
    "content", ["0-0 2-2 5-3 6-4\n", "No , I ca n't go .\tNon , je reste .\t0-0 2-2 5-3 6-4\n"]
)
def test_raw_text_is_tokenised_for_links_that_count_tokens(file, content):
    corpus = read(file("a.tsv", RAW), links=file("links.txt", content))
    assert tokens(corpus) == ["No , I ca n't go .\tNon , je reste ."]
    assert links(corpus) == ["0-0 2-2 5-3 6-4"]


def test_gold_to_learn_from_takes_the_tokens_of_the_text(file):
    gold = read(file("gold.tsv", "No, I can't go.\tNon, je reste.\t3-2\na\tb\t0-0\n"))
    text = read(file("a.tsv", RAW))
    taught = link_transfer.with_tokens_of(text.pairs, gold)
    assert (taught.pairs, links(taught)) == ((text.pairs[0], gold.pairs[1]), ["5-3", "0-0"])


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=12), st.data())
def test_a_carried_link_joins_just_the_tokens_that_share_its_letters(breaks, data):
    old, new = (
        Pair.tokenized("".join(chr(97 + n) + " " * b[k] for n, b in enumerate(breaks)), "x")
        for k in (0, 1)
    )
    place = data.draw(st.integers(0, len(old.source) - 1))
    word = set(old.source.tokens[place])
    expected = {(n, 0) for n, token in enumerate(new.source.tokens) if word & set(token)}
    links, lost = link_transfer.carry(Alignment(frozenset({(place, 0)})), old, new)
    assert (links.sure, lost) == (expected, False)


def two_columns(path):
    return ["\t".join(line.split("\t")[:2]) for line in path.read_text("utf-8").split("\n")[:-1]]


@pytest.mark.full
def test_the_text_of_every_gold_standard_comes_through_unchanged(shared, file):
    paths = sorted((shared / "data/gold").glob("*.tsv"))
    assert paths
    for path in paths:
        assert tokens(read(file(path.name, "\n".join(two_columns(path))))) == tokens(read(path))


@pytest.mark.full
@pytest.mark.parametrize("language", ["ben", "ory", "tam", "tel"])
def test_published_raw_text_is_still_tokenised(shared, file, language):
    flores, bible = (shared / "data/parallel" / name for name in ("flores", "bible"))
    verses = [
        file(
            name,
            b"\n".join(lzma.decompress((bible / f"{name}.txt.xz").read_bytes()).split(b"\n")[:900]),
        )
        for name in ("eng", language)
    ]
    for files in (verses, (flores / "eng.txt", flores / f"{language}.txt")):
        for pair in read(*files).pairs:
            assert (pair.source, pair.target) == tuple(
                tokenize(s.text) for s in (pair.source, pair.target)
            )


@pytest.mark.full
@pytest.mark.parametrize("name", ["gold/en-fr.tsv", "formats/one-based-pharaoh/enfr.gold"])
def test_gold_reaches_its_words_in_a_project_that_was_cut_further(shared, file, name):
    gold = read(path := shared / "data/gold/en-fr.tsv")
    text = read(file("a.tsv", "\n".join(two_columns(path))), raw=True)
    assert tokens(text) != tokens(gold)
    with Project.create(Path("a.weft"), text) as project:
        found = outside_links(project, shared / "data" / name, Choices())

    def words(corpus):
        return [
            {(p.source.spans[i][0], p.target.spans[j][0]) for i, j in alignment.links}
            for p, alignment in zip(corpus.pairs, corpus.alignments, strict=True)
        ]

    assert words(found) == words(gold)


@pytest.mark.full
def test_the_hard_cases_of_words(shared):
    assert tokens(read(shared / "hard-cases/tokens.tsv")) == [
        "κατ’ ἐμέ\tHe is runnin' late .",
        "Ri k'iche' tzij\t'a'a lava",
        "a:ta !Xóõ ǂʼAmkoe\tone two three",
        "Lt. Col. Rao came .\tলে. কর্নেল রাও এলেন ।",
        "శ్రీ. రావు వచ్చారు .\tআমার দু:খ নেই ।",
    ]
    unspaced = read(shared / "hard-cases/unspaced.tsv").pairs
    assert [" ".join(p.target.tokens) for p in unspaced] == ["我 喜欢 看书 。", "她 去 市场 。"]


def test_bars_without_links_are_cut_where_the_script_has_no_spaces(file):
    path = file("a.txt", "I read . ||| 我看书。\nShe goes . ||| 她去市场。\n")
    assert tokens(read(path)) == ["I read .\t我 看书 。", "She goes .\t她 去 市场 。"]
    assert tokens(read(path, tokenized=True))[0] == "I read .\t我看书。"
    assert tokens(read(file("b.txt", "I read ||| 我看书。 ||| 1-0\n"))) == ["I read\t我看书。"]
