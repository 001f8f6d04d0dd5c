from itertools import chain

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from wordweft.tokenize import tokenize

CASES = {
    "danda": ("আমি জল খাই। সে যায়॥", "আমি জল খাই । সে যায় ॥"),
    "danda with no space": ("मैं आया।वह गया।", "मैं आया । वह गया ।"),
    "danda look-alikes": ("আমি খাই৷ ମୁଁ ଖାଏ| ସେ||", "আমি খাই ৷ ମୁଁ ଖାଏ | ସେ ||"),
    "straight quotes": ('ସେ କହିଲା, "ଆସ।"', 'ସେ କହିଲା , " ଆସ । "'),
    "curly quotes": ("“వద్దు,” ‘సరే’ అంది.", "“ వద్దు , ” ‘ సరే ’ అంది ."),
    "single quotes": ("'வீடு' ''வீடு''", "' வீடு ' '' வீடு ''"),
    "every full stop": ("నేను వచ్చాను. It rained. సరే.", "నేను వచ్చాను . It rained . సరే ."),
    "full stop with no space": ("నేను వచ్చాను.అతను వెళ్ళాడు", "నేను వచ్చాను . అతను వెళ్ళాడు"),
    "comma with no space": ("మరియు,130 ఇళ్ళు,చెట్లు", "మరియు , 130 ఇళ్ళు , చెట్లు"),
    "joiners": ("র\u200d্যাব, ఫోన్\u200cలో ఫోన్\u200c.", "র\u200d্যাব , ఫోన్\u200cలో ఫోన్\u200c ."),
    "invisibles after marks": ("সে।\u200c ఇల్లు.\u200b a", "সে ।\u200c ఇల్లు .\u200b a"),
    "invisible before a mark": ('\u200e"घर"', '\u200e" घर "'),
    "apostrophes in words": ("ତା’ପରେ କ'ଣ দু'জন", "ତା’ପରେ କ'ଣ দু'জন"),
    "clitics": ("She can't, it’s John's.", "She ca n't , it ’s John 's ."),
    "abbreviations": ("Dr. Rao, U.S., (e.g. కి.మీ. ఉదా. x)", "Dr. Rao , U.S. , ( e.g. కి.మీ. ఉదా. x )"),
    "initials": ("కె. రావు, எஸ். ராமன் வா. சரி", "కె. రావు , எஸ். ராமன் வா . சரி"),
    "numbers": ("1,200.50 ১,০০০ 10:30, 3.5.", "1,200.50 ১,০০০ 10:30 , 3.5 ."),
    "currency": ("₹500 ৳২০ $5 50%", "₹ 500 ৳ ২০ $ 5 50 %"),
    "hyphens": ("ধীরে-ধীরে লক্ষ্য- -যা well-known", "ধীরে-ধীরে লক্ষ্য - - যা well-known"),
    "addresses": ("See https://a.org/b?c=1, me@a.in.", "See https://a.org/b?c=1 , me@a.in ."),
    "Urdu": ("وہ آیا، کیوں؟ گھر۔", "وہ آیا ، کیوں ؟ گھر ۔"),
    "elisions": ("δ’ ἐγώ, un po' di, goin' home.", "δ’ ἐγώ , un po' di , goin' home ."),
    "glottal stops": ("'A'ole ch'o' 'ohana, Hawai‘i ‘a‘ā", "'A'ole ch'o' 'ohana , Hawai‘i ‘a‘ā"),
    "two that are no quotation": ("'a'a and k'iche'.", "'a'a and k'iche' ."),
    "English elisions": ("Rock 'n' roll, get 'em", "Rock 'n' roll , get 'em"),
    "an elision with a capital": ("'Tis nothin', !ʼO", "'Tis nothin' , !ʼO"),
    "Indic elisions": ("ତା’ ପାଇଁ দু' দিন", "ତା’ ପାଇଁ দু' দিন"),
    "a quoted word": (
        "the 'cabin' and ‘rain’ or 'k'iche'",
        "the ' cabin ' and ‘ rain ’ or ' k'iche '",
    ),
    "an elision in a quotation": (
        "'He is runnin' late,' I said",
        "' He is runnin' late , ' I said",
    ),
    "Greek in a quotation": ("‘κατ’ ἐμέ’ ἔφη", "‘ κατ’ ἐμέ ’ ἔφη"),
    "an elision after a quotation": ("'Go' is sayin' it", "' Go ' is sayin' it"),
    "a quotation that goes on": ("He said, 'Come ‘now", "He said , ' Come ‘ now"),
    "a quotation that ends": ("go.' వద్దు' to him'\"", "go . ' వద్దు ' to him ' \""),
    "possessives": ("the dogs' bones", "the dogs ' bones"),
    "colons in words": ("ma:ta, at:a EU:s নি:শ্বাস पुन: दु:ख", "ma:ta , at:a EU:s নি:শ্বাস पुन: दु:ख"),
    "colons between words": (
        "Note:This said:go so: అన్నాడు:నేను",
        "Note : This said : go so : అన్నాడు : నేను",
    ),
    "clicks": ("(!Kung) n!ore Ju|'hoan ||Gana!", "( !Kung ) n!ore Ju|'hoan ||Gana !"),
    "exclamations": ("Go! Stop!now Oh!No", "Go ! Stop ! now Oh ! No"),
    "titles": (
        "Capt. Das, Smt. Devi, Messrs. Rao, Lt.Gen. Roy",
        "Capt. Das , Smt. Devi , Messrs. Rao , Lt.Gen. Roy",
    ),
    "Indic titles": ("శ్రీమతి. లత, திருமதி. லதா, মো. আলী", "శ్రీమతి. లత , திருமதி. லதா , মো. আলী"),
    "initials before a danda": ("এ. কে. খান এলেন।", "এ. কে. খান এলেন ।"),
    "titles that are also words": (
        "No. I ask Sen. Roy or Amartya Sen. See No. 5",
        "No . I ask Sen. Roy or Amartya Sen . See No. 5",
    ),
    "any white space": (" 10\xa0kg\tof\u2028rice ", "10 kg of rice"),
    "nothing": (" ", ""),
}


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_raw_text_is_split_as_a_linguist_would(text, expected):
    sentence = tokenize(text)
    assert (" ".join(sentence.tokens), sentence.text) == (expected, text)


@pytest.mark.parametrize(
    ("marks", "text", "expected"),
    [
        ("'", "'o wa' can't.", "'o wa' can't ."),
        (": !", "ta: ǂa!, kai!a.", "ta: ǂa! , kai!a ."),
        ("?]\\^-", "?a?a ba]a, (x)", "?a?a ba]a , ( x )"),
    ],
)
def test_word_characters_are_letters_wherever_they_stand(marks, text, expected):
    assert " ".join(tokenize(text, marks).tokens) == expected


awkward = [*"aAsn1.,:!‘'’\"`-/@|।(₹ \t\x1c\u200b\u200cకిా্", "Dr", "www.", "ఇల్లులు", "cannot"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(awkward) | st.characters(), max_size=12).map("".join))
def test_every_character_but_white_space_is_in_one_token_in_order(text):
    sentence = tokenize(text)
    assert "".join(sentence.tokens) == regex.sub(r"\s", "", text)
    assert all(sentence.tokens)
    borders = list(chain.from_iterable(sentence.spans))
    assert borders == sorted(borders)


@pytest.mark.full
@pytest.mark.parametrize("language", ["ben", "eng", "hin", "ory", "tam", "tel"])
def test_no_word_in_flores_keeps_a_sentence_mark_or_loses_a_vowel_sign(shared, language):
    lines = (shared / f"data/parallel/flores/{language}.txt").read_text("utf-8").split("\n")
    for sentence in map(tokenize, lines):
        for (start, _), token in zip(sentence.spans, sentence.tokens, strict=True):
            assert not regex.search(r'\w[।৷|"?!;,]$|^[।"(]\p{L}', token)
            assert not regex.fullmatch(r"\w\p{M}", sentence.text[max(start - 1, 0) : start + 1])
