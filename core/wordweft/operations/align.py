"""The one place where aligners are made ready, for the window, the command line and the API.

Importing it imports neither torch nor any aligner.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from wordweft.aligners import catalogue
from wordweft.aligners.catalogue import Aligner
from wordweft.aligners.dictionary.settings import DictionarySettings
from wordweft.aligners.learned import FEWEST
from wordweft.aligners.settings import WeftSettings
from wordweft.aligners.statistical.settings import StatisticalSettings
from wordweft.aligners.weft.statistics import FEWEST_PAIRS, Statistics
from wordweft.corpus import Pair
from wordweft.formats.wordlist import read_wordlist
from wordweft.links import Alignment
from wordweft.operations import evidence
from wordweft.predictions import Prediction
from wordweft.progress import Report, ignore

if TYPE_CHECKING:
    from wordweft.aligners.engine import Engine

Predictor = Callable[[Iterable[Pair]], Iterator[list[Prediction]]]
"""Gives each pair's predictions in order, one for each aligner. It reads pairs as it needs them."""
StatisticsSource = Callable[[WeftSettings, Predictor], Statistics | None]
"""It is given a predictor that has no statistics, for any pair that can't wait for them."""


def predictor(
    aligners: Sequence[Aligner],
    corpus: Sequence[Pair],
    report: Report = ignore,
    *,
    languages: tuple[str, str] = ("", ""),
    device: str | None = None,
    examples: Sequence[tuple[Pair, Alignment]] = (),
    statistics: StatisticsSource | None = None,
    heatmaps: bool = True,
) -> Predictor:
    """Makes some neural aligners, or one of another kind, ready for the pairs of `corpus`.

    A lone Weft first learns from any `examples`, and reports the `LearningResult`. Its
    `statistics` are by default gathered from the corpus and the examples. The `Reading` is
    reported if the encoder reads a side in another script than it was typed in. Without
    `heatmaps`, an aligner may leave them out.
    """
    if not aligners[0].model:
        align = fitted(aligners[0], corpus, report, heatmaps=heatmaps)
        return lambda pairs: ([align(pair)] for pair in pairs)
    from wordweft.aligners.engine import Engine
    from wordweft.encoder.coverage import sample_positions
    from wordweft.encoder.reading import Reading

    sample = [corpus[n] for n in sample_positions(len(corpus))]
    reading = Reading.of(sample, languages)
    engine = Engine(aligners, device, reading)
    # Statistics need no model to read the script.
    if len(corpus) < FEWEST_PAIRS or not all(aligner.learns for aligner in aligners):
        engine.check_scripts(sample)
    if reading.notes:
        report(reading)
    if len(examples) >= FEWEST:
        corpus = [*corpus, *(pair for pair, _ in examples)]
    statistics = statistics or (lambda settings, _: evidence.gathered(settings, corpus, report))
    aligners = list(aligners)
    for place, aligner in enumerate(aligners):
        if isinstance(aligner.settings, WeftSettings):
            aligners[place] = replace(
                aligner, statistics=statistics(aligner.settings, engine.stream)
            )
            engine.swap(aligners[place], place)
    if examples:
        return _after_learning(engine, aligners[0], examples, report)
    return engine.stream


def warm_up() -> None:
    """Aligns a pair with the default aligner, so that all that it needs is imported and loaded."""
    pairs = [Pair.tokenized("a red house", "une maison rouge")]
    list(predictor([catalogue.aligner()], pairs)(pairs))


def fitted(
    aligner: Aligner, corpus: Iterable[Pair], report: Report, *, heatmaps: bool = True
) -> Callable[[Pair], Prediction]:
    """An aligner that needs no encoder, with the files that its settings name."""
    match settings := aligner.settings:
        case DictionarySettings(wordlist=file):
            from wordweft.aligners.dictionary import aligner as dictionary

            return dictionary.fit(settings, read_wordlist(Path(file)) if file else [], report)
        case StatisticalSettings(extra=file):
            from wordweft.aligners.statistical import aligner as statistical

            extra = evidence.pairs_in(Path(file)) if file else ()
            return statistical.fit(
                aligner.id, settings, [*corpus, *extra], report, heatmaps=heatmaps
            )
    raise TypeError(f"{aligner.id} is not fitted to a corpus")


def _after_learning(
    engine: "Engine", weft: Aligner, examples: Sequence[tuple[Pair, Alignment]], report: Report
) -> Predictor:
    """A pair that is among the examples gets the prediction of a head that never saw it."""
    from wordweft.aligners.weft.corrections import learn_heads

    engine.swap(replace(weft, head=None))
    *_, learned = learn_heads(engine, weft, examples, report)
    report(learned)
    engine.swap(weft.with_head(learned.head) if learned.head else weft)

    def predict(pairs: Iterable[Pair]) -> Iterator[list[Prediction]]:
        pairs = list(pairs)
        for pair, (own,) in zip(pairs, engine.stream(pairs), strict=True):
            yield [learned.held_out.get(pair.words, own)]

    return predict
