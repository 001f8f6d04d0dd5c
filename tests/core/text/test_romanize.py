import pytest

from wordweft.text.romanize import plain, romanized


@pytest.mark.parametrize(
    ("text", "iso"),
    [
        ("నీళ్ళు ఎర్ర ఏడు కృష్ణ ఫోన్\u200cలో", "nīḷḷu erra ēḍu kr̥ṣṇa phōnlō"),
        ("தமிழ் வீடு என்ன கொடு அஃது நன்றி", "tamiḻ vīṭu eṉṉa koṭu aḵtu naṉṟi"),
        ("বাংলা গা\u09dcি গাড\u09bcি যা\u09df উৎসব চাঁদ", "bāṁlā gāṛi gāṛi yāẏa utsaba cām̐da"),
        ("ଓ\u0b5cିଆ ପାଣି ସମୟ ।", "ōṛiā pāṇi samaẏa ."),
        ("लड़का ಕನ್ನಡ അവൻ ౧౨", "laṛakā kannaḍa avan 12"),
        ("Москва café <s>", "Moskva café <s>"),
    ],
)
def test_indic_scripts_are_romanised_by_iso_15919(text, iso):
    assert romanized(text) == iso


def test_the_plain_form_can_be_typed_on_any_keyboard():
    assert plain("నీళ్ళు தமிழ் Café") == "nillu tamil cafe"
