"""How often a projected span is exactly the one that MASSIVE's translators marked.

python benchmarks/projection.py DATA_FOLDER

The English spans are written to a BIO file, and projected as a user would project them. A span is
right if its first word, its last word and its label are right. The rules were chosen on pairs of
`spans/train`, on which Weft was also trained. Neither has seen `spans/dev`.
"""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from common import data_folder, report

import wordweft
from wordweft import Corpus, Pair
from wordweft.text.labelled_spans import OUTSIDE, LabelledSpan, spans_in, with_spans
from wordweft.text.projection_rules import SPAN_RULES

LANGUAGES = ("ta", "te", "bn")
ALIGNERS = ("weft", "labse"), ("simalign-itermax", "mbert"), ("simalign-itermax", "labse")
Marked = list[list[LabelledSpan]]


def read(lines: Sequence[str]) -> tuple[list[Pair], Marked, Marked]:
    """The pairs, and the spans of each side."""
    pairs, english, translated = [], [], []
    for line in lines:
        source, target, spans = line.split("\t")
        found = re.findall(r"(\d+):(\d+)=(\d+):(\d+)=(\S+)", spans)
        pairs.append(Pair.tokenized(source, target))
        english.append([LabelledSpan(int(a), int(b), name) for a, b, _, _, name in found])
        translated.append([LabelledSpan(int(c), int(d), name) for _, _, c, d, name in found])
    return pairs, english, translated


def write_bio(path: Path, pairs: Sequence[Pair], marked: Marked) -> None:
    with path.open("w", encoding="utf-8") as file:
        for pair, spans in zip(pairs, marked, strict=True):
            labels = with_spans([OUTSIDE] * len(pair.source), spans)
            file.writelines(map("{}\t{}\n".format, pair.source.tokens, labels))
            file.write("\n")


def f1(corpus: Corpus, bio: Path, gold: Marked, rule: str) -> float:
    projected = wordweft.project_tags(corpus, spans=bio, span_rule=rule).corpus
    assert projected
    right = total = 0
    for pair, expected in zip(projected.pairs, gold, strict=True):
        found = spans_in(pair.target.labels.values) if pair.target.labels else []
        right += 2 * len(set(found).intersection(expected))
        total += len(found) + len(expected)
    return right / total


def main(data: Path, bio: Path) -> None:
    for language in LANGUAGES:
        lines = (data / f"spans/dev/en-{language}.tsv").read_text("utf-8").splitlines()
        pairs, english, gold = read(lines)
        write_bio(bio, pairs, english)
        report(f"en-{language}", f"{len(pairs):,} pairs, {sum(map(len, gold)):,} spans")
        for aligner, model in ALIGNERS:
            links = wordweft.align(pairs, aligner, languages=("en", language), model=model)
            corpus = Corpus.of(pairs, links)
            figures = (f"{rule} {f1(corpus, bio, gold, rule):.3f}" for rule in SPAN_RULES)
            report(f"Exact-span F1, en-{language}, {aligner}, {model}", ", ".join(figures))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(data_folder(), Path(folder, "english.bio"))
