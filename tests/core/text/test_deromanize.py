import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordweft.corpus import Sentence, Tags
from wordweft.errors import UnclearLanguageError
from wordweft.links import Side
from wordweft.text.deromanize.conversion import Romanization
from wordweft.text.deromanize.detection import detect
from wordweft.text.deromanize.schemes import Scheme
from wordweft.text.deromanize.wordlists import SCRIPTS
from wordweft.tokenize import tokenize

TELUGU = "నేను ఈ రోజు మంచి పుస్తకం చదివి ఇంటికి వచ్చాను"


def found(text, language=""):
    return detect([tokenize(line) for line in text.splitlines()], language, Side.TARGET)


def read(text, language):
    return found(text, language).in_script(tokenize(text)).text


@pytest.mark.parametrize(
    ("scheme", "text"),
    [
        (Scheme.ISO, "Nēnu ī rōju maṁci pustakaṁ cadivi iṁṭiki vaccānu"),
        (Scheme.IAST, "nenu ī roju maṃci pustakaṃ cadivi iṃṭiki vaccānu"),
        (Scheme.ITRANS, "nenu I roju ma.nchi pustakaM chadivi iMTiki vachchAnu"),
        (Scheme.ITRANS_DRAVIDIAN, "NEnu ii rOju maMchi pustakaM chadivi iMTiki vachchaanu"),
        (Scheme.HK, "nenu I roju maMci pustakaM cadivi iMTiki vaccAnu"),
        (Scheme.INFORMAL, "Nenu ee roju manchi pusthakam chadivi intiki vachchaanu"),
        (Scheme.INFORMAL, "NENU EE ROJU MANCHI PUSTAKAM CHADIVI INTIKI WACCHANU"),
    ],
)
def test_the_scheme_and_the_language_are_worked_out_from_the_text(scheme, text):
    assert found(text) == Romanization("te", scheme)
    assert read(text, "") == TELUGU
    assert read(unicodedata.normalize("NFD", text), "") == TELUGU


@pytest.mark.parametrize(
    ("language", "text", "script"),
    [
        ("ta", "Avargal thamizh mozhiyil pesa vendum", "அவர்கள் தமிழ் மொழியில் பேச வேண்டும்"),
        ("ta", "avarkaḷ tamiḻ moḻiyil pēca vēṇṭum", "அவர்கள் தமிழ் மொழியில் பேச வேண்டும்"),
        ("bn", "ami tomake onek bhalobashi", "আমি তোমাকে অনেক ভালোবাসি"),
        ("bn", "āmi tōmākē diya\u09bcē", "আমি তোমাকে দিয\u09bcে"),
        ("or", "sē dୱārā", "ସେ ଦ୍ୱାରା"),
        ("or", "semane bahuta bhala loka", "ସେମାନେ ବହୁତ ଭଲ ଲୋକ"),
        ("hi", "main apne ghar mein rehta hoon", "मैं अपने घर में रहता हूं"),
        ("ur", "hum apne ghar mein hain", "हम अपने घर में हैं"),
        ("mr", "tyanni khup kaam kele aahe", "त्यांनी खूप काम केले आहे"),
        ("kn", "naanu kannada maatanaadi hoguttade", "ನಾನು ಕನ್ನಡ ಮಾತನಾಡಿ ಹೋಗುತ್ತದೆ"),
        ("ml", "avar malayalam parayunnu", "അവർ മലയാളം പറയുന്നു"),
        ("gu", "tame kem chho", "તમે કેમ છો"),
        ("pa", "asi gal kiti", "ਅਸੀਂ ਗੱਲ ਕੀਤੀ"),
        ("si", "mama gedara yanawa", "මම ගෙදර යනවා"),
    ],
)
def test_each_language_gets_its_own_script(language, text, script):
    assert read(text, language) == script


def test_english_words_numbers_and_addresses_in_a_romanised_sentence_stay():
    text = "nenu 10 rojulu office ki late ga vachanu , NASA mail a.b@mail.com ki"
    assert read(text, "te") == "నేను 10 రోజులు office కి late గా వచ్చాను , NASA mail a.b@mail.com కి"


@pytest.mark.parametrize("text", ["I want to go to the main hall", "నేను Kalamazoo లో pani చేస్తాను"])
def test_an_english_or_native_sentence_on_a_romanised_side_stays(text):
    assert Romanization("te", Scheme.INFORMAL).in_script(tokenize(text)).text == text


@pytest.mark.parametrize(
    "text",
    [
        "Krishna teaches Arjuna about dharma, karma and moksha",
        "Lakshmi and Ramesh went from Tirupati to Vijayawada with Padmavati",
        "Je ne sais pas ce que tu veux dire par là",
        "Watoto wanacheza mpira uwanjani kila siku",
        "Saya tidak tahu di mana mereka tinggal sekarang",
        "watashi wa kinō tomodachi to eiga o mimashita",
        "dhahaba aṭ-ṭālibu ilā al-madrasati ṣabāḥan",
        TELUGU,
        "",
    ],
)
def test_other_text_is_neither_converted_nor_asked_about(text):
    assert found(text) is None


def test_a_language_that_is_given_decides_unless_the_text_is_plainly_another():
    assert found("nenu vastanu") is None
    assert found("nenu vastanu", "te") == Romanization("te", Scheme.INFORMAL)
    assert found("nenu ee roju manchi pustakam chadivi intiki vachanu", "tcy") is None
    assert found("the farmer sold his two cows", "te") is None
    assert found(f"{TELUGU}\n{TELUGU}\nKalamazoo tiramisu", "te") is None


def test_indic_text_that_could_be_in_several_languages_is_asked_about():
    with pytest.raises(UnclearLanguageError, match="The target is an Indic language") as raised:
        found("samaja vidyarthi sanskruti sahitya abhivruddhi")
    assert raised.value.side is Side.TARGET
    assert raised.value.likeliest in SCRIPTS


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.text("aeiouAIkhtTnNmMrlsṭāṁ\u0325~^.-'2é ßక", min_size=1, max_size=70), max_size=5),
    st.sampled_from(sorted(SCRIPTS)),
    st.sampled_from(Scheme),
)
def test_a_sentence_keeps_its_number_of_tokens_and_its_tags(words, language, scheme):
    bare = Sentence.tokenized(" ".join(words))
    sentence = Sentence(bare.text, bare.spans, Tags(("X",) * len(bare), "UPOS", "file"))
    converted = Romanization(language, scheme).in_script(sentence)
    assert (len(converted), converted.tags) == (len(sentence), sentence.tags)
    assert "" not in converted.tokens
