"""The built-in tagger's accuracy on gold tokens: python benchmarks/tagging.py DATA_FOLDER."""

import time
from itertools import accumulate
from pathlib import Path
from statistics import mean

import conllu
from common import data_folder, report

from wordweft.corpus import Sentence
from wordweft.tagging.catalogue import tag

TRAINED = {"English-EWT": "en_ewt", "Telugu-MTG": "te_mtg"}
UNSEEN = {"Tamil-TTB": "ta_ttb", "Bengali-BRU": "bn_bru", "Odia-ODTB": "or_odtb"}


def main() -> None:
    data = data_folder()
    found = {}
    for title, treebank in (TRAINED | UNSEEN).items():
        found[title] = measure(title, data, treebank, treebank.partition("_")[0])
    report(f"Mean of {', '.join(UNSEEN)}", f"{mean(found[title] for title in UNSEEN):.1%}")
    measure("English-EWT, language not given", data, "en_ewt", "")


def measure(title: str, data: Path, treebank: str, language: str) -> float:
    parsed = conllu.parse((data / f"ud/{treebank}-ud-test.conllu").read_text(encoding="utf-8"))
    gold = [[word for word in each if isinstance(word["id"], int)] for each in parsed]
    sentences = [sentence([word["form"] for word in words]) for words in gold]
    tagged = tag(sentences, language=language)
    start = time.perf_counter()
    right: list[bool] = [
        word["upos"] == value
        for words, tags in zip(gold, tagged, strict=True)
        for word, value in zip(words, tags.values, strict=True)
    ]
    speed = len(right) / (time.perf_counter() - start)
    report(title, f"{mean(right):.1%} of {len(right):,} words, {speed:,.0f} a second")
    return sum(right) / len(right)


def sentence(words: list[str]) -> Sentence:
    """Not `Sentence.tokenized`, since a treebank's word may hold a space."""
    ends = accumulate(len(word) + 1 for word in words)
    spans = ((end - len(word) - 1, end - 1) for word, end in zip(words, ends, strict=True))
    return Sentence(" ".join(words), tuple(spans))


if __name__ == "__main__":
    main()
