"""How well words are found in Japanese without its spaces: unspaced.py DATA_FOLDER."""

import time
from collections.abc import Sequence
from itertools import accumulate, pairwise

from common import data_folder, report

import wordweft
from wordweft.corpus import Pair, Sentence
from wordweft.encoder import kept
from wordweft.formats import unspaced
from wordweft.links import Alignment
from wordweft.scoring.metrics import percent
from wordweft.tokenize import tokenize

ALIGNED_PAIRS = 200


def main() -> None:
    kept.keep(1)
    gold = wordweft.read(data_folder() / "gold/ja-en.test.tsv")
    published = [joined(pair.source.tokens) for pair in gold.pairs]
    raw = [tokenize(sentence.text) for sentence in published]
    start = time.process_time()
    words = list(map(unspaced.cut, raw))
    report("Sentences cut in a second", f"{len(raw) / (time.process_time() - start):,.0f}")
    letters = [joined(sentence.text) for sentence in published]
    for name, sentences in (("published", published), ("words", words), ("characters", letters)):
        both = list(zip(sentences, published, strict=True))
        same = sum(len({*ours.spans} & {*theirs.spans}) for ours, theirs in both)
        report(f"Token F1, {name}", percent(2 * same / sum(len(a) + len(b) for a, b in both)))
        some = zip(sentences, gold.pairs[:ALIGNED_PAIRS], strict=False)
        found = wordweft.align([Pair(sentence, pair.target) for sentence, pair in some])
        links = list(map(carried, found, sentences, published))
        report(f"AER, {name}", percent(wordweft.score(gold.alignments[:ALIGNED_PAIRS], links).aer))


def joined(tokens: Sequence[str]) -> Sentence:
    return Sentence("".join(tokens), tuple(pairwise(accumulate(map(len, tokens), initial=0))))


def carried(links: Alignment, ours: Sentence, theirs: Sentence) -> Alignment:
    """A link goes to each of their tokens that shares a character with ours."""
    return Alignment(
        frozenset(
            (n, j)
            for i, j in links.sure
            for n, (start, end) in enumerate(theirs.spans)
            if start < ours.spans[i][1] and ours.spans[i][0] < end
        )
    )


if __name__ == "__main__":
    main()
