import random

import pytest

from wordweft.text.sentences import split


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "Dr. Rao came. ¦J. K. Rowling wrote it. ¦So did I. ¦It costs Rs. 3.5, e.g. here."),
        ("en", 'He said, “Go home. ¦Now go.” ¦She left! ¦"Why?" he asked. ¦“Never closed. ¦On.'),
        ("en", "1. First item. ¦See www.example.org/a.b now. ¦Pens, etc. ¦The end. ..."),
        ("en", "He is type-A. ¦J.-P. Sartre met ex-Dr. Rao. ¦They left."),
        ("de", "Am 3. Mai kam er, z. B. hier. ¦„So.“ ¦« Gut . » ¦Ja ."),
        ("te", "డా. రావు వచ్చాడు. ¦అతను 5 కి.మీ. నడిచాడు. ¦“వెళ్ళండి.” అని రాజు వారితో గట్టిగా అన్నాడు."),
        ("ta", "திரு. மு. கருணாநிதி வந்தார். ¦Mr. K. Rao வந்தார்."),
        ("bn", "সে এল৷ ¦ড. রায় গেল। ¦“যাও।” সে বলল।"),
        ("or", "ଡା. ଦାସ ଆସିଲେ | ¦ସେ ଗଲେ। ¦ଭଲ ॥ ¦ହଁ"),
        ("", "ᱟᱢ ᱫᱚ ᱾ ¦وہ آیا۔ ¦کیا؟ ¦ሰላም ነው። ¦ក។ ¦བཀྲ་ཤིས། ¦ni mei. ¦ko va."),
        ("zh", "他来了。¦她说：“走吧。¦快走！”¦我们走了？¦“好”"),
        ("th", "วันนี้อากาศดีมากและท้องฟ้าแจ่มใส ¦พวกเราจึงออกไปเดินเล่นที่สวน 2 รอบ"),
    ],
)
def test_sentences_end_at_the_marks(language, marked):
    assert split(marked.replace("¦", ""), language) == [s.strip() for s in marked.split("¦")]


def test_no_character_is_lost():
    rng = random.Random(0)
    pieces = [*".!?।|“”\"'()«»。 \n\t\u200c\u2028\x00😀", " ", " ", "Dr", "a", "He", "డా", "3", "他"]
    for _ in range(2000):
        text = "".join(rng.choices(pieces, k=rng.randrange(30)))
        sentences = split(text, rng.choice(["", "de", "te", "ja", "My own"]))
        assert all(sentences)
        assert "".join("".join(sentences).split()) == "".join(text.split())
