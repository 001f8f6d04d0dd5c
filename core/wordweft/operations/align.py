"""The one place where aligners are made ready, for the window, the command line and the API.

Importing it imports neither torch nor any aligner.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from wordweft.aligners import catalogue
from wordweft.aligners.catalogue import Aligner
from wordweft.aligners.dictionary.settings import DictionarySettings
from wordweft.aligners.statistical.settings import StatisticalSettings
from wordweft.corpus import Pair
from wordweft.formats import reader
from wordweft.formats.wordlist import read_wordlist
from wordweft.links import Alignment
from wordweft.predictions import Prediction
from wordweft.progress import Report, ignore
from wordweft.project.project import SUFFIX, Project

if TYPE_CHECKING:
    from wordweft.aligners.engine import Engine

Predictor = Callable[[Iterable[Pair]], Iterator[list[Prediction]]]
"""Gives each pair's predictions in order, one for each aligner. It reads pairs as it needs them."""


def predictor(
    aligners: Sequence[Aligner],
    corpus: Sequence[Pair],
    report: Report = ignore,
    *,
    languages: tuple[str, str] = ("", ""),
    device: str | None = None,
    examples: Sequence[tuple[Pair, Alignment]] = (),
) -> Predictor:
    """Makes some neural aligners, or one of another kind, ready for the pairs of `corpus`.

    A lone Weft first learns from any `examples`, and reports the `LearningResult`. The
    `Reading` is reported if the encoder reads a side in another script than it was typed in.
    """
    if not aligners[0].model:
        align = fitted(aligners[0], corpus, report)
        return lambda pairs: ([align(pair)] for pair in pairs)
    from wordweft.aligners.engine import Engine
    from wordweft.encoder.coverage import sample_positions
    from wordweft.encoder.reading import Reading

    sample = [corpus[n] for n in sample_positions(len(corpus))]
    reading = Reading.of(sample, languages)
    engine = Engine(aligners, device, reading)
    engine.check_scripts(sample)
    if reading.notes:
        report(reading)
    if examples:
        return _after_learning(engine, aligners[0], examples, report)
    return engine.stream


def warm_up() -> None:
    """Aligns a pair with the default aligner, so that all that it needs is imported and loaded."""
    pairs = [Pair.tokenized("a red house", "une maison rouge")]
    list(predictor([catalogue.aligner()], pairs)(pairs))


def fitted(
    aligner: Aligner, corpus: Iterable[Pair], report: Report
) -> Callable[[Pair], Prediction]:
    """An aligner that needs no encoder, with the files that its settings name."""
    match settings := aligner.settings:
        case DictionarySettings(wordlist=file):
            from wordweft.aligners.dictionary import aligner as dictionary

            return dictionary.fit(settings, read_wordlist(Path(file)) if file else [], report)
        case StatisticalSettings(extra=file):
            from wordweft.aligners.statistical import aligner as statistical

            extra = _pairs_in(Path(file)) if file else ()
            return statistical.fit(aligner.id, settings, [*corpus, *extra], report)
    raise TypeError(f"{aligner.id} is not fitted to a corpus")


def _pairs_in(path: Path) -> Sequence[Pair]:
    if path.suffix.lower() != SUFFIX:
        return reader.read(path).pairs
    with Project.open(path) as project:
        return [entry.pair for entry, _ in project.scan([])]


def _after_learning(
    engine: "Engine", weft: Aligner, examples: Sequence[tuple[Pair, Alignment]], report: Report
) -> Predictor:
    """A pair that is among the examples gets the prediction of a head that never saw it."""
    from wordweft.aligners.weft.corrections import learn_head

    report(learned := learn_head(engine, weft, examples))
    if learned.head:
        engine.replace(weft.with_head(learned.head))

    def predict(pairs: Iterable[Pair]) -> Iterator[list[Prediction]]:
        pairs = list(pairs)
        for pair, (own,) in zip(pairs, engine.stream(pairs), strict=True):
            yield [learned.held_out.get(pair.words, own)]

    return predict
