"""Short, model-written lists of the words that lean on a noun or a verb."""

from wordweft.aligners.dictionary.words import word


def _listed(*languages: str) -> frozenset[str]:
    return frozenset(map(word, " ".join(languages).split()))


POSTPOSITIONS = _listed(
    "లో లోని కి కు తో నుండి నుంచి కోసం కొరకు వల్ల వలన ద్వారా పై పైన మీద కింద వరకు గురించి యొక్క కంటే",
    "చేత దగ్గర వద్ద దగ్గరికి వైపు లాగా",
    "இருந்து உடன் பற்றி மூலம் வரை மீது மேல் கீழ் போல போன்ற விட ஆக இல் இன் க்கு நோக்கி குறித்து",
    "থেকে হতে জন্য জন্যে সাথে সঙ্গে দ্বারা কাছে মধ্যে উপর উপরে ওপর পর্যন্ত চেয়ে দিকে প্রতি সম্পর্কে",
    "ରେ ରୁ କୁ ର ଠାରୁ ଠାରେ ପାଇଁ ସହ ସହିତ ଦ୍ୱାରା ଦ୍ଵାରା ମଧ୍ୟରେ ଉପରେ ପର୍ଯ୍ୟନ୍ତ ନିକଟରେ ପ୍ରତି ନିମନ୍ତେ ବିଷୟରେ",
    "ने को से का की के में पर तक लिए लिये साथ द्वारा पास बारे",
)
AUXILIARIES_AFTER = _listed(
    "ఉంది ఉన్నది ఉన్నాడు ఉన్నారు ఉన్నాయి ఉన్నాను ఉన్నాము ఉంటుంది ఉంటారు ఉంటాడు",
    "வேண்டும் முடியும் உள்ளது உள்ளன இருக்கிறது இருந்தது இருந்தார் இருக்கும் வருகிறது விட்டது",
    "আছে আছেন ছিল ছিলেন হয় হয়েছে হয়েছিল হবে হচ্ছে পারে পারেন থাকে গেছে গেল",
    "ଅଛି ଅଛନ୍ତି ଥିଲା ଥିଲେ ଥାଏ ହୁଏ ହେଲା ହେବ ହୋଇଛି ହୋଇଥିଲା ପାରେ ପାରିବ ଗଲା",
    "है हैं हूँ हूं हो था थी थे थीं रहा रही रहे गया गई गए गयी गये सकता सकती सकते चुका चुकी चुके",
    "जाता जाती जाते जाएगा जाएगी जाएंगे",
)
PREPOSITIONS = _listed("of in on at to for from with by into about through upon")
DETERMINERS = _listed("the a an my our your his its their")
AUXILIARIES_BEFORE = _listed(
    "am is are was were be been being has have had do does did",
    "will would shall should can could may might must",
)
ENGLISH = (
    PREPOSITIONS
    | DETERMINERS
    | AUXILIARIES_BEFORE
    | _listed(
        "and but or not no if so as than then that this these those there which who whom what when",
        "where while i me we us you he him she her it they them",
    )
)
"""Common words, whose likeness to a word of another language is chance."""
