"""Makes the word lists with which romanised text is found and read.

Needs LaBSE, and `pip install wordfreq`. Neither any gold nor any test text goes into the lists.
"""

import math
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import wordfreq

from wordweft.corpus import normalized
from wordweft.encoder import models
from wordweft.text import languages
from wordweft.text.deromanize.wordlists import FILE, SCRIPTS, SUFFIX, stem
from wordweft.text.romanize import romanized

ENGLISH_WORDS = 40_000
OTHER_LANGUAGES = (
    "ca cs da de en es fi fil fr hu id is it lt lv ms nb nl pl pt ro sh sk sl sv tr vi"
)
ALPHABET = 14_900
"""LaBSE's vocabulary has single characters up to here, and then pieces from the commonest down."""
VOICED = str.maketrans("kṭtpc", "gddbs")
CONSONANT = "[^aāiīuūeēoōṁ\u0325]h?"
VOWEL = "[aāiīuūeēoō]"


def main() -> None:
    vocabulary = (models.find("labse") / "vocab.txt").read_text(encoding="utf-8").split("\n")
    pieces = {script: ranked(vocabulary, script) for script in sorted(set(SCRIPTS.values()))}
    english = [w for w in wordfreq.top_n_list("en", ENGLISH_WORDS) if re.fullmatch("[a-z]+", w)]
    lists = {**pieces, "English": english, "clues": list(clues(pieces, vocabulary))}
    with zipfile.ZipFile(FILE, "w") as archive:
        for name, lines in lists.items():
            archive.writestr(zipfile.ZipInfo(f"{name}.txt"), "\n".join(lines), zipfile.ZIP_DEFLATED)


def ranked(vocabulary: list[str], script: str) -> list[str]:
    """The script's pieces, the commonest first. Letters have no rank, and are given one."""
    letters = [piece for piece in vocabulary[:ALPHABET] if languages.script(piece) == script]
    block = ord(letters[0][-1]) // 128

    def own(pieces: list[str]) -> list[str]:
        marked = (normalized(piece).replace("##", SUFFIX) for piece in pieces)
        return [p for p in marked if {ord(c) // 128 for c in p.lstrip(SUFFIX)} == {block}]

    common, single = own(vocabulary[ALPHABET:]), own(vocabulary[:ALPHABET])
    single = [piece for piece in single if piece.isprintable()]
    vowels = [piece for piece in single if re.fullmatch(VOWEL, romanized(piece))]  # often words
    return list(dict.fromkeys([*common[:40], *vowels, *common[40:300], *single, *common[300:]]))


def clues(pieces: dict[str, list[str]], vocabulary: list[str]) -> Iterator[str]:
    """Compares a stem's share of each script's words with its highest share anywhere else.

    A model of letters stands for the languages that have no list.
    """
    shares = {script: stem_shares(own, script) for script, own in pieces.items()}
    latin = {stem(word) for word in vocabulary if word.isascii() and word.isalpha()}
    models_of_letters = [LetterModel(latin), LetterModel(s for own in shares.values() for s in own)]
    elsewhere = highest_shares()
    found = defaultdict(list)
    for script, own in shares.items():
        language = next(code for code in SCRIPTS if SCRIPTS[code] == script)
        for key, share in own.items():
            rival = max(elsewhere[key], *(model.share(key) for model in models_of_letters))
            if len(key) > 1 and (clue := math.log(0.5 + 0.5 * share / rival)) >= 0:
                found[key].append(f"{language}{round(2 * clue)}")
    return (f"{key}\t{' '.join(found[key])}" for key in sorted(found))


def stem_shares(pieces: list[str], script: str) -> dict[str, float]:
    shares = defaultdict[str, float](float)
    words = [piece for piece in pieces if not piece.startswith(SUFFIX) and len(piece) > 1]
    for rank, word in enumerate(words, 10):
        for key in {stem(spelling) for spelling in spellings(word, script)}:
            shares[key] += 1 / (7 * rank)
    return shares


def spellings(word: str, script: str) -> set[str]:
    """The word in ISO 15919, and as it sounds, which is how people type it."""
    if script == "Sinhala":
        from indic_transliteration.sanscript import transliterate

        word = transliterate(word.replace("ැ", "ෙ").replace("ෑ", "ේ"), "sinhala", "devanagari")
    exact = romanized(word)
    said = re.sub("ṁ(?=.)|m̐", "n", exact).replace("r\u0325", "ri")
    found = {exact, said, said.replace("ṛ", "d")}
    if script in ("Tamil", "Malayalam"):
        said = said.replace("ṟṟ", "tr" if script == "Tamil" else "t").replace("ñc", "nj")
        said = said.replace("ṉṟ", "ndr").replace("ṅṅ", "ng").replace("ññ", "nj")
        found.add(exact.translate(str.maketrans("kṭtpc", "gddbj")))  # as Sanskrit's tables have it
        for stops in ("kṭc", "kṭtpc"):
            between = f"(?<=[aāiīuūeēoōṅṇnmry])[{stops}](?={VOWEL})"
            soft = re.sub(
                between,
                lambda m: m[0].translate(VOICED),
                said,
            )
            found |= {soft, re.sub("^c", "s", soft), re.sub("(?<![aāiīuūeēoōṁu])$", "u", soft)}
    elif script not in ("Telugu", "Kannada", "Sinhala"):
        short = re.sub(f"(?<={VOWEL})([^aāiīuūeēoō]+)a$", r"\1", said)
        shorter = re.sub(f"({VOWEL}n?{CONSONANT})a(?={CONSONANT}{VOWEL})", r"\1", short)
        found |= {short, shorter, re.sub("ṁ$", "n", shorter), re.sub("ṁ$", "", shorter)}
        if script in ("Bengali", "Odia"):
            found |= {each.replace("v", "b") for each in found}
            found |= {re.sub("^y", "j", each) for each in found}
            found |= {each.replace("a", "o") for each in found}
    return found


def highest_shares() -> dict[str, float]:
    highest = defaultdict[str, float](float)
    for language in OTHER_LANGUAGES.split():
        shares = defaultdict[str, float](float)
        for word in wordfreq.top_n_list(language, 20_000, "small"):
            shares[stem(word)] += wordfreq.get_frequency_dict(language, "small")[word]
        for key, share in shares.items():
            highest[key] = max(highest[key], share)
    return highest


class LetterModel:
    """How likely each letter is after the two before it. A short stem ends in a space."""

    def __init__(self, stems: Iterable[str]) -> None:
        self._triples = Counter(triple for key in stems for triple in self._split(key))
        self._pairs = Counter[str]()
        for triple, count in self._triples.items():
            self._pairs[triple[:2]] += count

    def share(self, key: str) -> float:
        return math.prod(
            (self._triples[triple] + 0.5) / (self._pairs[triple[:2]] + 12)
            for triple in self._split(key)
        )

    @staticmethod
    def _split(key: str) -> list[str]:
        padded = f"  {key} "[:8]
        return [padded[start : start + 3] for start in range(len(padded) - 2)]


if __name__ == "__main__":
    main()
