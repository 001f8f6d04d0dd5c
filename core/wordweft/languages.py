"""Names of languages, and what a script tells about the language."""

import unicodedata
from collections import Counter
from collections.abc import Iterable

from wordweft.corpus import normalized

NAMES = {
    "ar": "Arabic", "as": "Assamese", "bn": "Bangla", "cs": "Czech", "de": "German",
    "en": "English", "es": "Spanish", "fa": "Persian", "fr": "French", "gu": "Gujarati",
    "he": "Hebrew", "hi": "Hindi", "it": "Italian", "ja": "Japanese", "kn": "Kannada",
    "ko": "Korean", "ml": "Malayalam", "mr": "Marathi", "ne": "Nepali", "or": "Odia",
    "pa": "Punjabi", "pt": "Portuguese", "ro": "Romanian", "ru": "Russian", "sa": "Sanskrit",
    "si": "Sinhala", "ta": "Tamil", "te": "Telugu", "ur": "Urdu", "zh": "Chinese",
}  # fmt: skip
_OTHER_NAMES = {
    "bn": "bengali ben বাংলা",
    "en": "eng",
    "hi": "hin हिन्दी हिंदी",
    "kn": "kan ಕನ್ನಡ",
    "ml": "mal മലയാളം",
    "or": "oriya ori ory ଓଡ଼ିଆ",
    "ta": "tam தமிழ்",
    "te": "tel తెలుగు",
}
_CODES = {
    normalized(spelling): code
    for code, name in NAMES.items()
    for spelling in (code, name.lower(), *_OTHER_NAMES.get(code, "").split())
}


def code(name: str) -> str:
    """The code of a language given by name or code, or "" for anything else."""
    return _CODES.get(normalized(name.strip().lower()), "")


def script(word: str) -> str:
    """The script of a word's first letter, such as "Telugu", or "" if it has no letter."""
    letter = next(filter(str.isalpha, word), " ")
    name = unicodedata.name(letter, "").partition(" ")[0].title() if letter != " " else ""
    return "Odia" if name == "Oriya" else name


def guess(words: Iterable[str]) -> str:
    """The language that the commonest script is named after, or "" for a shared script."""
    scripts = Counter(filter(None, map(script, words))).most_common(1)
    return code(scripts[0][0]) if scripts else ""
