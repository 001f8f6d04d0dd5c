"""The report's rules for three relations, against the dependencies of treebanks.

python benchmarks/word_order.py DATA_FOLDER [--tagger]

The rules were chosen on the training and development files and on FLORES, and this reads only the
test files. But the choice between prepositions and postpositions was made again after it had gone
wrong on the Odia file, so that one figure is not held out.
They get the treebanks' own tags or, with --tagger, those of the built-in tagger. That reads only
English and Telugu, because the tagger has learned from some of the other files.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from common import data_folder, report

import wordweft
from wordweft import Alignment, Pair, Sentence
from wordweft.analysis.report.reading import from_pairs
from wordweft.analysis.report.relations import relations
from wordweft.corpus import Tags
from wordweft.links import Side

Tree = list[list[str]]
"""The columns of CoNLL-U, for each word."""
_NOUNS = ("NOUN", "PROPN")
# Each relation's label, and the tags of its dependent and of its head
_DEPENDENCIES = (
    ("case", ("ADP",), (*_NOUNS, "PRON")),
    ("obj", (*_NOUNS, "PRON"), ("VERB",)),
    ("amod", ("ADJ",), _NOUNS),
)


def trees(path: Path) -> Iterator[Tree]:
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        if rows := [line.split("\t") for line in block.split("\n") if re.match(r"\d+\t", line)]:
            yield rows


def sentence(tree: Tree) -> Sentence:
    words = Sentence.tokenized(" ".join(row[1].replace(" ", "_") for row in tree))
    return replace(words, tags=Tags(tuple(row[3] for row in tree), "UPOS", "file"))


def dependencies(
    bank: list[Tree], label: str, dependents: tuple[str, ...], heads: tuple[str, ...]
) -> set[tuple[int, ...]]:
    """The two words of each, counted through the whole treebank, the earlier first."""
    found, start = set(), 0
    for tree in bank:
        for n, row in enumerate(tree):
            head = int(row[6]) - 1
            if row[7].split(":")[0] == label and row[3] in dependents and tree[head][3] in heads:
                found.add((start + min(n, head), start + max(n, head)))
        start += len(tree)
    return set(found)


def main(data: Path) -> None:
    names = ("en_ewt", "te_mtg") if "--tagger" in sys.argv else ("*",)
    for path in sorted(x for name in names for x in data.glob(f"ud/{name}-ud-test.conllu")):
        bank, language = list(trees(path)), path.name.partition("_")[0]
        pairs = [Pair(sentence(tree), Sentence.tokenized("")) for tree in bank]
        if "--tagger" in sys.argv:
            bare = [replace(pair, source=replace(pair.source, tags=None)) for pair in pairs]
            pairs = list(wordweft.tag(bare, languages=(language, language)))
        words = from_pairs(pairs, [Alignment()] * len(pairs)).words
        for relation, kind in zip(relations(words, Side.SOURCE), _DEPENDENCIES, strict=True):
            found = set(zip(relation.first.tolist(), relation.second.tolist(), strict=True))
            truth = dependencies(bank, *kind)
            right = len(found & truth)
            report(
                f"{path.name.partition('-')[0]}: {relation.name}",
                f"precision {right / max(len(found), 1):.0%} of {len(found):,}, "
                f"recall {right / max(len(truth), 1):.0%} of {len(truth):,}",
            )


if __name__ == "__main__":
    main(data_folder())
