import pytest

from wordweft.text.legacy_fonts import legacy_font


@pytest.mark.parametrize(
    ("font", "text"),
    [
        ("Bamini", "ehd; ,d;W gs;spf;F te;Njd; vd;W mtd; nrhd;dhd;"),
        ("Kruti Dev", ";g esjk ?kj gS vkSj og cPpksa ds fy, gSA"),
        ("Bijoy", "Avwg †Zvgv‡K fv‡jvevwm Ges evsjvq Mvb MvB"),
        ("TSCII", "¿¡ý ¾Á¢ú ¦Á¡Æ¢ §Àº¢§Éý"),
        ("Anu, Shree-Lipi or the like", "`≥Å∞QÆ∞ XHõ ÉèÏ+¨ =∞iÜ«Ú"),
    ],
)
def test_a_font_is_named(font, text):
    assert legacy_font([text]) == font


@pytest.mark.parametrize(
    "text",
    [
        "house; dwelling; land; well; work;",
        "go;walk;run eat;drink see;look",
        "¿Qué pasó? ¡Él está aquí! «Sí», dijo.",
        "ma¹³ ma²¹ tʰa⁵⁵ †kwa †mbi †lo",
        "rAmaH vRkSam pazyati lakSmaNaH rakSati",
        "நான் தமிழ் மொழி பேசினேன்".encode().decode("latin-1"),
        "Это мой новый дом".encode("cp1251").decode("latin-1"),
        "",
    ],
)
def test_other_text_is_not_taken_for_one(text):
    assert legacy_font([text]) == ""
