"""How well romanised text is found and read, and what that costs: romanised.py DATA_FOLDER."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from common import data_folder, report
from typists import TYPISTS, Typist

import wordweft
from wordweft.corpus import Pair, Sentence
from wordweft.encoder import kept
from wordweft.encoder.reading import Reading
from wordweft.errors import UnclearLanguageError
from wordweft.scoring.metrics import percent

UNKNOWN = ("", "")
NOT_INDIC = ("en", "mis")
"""With these languages, the target is read as it is typed."""
SPAN_PAIRS = 200


def main() -> None:
    data = data_folder()
    kept.keep(1)
    report_cost(data)
    for name in ("en-te", "en-or"):
        gold = wordweft.read(data / f"derived/test/{name}.tsv")
        for way, pairs, languages in ways(gold.pairs, TYPISTS):
            found = wordweft.align(pairs, languages=languages)
            report(
                f"Derived {name}, AER, {way}", percent(wordweft.score(gold.alignments, found).aer)
            )
    for name in ("en-te", "en-ta", "en-bn", "en-hi"):
        report_spans(data / f"spans/dev/{name}.tsv")
    report_false_alarms(data)


def ways(
    pairs: Sequence[Pair], typists: Iterable[str]
) -> Iterator[tuple[str, Sequence[Pair], tuple[str, str]]]:
    """The language of a romanised side is never given."""
    yield "in its script", pairs, UNKNOWN
    for name in typists:
        yield name, (romanized := typed(pairs, TYPISTS[name])), UNKNOWN
    yield f"{name}, not converted", romanized, NOT_INDIC


def typed(pairs: Sequence[Pair], typist: Typist) -> list[Pair]:
    texts = (" ".join(typist(token) or "-" for token in pair.target.tokens) for pair in pairs)
    return [replace(p, target=Sentence.tokenized(t)) for p, t in zip(pairs, texts, strict=True)]


def report_spans(path: Path) -> None:
    rows = [line.split("\t") for line in path.read_text("utf-8").splitlines()[:SPAN_PAIRS]]
    given = [Pair.tokenized(source, target) for source, target, _ in rows]
    for way, pairs, languages in ways(given, ["ISO 15919", "informal, casual"]):
        right = total = 0
        for row, found in zip(rows, wordweft.align(pairs, languages=languages), strict=True):
            for source, target in spans(row[2]):
                linked = {j for i, j in found.links if i in source}
                right += 2 * len(linked.intersection(target))
                total += len(linked) + len(target)
        report(f"Span error, {path.stem}, {way}", percent(1 - right / total))


def spans(column: str) -> Iterator[tuple[range, range]]:
    for span in column.split():
        source, target = (range(*map(int, side.split(":"))) for side in span.split("=")[:2])
        yield source, target


def report_false_alarms(data: Path) -> None:
    """No side of these sets is romanised Indic text or is in a pre-Unicode font."""
    sets = [
        [Pair.tokenized(*line.split("\t")[:2]) for line in path.read_text("utf-8").splitlines()]
        for path in [*sorted((data / "gold").glob("*.tsv")), data / "spans/dev/tvk-en.tsv"]
    ]
    alone = [[pair] for pairs in sets for pair in pairs]
    for name, corpora in (("whole sets", sets), ("single pairs", alone)):
        report(f"False alarms, {name}", f"{sum(map(is_alarm, corpora))} of {len(corpora):,}")


def is_alarm(pairs: Sequence[Pair]) -> bool:
    try:
        return Reading.of(pairs, UNKNOWN) != Reading()
    except UnclearLanguageError:
        return True


def report_cost(data: Path) -> None:
    """In the processor's time. The first use loads the word lists."""
    pairs = wordweft.read(data / "parallel/flores/eng.txt", data / "parallel/flores/tel.txt").pairs
    for name in ("first use", "later"):
        start = time.process_time()
        Reading.of(pairs, UNKNOWN)
        report(f"Finding that nothing is romanised, {name}", since(start, 1))
    for name in ("ISO 15919", "informal, casual"):
        romanized, start = typed(pairs, TYPISTS[name]), time.process_time()
        reading = Reading.of(romanized, UNKNOWN)
        for pair in romanized:
            reading.pair(pair)
        report(f"Converting FLORES Telugu, {name}, for each pair", since(start, len(pairs)))


def since(start: float, shared_by: int) -> str:
    return f"{1000 * (time.process_time() - start) / shared_by:.1f} ms"


if __name__ == "__main__":
    main()
