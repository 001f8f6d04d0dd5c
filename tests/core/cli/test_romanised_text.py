import pytest

TYPED = "Nenu ee roju manchi pustakam chadivi intiki vachanu"
UNCLEAR = "samaja vidyarthi sanskruti sahitya abhivruddhi"


@pytest.fixture(autouse=True)
def labse(command, tiny_labse):
    command("models", "use", "labse", tiny_labse)


def test_the_output_is_as_typed_and_the_reading_is_told(command, file):
    outcome = command("align", file("a.txt", f"I came home ||| {TYPED}\n"))
    assert outcome.out.split("\t")[1] == TYPED
    assert "The target is read as Telugu in Latin letters (informal spelling)." in outcome.err


def test_an_unclear_language_is_asked_for_by_its_option(command, file):
    text = file("a.txt", f"the news ||| {UNCLEAR}\n")
    refused = command("align", text)
    assert (refused.code, refused.out) == (2, "")
    assert "as in --languages en," in refused.err
    assert "read as Odia" in command("align", text, "--languages", "en,or").err


def test_the_tagger_asks_by_its_own_option(command, file):
    text = file("a.txt", f"{UNCLEAR}\n")
    assert "as in --language " in command("tag", text).err
    tagged = command("tag", text, "--language", "te").out
    assert [word.partition("/")[0] for word in tagged.split()] == UNCLEAR.split()


def test_a_pre_unicode_font_is_named_and_the_translation_is_not_blamed(command, file):
    outcome = command("align", file("a.txt", "This is my house ||| ;g esjk ?kj gS vkSj og Hkh\n"))
    assert "The target is typed for a pre-Unicode font (Kruti Dev)" in outcome.err
    assert "translation" not in outcome.err
